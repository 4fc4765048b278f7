// Where things are, and scratch folders that remove themselves.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const built = (...parts) =>
  path.resolve(root, process.env.INQUEST_BUILD ?? "build", ...parts);
export const example = (...parts) => path.join(root, "examples", ...parts);
export const shared = (...parts) => path.join(root, "..", "shared", ...parts);

/** Test options that skip a test where the real artifacts are not beside the checkout, but in CI. */
export const needsShared = {
  skip: !process.env.CI && !fs.existsSync(shared("artifacts")) && "../shared is absent",
};

let scratch;

/** Makes a folder, removed at exit, that holds `files`: contents by relative path. */
export function tempFolder(files = {}) {
  if (!scratch) {
    scratch = fs.mkdtempSync(path.join(os.tmpdir(), "inquest-test-"));
    process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
  }
  const folder = fs.mkdtempSync(path.join(scratch, "t"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Writes one file in a folder of its own and returns its path. */
export function tempFile(name, content) {
  return path.join(tempFolder({ [name]: content }), name);
}

export const readText = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
export const readJson = (...parts) => JSON.parse(readText(...parts));

/** The sorted relative paths of all files under a folder. */
export function listFiles(folder) {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(path.join(folder, entry.name)).map((name) => `${entry.name}/${name}`)
        : [entry.name],
    )
    .sort();
}
