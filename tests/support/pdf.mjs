// Reads PDFs with poppler and qpdf, and makes the inputs that strain a typesetter.
import fs from "node:fs";
import path from "node:path";

import { example, listFiles, tempFile, tempFolder } from "./files.mjs";
import { inquestFiles, runOk } from "./run.mjs";
import { requestTable } from "./table.mjs";

export const CHINESE_FONT = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

/** The path of the PDF that `inquest report` makes from these arguments. */
export const pdfOf = (...args) => inquestFiles(["report", ...args], ["pdf"]).pdf;

export const tableFile = (name = "requests.csv") => tempFile(name, requestTable(40));

/** Each run of white space, such as a line's end, becomes one space. */
export const spaced = (text) => text.replace(/\s+/g, " ").trim();

export const pageTexts = (pdf, ...flags) =>
  runOk("pdftotext", [...flags, pdf, "-"])
    .stdout.split("\f")
    .slice(0, -1)
    .map(spaced);

export const pdfText = (pdf, ...flags) => pageTexts(pdf, ...flags).join(" ");

/** The contents of the attachments, by the names under which pdfdetach saves them. */
export function attachmentsOf(pdf) {
  const folder = tempFolder();
  runOk("pdfdetach", ["-saveall", "-o", folder, pdf]);
  return new Map(listFiles(folder).map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

/** The structure tree, as { type, text, children }. */
export function structureOf(pdf) {
  const stack = [{ children: [] }];
  for (const line of runOk("pdfinfo", ["-struct-text", pdf]).stdout.split("\n")) {
    const [, indent, content] = /^( *)(.*)$/s.exec(line);
    const depth = indent.length / 2;
    if (content.startsWith('"')) {
      stack.slice(1, depth + 1).forEach((element) => (element.text += content.slice(1, -1)));
    } else if (/^[A-Z]/.test(content) && !content.startsWith("Object ")) {
      const element = { type: /^\w+/.exec(content)[0], text: "", children: [] };
      stack[depth].children.push(element);
      stack.splice(depth + 1, Infinity, element);
    }
  }
  return stack[0].children[0];
}

export const descendants = (element) => element.children.flatMap((c) => [c, ...descendants(c)]);

/** qpdf's view: `pages`, `outlines`, and `objects`, the dictionaries that are no streams. */
export function objectsOf(pdf) {
  const { pages, outlines, qpdf } = JSON.parse(runOk("qpdf", ["--json=2", pdf]).stdout);
  const objects = Object.values(qpdf[1]).map((object) => object.value ?? {});
  return { pages, outlines, objects };
}

/** For each page, its size and the box of each word. */
export function wordBoxes(pdf) {
  const number = (tag, name) => Number(new RegExp(`${name}="([^"]+)"`).exec(tag)[1]);
  const pages = runOk("pdftotext", ["-bbox", pdf, "-"]).stdout.split("<page ").slice(1);
  return pages.map((page) => ({
    width: number(page, "width"),
    height: number(page, "height"),
    words: [...page.matchAll(/<word ([^>]*)>([^<]*)/g)].map(([, box, text]) => ({
      text,
      ...Object.fromEntries(["xMin", "yMin", "xMax", "yMax"].map((k) => [k, number(box, k)])),
    })),
  }));
}

/** The PDF as qpdf saves it with its streams expanded, after `edit` has changed its Latin-1 text. */
export function editedPdf(pdf, edit) {
  const flags = ["--stream-data=uncompress", "--object-streams=disable"];
  const text = runOk("qpdf", [...flags, pdf, "-"]).bytes.toString("latin1");
  return tempFile("edited.pdf", Buffer.from(edit(text), "latin1"));
}

export const AWKWARD_TEXTS = [
  `RunTogetherProse,withNoSpacesAtAll;${"refillTook13.2sOfVisibleTTFT-andNotSSDLatency.".repeat(9)}`,
  `The hash ${"0123456789abcdef".repeat(12)} and /a/${"very/long-winded/".repeat(14)}path end here.`,
  `${"well-known pre- and post-warm-up figures - ".repeat(12)}end`,
  "Composite glyphs: ǖ Ấ ệ Ǻ; Greek σ and Cyrillic ж; ≥ 5 µs − 3",
  "Beyond the fonts: 延迟很高 → 🚀 𝛑 \ue000 and a bell \u0007 here",
  "Syntax: (parens)) back\\slash <b>&amp;</b> ]]> %PDF- endstream endobj %%EOF {{x}}",
];

export const AWKWARD_TITLE = "Ünï <b>&</b> (cödé\\ 延迟 🚀";

const AWKWARD_NOTES = `# A heading

Some *emphasis*, **strength**, \`code\`, [a link](https://example.com/é?a=(1)) and [one](#audit) more.

1. First
   - nested
     > quoted
2.

###### A deep heading

    indented\tcode
    ${"x".repeat(300)}

---
`;

export const WIDE_COLUMNS = Array.from({ length: 14 }, (_, i) => `column_${i}`);

export const LONG_CAVEAT = "A caveat that is longer than a page. ".repeat(260).trim();

/** The arguments of a report that is full of awkward text. */
export function awkwardReport() {
  const rows = requestTable(40).trim().split("\n");
  const labels = ["延迟 (a)", `x${"-very-long-label".repeat(12)}`];
  const table = rows.map((row, i) => `${row},${i === 0 ? "pool" : labels[i % 2]}\n`).join("");
  const meta = {
    model: AWKWARD_TEXTS[0].slice(0, 150),
    identity_limit: AWKWARD_TEXTS[3],
    caveats: [...AWKWARD_TEXTS, LONG_CAVEAT],
  };
  const wide = (row) =>
    Object.fromEntries(WIDE_COLUMNS.map((name, i) => [name, row * 100000.5 + i]));
  const folder = tempFolder({
    "données (1).csv": table,
    "wide.json": JSON.stringify({ rows: Array.from({ length: 16 }, (_, row) => wide(row + 1)) }),
    "meta.json": JSON.stringify(meta),
  });
  return [
    ...["données (1).csv", "wide.json"].map((name) => path.join(folder, name)),
    ...["--group-by", "pool", "--meta", path.join(folder, "meta.json")],
    ...["--notes", tempFile("notes.md", AWKWARD_NOTES)],
    ...["--title", AWKWARD_TITLE, "--author", "Zoë <z@example.com>"],
  ];
}

/** The arguments of a report of more than fifty pages. Caveat i runs from "beginix" to "endix". */
export function longReport() {
  const sentence = (i, k) => `Sentence ${k} of remark ${i} is invented to fill the page. `;
  const remark = (i) => Array.from({ length: 1 + (i % 17) }, (_, k) => sentence(i, k)).join("");
  const caveats = Array.from({ length: 60 }, (_, i) => `begin${i}x ${remark(i)}end${i}x`);
  const notes = Array.from({ length: 320 }, (_, i) => `## Topic ${i}\n\n${remark(i)}\n`);
  return [
    ...[example("observation-archive.json"), "--title", "A long report"],
    ...["--meta", tempFile("meta.json", JSON.stringify({ caveats }))],
    ...["--notes", tempFile("notes.md", notes.join("\n"))],
  ];
}
