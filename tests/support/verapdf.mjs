// Finds and runs veraPDF, the reference validator for PDF/A and PDF/UA.
import fs from "node:fs";
import path from "node:path";

import { built } from "./files.mjs";
import { run, which } from "./run.mjs";

const HOW_TO_GET_IT = "veraPDF is absent: install micromamba and run `make test`, or set VERAPDF";

const found = [process.env.VERAPDF, built("deps/verapdf/bin/verapdf"), which("verapdf")].find(
  (file) => file && fs.existsSync(file),
);

/** Test options that skip a test without veraPDF. In CI it runs, and so fails. */
export const needsVerapdf = { skip: !found && !process.env.CI && HOW_TO_GET_IT };

/** Returns what `run` returns. A start takes seconds, so give it many files at once. */
export function verapdf(args) {
  if (!found) {
    throw new Error(HOW_TO_GET_IT);
  }
  // conda-forge's package keeps its Java beside it.
  const PATH = `${path.dirname(found)}${path.delimiter}${process.env.PATH}`;
  return run(found, args, { env: { PATH } });
}
