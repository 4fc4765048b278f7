// Writes an HTML report with the WebAssembly build. Usage: node tests/bench/wasm-report.mjs FILE OUT
import fs from "node:fs";

import { importApi, readInput } from "../support/web.mjs";

const [input, output] = process.argv.slice(2);
const { load } = await importApi();
const report = await load([readInput(input)]);
fs.writeFileSync(output, await report.render("html"));
