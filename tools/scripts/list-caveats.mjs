#!/usr/bin/env node
// Prints docs/caveats.md, from the catalogue in src/caveats.
import fs from "node:fs";

const FOLDER = new URL("../../src/caveats/", import.meta.url);

const INTRODUCTION = `# Caveats

Every caveat that a report can carry. A program finds the code in the JSON's \`caveats\`; several
entries may share one. Words in braces stand for what a report fills in.
\`tools/scripts/list-caveats.mjs > docs/caveats.md\` writes this page from \`src/caveats\`.

| Severity | Meaning |
| --- | --- |
| serious | The figure may be wrong, or may mislead |
| caution | The figure is weaker or narrower than it looks |
| note | Says how the figure was made |
`;

/**
 * A member that is a string, or several in a row. Empty if the entry has none.
 * @param {string} entry
 * @param {string} name
 */
function member(entry, name) {
  const value = new RegExp(`\\.${name} =((?:\\s*"(?:[^"\\\\]|\\\\.)*")+)`).exec(entry)?.[1] ?? "";
  const parts = value.match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  return parts.map((part) => String(JSON.parse(part))).join("");
}

/** @param {string} entry */
function row(entry) {
  const cells = [
    `\`${member(entry, "code")}\``,
    /SEVERITY_(\w+)/.exec(entry)?.[1]?.toLowerCase() ?? "note",
    `**${member(entry, "label")}.** ${member(entry, "text")}`.replace("?.**", "?**").trim(),
    member(entry, "remedy"),
  ];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
}

/** @param {string} name */
function topic(name) {
  const header = fs.readFileSync(new URL(name, FOLDER), "utf8");
  const title = /^\/\*[\s*]*([^]*?)\.\s/.exec(header)?.[1]?.replace(/\s*\n \*/g, "") ?? name;
  const rows = header.split("static const CaveatType ").slice(1).map(row).join("");
  return `\n## ${title}\n\n| Code | Severity | Says | Remedy |\n| --- | --- | --- | --- |\n${rows}`;
}

const names = fs.readdirSync(FOLDER).filter((name) => name.endsWith(".h") && name !== "type.h");
process.stdout.write(INTRODUCTION + names.sort().map(topic).join(""));
