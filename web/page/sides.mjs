// Guesses from their names which files belong on a task's second side. The user has the last word.

const NAMED_AS_BASE = /(^|[^a-z])(base|baseline|before|old|default|control)([^a-z]|$)/i;

/** @param {string} name */
export const seemsSimulated = (name) => /(^|[^a-z])sim[^/]*$/i.test(name);

/** What the runs of one set-up may share: a folder, or a name apart from its numbers. */
const FAMILIES = [
  (/** @type {string} */ name) => name.replace(/[^/]*$/, ""),
  (/** @type {string} */ name) => name.replace(/\d+/g, ""),
];

/**
 * @param {string[]} names
 * @returns {boolean[]}
 */
export function guessCandidates(names) {
  for (const familyOf of FAMILIES) {
    const families = [...new Set(names.map(familyOf))];
    if (families.length === 2) {
      const isReversed = NAMED_AS_BASE.test(families[1]) && !NAMED_AS_BASE.test(families[0]);
      return names.map((name) => familyOf(name) === families[isReversed ? 0 : 1]);
    }
  }
  return names.map((_, index) => index >= names.length / 2);
}

/**
 * @param {string[]} names
 * @returns {boolean[]}
 */
export function guessSimulated(names) {
  const named = names.findIndex(seemsSimulated);
  const simulated = named >= 0 ? named : Math.max(names.length - 1, 1);
  return names.map((_, index) => index === simulated);
}
