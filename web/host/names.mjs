// What a fetched file is called in its report.

const FILE_NAME = /^[^=;:]+\.(json|jsonl|ndjson|csv|tsv|txt|log|md|css|gz|tgz|tar|zip|pdf|ttf)$/i;

/** A query may hold credentials, so only what names a file is taken from it. */
const NAMING_PARAMETER = /^(f|file|file_?name|name|path|id)$/i;

/** @param {string} text */
function withoutEscapes(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {Response} [response] */
function offeredName(response) {
  const header = response?.headers.get("Content-Disposition") ?? "";
  const [, encoded] = header.match(/filename\*=UTF-8''([^;]+)/i) ?? [];
  const [, quoted, bare] = header.match(/filename=(?:"([^"]+)"|([^;]+))/i) ?? [];
  return encoded ? withoutEscapes(encoded) : (quoted ?? bare);
}

/**
 * For an address such as /download?f=run.json, whose path names no file.
 * @param {URL} url
 * @param {Response} [response]
 */
function nameBesidePath({ searchParams }, response) {
  const parameters = [...searchParams];
  return (
    parameters.find(([, value]) => FILE_NAME.test(value))?.[1] ??
    offeredName(response) ??
    parameters.find(([name, value]) => NAMING_PARAMETER.test(name) && value)?.[1]
  );
}

/**
 * With all its folders, since a report drops those that its files share.
 * @param {URL | string} address
 * @param {Response} [response]
 */
export function nameOf(address, response) {
  let name = `${address}`;
  if (URL.canParse(address, document.baseURI)) {
    const url = new URL(address, document.baseURI);
    const path = withoutEscapes(url.pathname).replace(/^\/+|\/+$/g, "") || url.host;
    const other = FILE_NAME.test(path) ? undefined : nameBesidePath(url, response);
    name = other ? `${path}/${other.replace(/^\/+/, "")}` : path;
  }
  return name.replaceAll("\0", "%00");
}

/**
 * @param {string} name
 * @param {Set<string>} taken gains the result, which has a number if `name` was in it
 */
export function claimName(name, taken) {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) {
    free = name.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
  }
  taken.add(free);
  return free;
}
