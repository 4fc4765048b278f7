// The shipped declarations accept a sound program and reject mistakes.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { built, readText, root, tempFolder } from "../support/files.mjs";
import { runOk } from "../support/run.mjs";
import { importApi } from "../support/web.mjs";

const DECLARATIONS = ["inquest.d.mts", "inquest-element.d.ts"];

const PROGRAM = `
import { compare, InquestError, load, verify, type Report } from "./inquest.mjs";

const files = [{ name: "run.json", bytes: new Uint8Array() }, new File([], "run.csv")];
try {
  const report: Report = await load(files, { paper: "letter", slo: ["ttft_ms<=1"], notes: "Hi" });
  const pdf: Uint8Array = await report.render("pdf");
  const names: string[] = (await report.assets()).map((asset) => asset.name);
  (await verify(pdf)).report?.close();
  const failed: number = (await compare(files, files)).outcome.gatesFailed;
  // @ts-expect-error
  await report.render("docx");
  // @ts-expect-error
  await load(files, { paper: "a5" });
} catch (error) {
  const line: number | undefined = error instanceof InquestError ? error.line : undefined;
}

const element = document.createElement("inquest-report");
element.src = "run.json";
element.addEventListener("error", (event) => event.detail.code === "fetch");
// @ts-expect-error
element.theme = "sepia";
`;

test("a program that uses the API and the element compiles", () => {
  const declarations = DECLARATIONS.map((name) => [name, readText(built("web", name))]);
  const cwd = tempFolder({ ...Object.fromEntries(declarations), "use.mts": PROGRAM });
  const compiler = path.join(root, "node_modules", "typescript", "bin", "tsc");
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  runOk(process.execPath, [compiler, ...flags, "use.mts", ...DECLARATIONS], { cwd });
});

test("the module exports exactly what is declared", async () => {
  const declared = readText(built("web", "inquest.d.mts")).matchAll(
    /^export (?:function|class) (\w+)/gm,
  );
  assert.deepEqual(Object.keys(await importApi()), [...declared].map((match) => match[1]).sort());
});
