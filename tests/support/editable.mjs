// A JSON, JSON Lines or CSV file whose values can be changed by pointer, leaving the rest as written.
import path from "node:path";

import { readText, tempFolder } from "./files.mjs";
import { inquest } from "./run.mjs";

// Numbers are held as marked strings, so that digits, nanoseconds and Infinity all survive.
const MARK = "\u00a7number:";
const TOKEN = /"(?:[^"\\]|\\.)*"|-?(?:Infinity|NaN|\d[\d.eE+-]*)/gu;
const MARKED = new RegExp(`"${MARK}([^"]*)"`, "gu");

const isMarked = (value) => typeof value === "string" && value.startsWith(MARK);
const isContainer = (value) => typeof value === "object" && value !== null;
const escapeKey = (key) => key.replaceAll("~", "~0").replaceAll("/", "~1");
const keysOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

function* walk(node, pointer = "") {
  yield [pointer, node];
  for (const [key, child] of isContainer(node) ? Object.entries(node) : []) {
    yield* walk(child, `${pointer}/${escapeKey(key)}`);
  }
}

class JsonFile {
  constructor(text) {
    const marked = text.replace(TOKEN, (token) => (token[0] === '"' ? token : `"${MARK}${token}"`));
    try {
      this.root = JSON.parse(marked);
    } catch {
      this.isLines = true;
      this.root = JSON.parse(`[${marked.trim().split("\n").join(",")}]`);
    }
  }

  #place(pointer) {
    const keys = keysOf(pointer);
    const last = keys.pop();
    return [keys.reduce((node, key) => node[key], this.root), last];
  }

  /** The pointers of all its numbers. */
  numbers() {
    return [...walk(this.root)].filter(([, node]) => isMarked(node)).map(([pointer]) => pointer);
  }

  get(pointer) {
    const [parent, key] = this.#place(pointer);
    return isMarked(parent[key]) ? Number(parent[key].slice(MARK.length)) : parent[key];
  }

  set(pointer, value) {
    const [parent, key] = this.#place(pointer);
    parent[key] = value;
    return this;
  }

  remove(pointer) {
    const [parent, key] = this.#place(pointer);
    if (!(key in parent)) {
      throw new Error(`there is no ${pointer} to remove`);
    }
    if (Array.isArray(parent)) {
      parent.splice(Number(key), 1);
    } else {
      delete parent[key];
    }
    return this;
  }

  /** Adds the fields to each of its records: the root object, or those of a root list. */
  add(fields) {
    for (const record of [this.root].flat()) {
      Object.assign(record, fields);
    }
    return this;
  }

  toString() {
    const documents = this.isLines ? this.root : [this.root];
    return documents.map((item) => `${JSON.stringify(item)}\n`.replace(MARKED, "$1")).join("");
  }
}

/** A cell is "/line/3/ttft". A bare column name means its first cell, or to `remove` all of it. */
class CsvFile {
  constructor(text) {
    const lines = text.trimEnd().split(/\r?\n/u);
    this.rows = lines.map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/u));
  }

  #place(pointer) {
    const [, line, name] = pointer.startsWith("/") ? keysOf(pointer) : [null, 2, pointer];
    const above = this.rows.slice(0, line - 1);
    const column = above.findLast((row) => row.includes(name)).indexOf(name);
    return [this.rows[line - 1], column];
  }

  numbers() {
    return [];
  }

  get(pointer) {
    const [row, column] = this.#place(pointer);
    return Number(row[column]);
  }

  set(pointer, value) {
    const [row, column] = this.#place(pointer);
    row[column] = value;
    return this;
  }

  remove(name) {
    const [, column] = this.#place(name);
    this.rows.forEach((row) => row.splice(column, 1));
    return this;
  }

  /** Adds columns to its first table. */
  add(fields) {
    const end = this.rows.findIndex((row) => row.length === 1);
    this.rows.slice(0, end < 0 ? undefined : end).forEach((row, index) => {
      row.push(...(index === 0 ? Object.keys(fields) : Object.values(fields)));
    });
    return this;
  }

  toString() {
    return this.rows.map((row) => `${row.join(",")}\n`).join("");
  }
}

export function editable(file) {
  const text = readText(file);
  return /^\s*[[{]/u.test(text) ? new JsonFile(text) : new CsvFile(text);
}

/** Copies the files to a new folder with `change` made to the last, and returns their paths. */
export function withChange(files, change) {
  const names = files.map((file) => path.basename(file));
  const last = editable(files.at(-1));
  change(last);
  const texts = [...files.slice(0, -1).map((file) => readText(file)), `${last}`];
  const folder = tempFolder(Object.fromEntries(names.map((name, index) => [name, texts[index]])));
  return names.map((name) => path.join(folder, name));
}

/** The JSON output of `check`, with its exit status as `status`. */
export function checked(files, ...options) {
  const { status, stdout, stderr } = inquest(["check", ...files, ...options, "--format", "json"]);
  if (status > 1) {
    throw new Error(`inquest check ${files.join(" ")}\n${stderr}`);
  }
  return { ...JSON.parse(stdout), status };
}
