// Runs inquest and other programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { built, tempFolder } from "./files.mjs";

const MAX_OUTPUT_BYTES = 1 << 30;

/** INQUEST_PROGRAM names another build of the command line to test. */
export const program = process.env.INQUEST_PROGRAM ?? built("inquest");

/** The path of a program on PATH, or undefined. */
export function which(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

/**
 * Returns { status, signal, stdout, stderr, bytes }, where `bytes` is standard output undecoded.
 * The options are spawnSync's; `env` adds to the environment.
 */
export function run(command, args, { env, ...options } = {}) {
  const result = spawnSync(command, args, {
    maxBuffer: MAX_OUTPUT_BYTES,
    env: { ...process.env, SOURCE_DATE_EPOCH: undefined, ...env },
    ...options,
  });
  // A program may rightly refuse its input before it has read all of it.
  if (result.error && result.error.code !== "EPIPE") {
    throw result.error;
  }
  const { status, signal, stdout, stderr } = result;
  return { status, signal, stdout: `${stdout ?? ""}`, stderr: `${stderr ?? ""}`, bytes: stdout };
}

/** Like run, but fails the test unless the status is 0. */
export function runOk(command, args, options) {
  const result = run(command, args, options);
  assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.stderr}${result.stdout}`);
  return result;
}

export const inquest = (args, options) => run(program, args, options);
export const inquestOk = (args, options) => runOk(program, args, options);

/** The parsed JSON output of any reporting command, such as ["report", file]. */
export function inquestJson(args, options) {
  return JSON.parse(inquestOk([...args, "--format", "json"], options).stdout);
}

/** Runs a reporting command once and returns the path of its output for each extension. */
export function inquestFiles(args, extensions = ["html", "pdf", "md", "json", "csv"]) {
  const folder = tempFolder();
  const paths = extensions.map((extension) => [extension, path.join(folder, `r.${extension}`)]);
  inquestOk([...args, ...paths.flatMap(([, file]) => ["-o", file])]);
  return Object.fromEntries(paths);
}

/** Runs Debian's Python, which sees Debian's NumPy and SciPy, with JSON in and out. */
export function python(args, input) {
  return JSON.parse(runOk("/usr/bin/python3", args, { input: JSON.stringify(input) }).stdout);
}
