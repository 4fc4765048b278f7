// Reads inquest's outputs with parsers that owe nothing to it.
import { evaluateSync } from "@mdx-js/mdx";
import remarkGfm from "remark-gfm";

import { python, runOk } from "./run.mjs";

const READ_HTML = `
import json, sys
from html.parser import HTMLParser
class Reader(HTMLParser):
    text, tags, is_hidden = [], [], False
    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.is_hidden = tag == "style"
        if tag == "br":
            self.text.append("\\n")
    def handle_data(self, data):
        if not self.is_hidden:
            self.text.append(data)
reader = Reader()
reader.feed(json.load(sys.stdin))
print(json.dumps({"text": "".join(reader.text), "tags": reader.tags}))
`;

const MKDOCS_MARKDOWN = `
import json, markdown, sys
print(json.dumps(markdown.markdown(json.load(sys.stdin), extensions=["toc", "tables", "fenced_code"])))
`;

const READ_CSV = `
import csv, io, json, sys
csv.field_size_limit(sys.maxsize)
print(json.dumps(list(csv.DictReader(io.StringIO(json.load(sys.stdin), newline=""), strict=True))))
`;

/** The text that a page shows, and the name of each of its elements. */
export const readHtml = (html) => python(["-c", READ_HTML], html);

/** An object for each row. */
export const readCsv = (text) => python(["-c", READ_CSV], text);

function readGitHub(markdown) {
  const extensions = ["table", "strikethrough", "autolink", "tasklist", "footnotes"];
  const args = ["--unsafe", ...extensions.flatMap((name) => ["-e", name])];
  return readHtml(runOk("cmark-gfm", args, { input: markdown }).stdout);
}

function readMdx(markdown) {
  const tags = [];
  const jsx = (tag, { children }) => {
    tags.push(tag);
    return tag === "br" ? "\n" : [children].flat().join("");
  };
  const runtime = { jsx, jsxs: jsx, Fragment: "div", remarkPlugins: [remarkGfm] };
  return { text: evaluateSync(markdown, runtime).default({}), tags };
}

/** Each gives what readHtml does. */
export const markdownReaders = {
  "cmark-gfm": readGitHub,
  "Python-Markdown": (markdown) => readHtml(python(["-c", MKDOCS_MARKDOWN], markdown)),
  MDX: readMdx,
};
