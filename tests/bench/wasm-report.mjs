// Writes an HTML report with the WebAssembly build.
// Usage: node tests/bench/wasm-report.mjs API FILE OUT, where API is the path of inquest.mjs.
import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [api, input, output] = process.argv.slice(2);
const { load } = await import(pathToFileURL(api));
const report = await load([{ name: input, bytes: fs.readFileSync(input) }]);
fs.writeFileSync(output, await report.render("html"));
