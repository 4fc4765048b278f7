// The element's attributes, and the properties that mirror them.
import { camelCase, DATA_ROLES, OPTIONS } from "../engine/options.mjs";
import { isOn } from "../host/settings.mjs";
import { renameFlags } from "../view/flags.mjs";
/** @import { Option } from "../engine/options.mjs" */

/** @typedef {{ name: string, attribute: string, kind: Option["kind"] | "words" }} Attribute */

/**
 * @param {Attribute["kind"]} kind
 * @param {string[]} names
 * @returns {Attribute[]}
 */
const ofKind = (kind, names) => names.map((name) => ({ name, attribute: name, kind }));

/** Those that decide what the report holds. Their order is that of the hashes in "sha256". */
const CONTENT = [
  ...ofKind("file", [...DATA_ROLES.keys()]),
  ...OPTIONS,
  ...ofKind("words", ["sha256"]),
  ...ofKind("text", ["timeout"]),
];

/** Those that choose a part of it. */
const PART = ofKind("text", ["section", "figure", "value"]);

export const ATTRIBUTES = [...CONTENT, ...PART, ...ofKind("text", ["theme"])];

/**
 * Where a URL repeats a parameter, an attribute has several lines.
 * @param {Attribute["kind"]} kind
 * @param {string} text
 */
function valuesIn(kind, text) {
  const separator = { text: null, switch: null, list: "\n", file: "\n", words: /\s/ }[kind];
  const values = (separator ? text.split(separator) : [text]).map((value) => value.trim());
  return kind === "switch" ? values : values.filter(Boolean);
}

/**
 * @param {HTMLElement} element
 * @param {Attribute[]} attributes
 */
function asQuery(element, attributes) {
  const pairs = attributes.flatMap(({ name, attribute, kind }) => {
    const text = element.getAttribute(attribute);
    return text === null ? [] : valuesIn(kind, text).map((value) => [name, value]);
  });
  return `${new URLSearchParams(pairs)}`;
}

/**
 * The attributes as the query strings that would ask the viewer for the same.
 * @param {HTMLElement} element
 */
export const queriesOf = (element) => ({
  content: asQuery(element, CONTENT),
  part: asQuery(element, PART),
});

/**
 * @param {Attribute} attribute
 * @returns {PropertyDescriptor & ThisType<HTMLElement>}
 */
function mirrorOf({ attribute, kind }) {
  return {
    get() {
      const text = this.getAttribute(attribute);
      return kind === "switch" ? isOn(text) : (text ?? "");
    },
    set(value) {
      if (kind === "switch") {
        this.toggleAttribute(attribute, false);
        this.toggleAttribute(attribute, isOn(`${value ?? false}`));
      } else {
        this.setAttribute(attribute, [value ?? []].flat().join("\n"));
      }
    },
  };
}

/** @param {HTMLElement} prototype */
export function defineProperties(prototype) {
  for (const each of ATTRIBUTES) {
    Object.defineProperty(prototype, camelCase(each.attribute), mirrorOf(each));
  }
}

/**
 * A property that was set before the element was defined hides the one that mirrors its attribute.
 * @param {HTMLElement} element
 */
export function adoptEarlyProperties(element) {
  const properties = /** @type {Record<string, any>} */ (element);
  for (const key of ATTRIBUTES.map(({ attribute }) => camelCase(attribute))) {
    if (Object.hasOwn(properties, key)) {
      const value = properties[key];
      delete properties[key];
      properties[key] = value;
    }
  }
}

/** @param {string} text of the core's, which speaks of flags */
export const inAttributeWords = (text) =>
  renameFlags(text, (flag) => {
    const name = flag.replace(/^no-/, "");
    return `the ${OPTIONS.find((option) => option.name === name)?.attribute ?? name} attribute`;
  });
