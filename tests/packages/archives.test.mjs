// Each release archive, and a fresh clone, makes the same PDF outside the checkout.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";

import { launchChromium } from "../support/chromium.mjs";
import { built, example, listFiles, readText, root, tempFolder } from "../support/files.mjs";
import { make, makeElsewhere } from "../support/make.mjs";
import { inquestOk, runOk, which } from "../support/run.mjs";

const EXAMPLE = "canary.json";

// All that the source archive may use: a compiler with its binutils, make, and the base system.
const BASIC_TOOLS = `make cc as ld ar objcopy sh cat cmp dirname echo find mkdir mktemp mv od rm
  sed true uname nproc`.split(/\s+/);

const pdfFrom = (command) => runOk(command, ["report", example(EXAMPLE), "--format=pdf"]).bytes;
const archive = (ending) =>
  built(
    "dist",
    fs.readdirSync(built("dist")).find((name) => name.endsWith(ending)),
  );

let expected;

before(() => {
  make(["dist"]);
  expected = inquestOk(["report", example(EXAMPLE), "--format=pdf"]).bytes;
});

function assertHasNotices(folder) {
  const notices = readText(folder, "THIRD-PARTY-NOTICES.txt");
  for (const name of ["cJSON", "cmark", "libharu", "zlib", "Roboto", "sRGB", "fflate", "musl"]) {
    assert.match(notices, new RegExp(`^======== .*${name}`, "m"));
  }
}

function unpack(ending) {
  const cwd = tempFolder();
  const file = archive(ending);
  runOk(...(ending === ".zip" ? ["unzip", ["-q", file]] : ["tar", ["-xf", file]]), { cwd });
  const [name, ...others] = fs.readdirSync(cwd);
  assert.deepEqual(others, []);
  assertHasNotices(path.join(cwd, name));
  return path.join(cwd, name);
}

test("the checksums are those of the four archives", () => {
  const { stdout } = runOk("sha256sum", ["--check", "SHA256SUMS"], { cwd: built("dist") });
  assert.equal(stdout.match(/: OK$/gm).length, 4);
});

test("the binary archive", () => {
  const machine = runOk("uname", ["-m"]).stdout.trim();
  assert.ok(pdfFrom(path.join(unpack(`${machine}.tar.gz`), "bin/inquest")).equals(expected));
});

test("the source archive, with only a C compiler and make", () => {
  const folder = unpack("-source.tar.gz");
  const tools = tempFolder();
  for (const name of BASIC_TOOLS) {
    fs.symlinkSync(which(name), path.join(tools, name));
  }
  makeElsewhere(folder, ["native_VENDOR_FLAGS=-O0"], { PATH: tools });
  assert.ok(pdfFrom(path.join(folder, "build/inquest")).equals(expected));
});

test("the viewer's archive, from file://", async (context) => {
  const folder = unpack(".zip");
  assert.ok(listFiles(folder).includes("index.html"));
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`file://${folder}/inquest-viewer.html`);
  await page.locator("input[type=file]").first().setInputFiles(example(EXAMPLE));
  const download = page.waitForEvent("download");
  await page.locator("#viewer-downloads").getByRole("button", { name: "PDF" }).click();
  assert.ok(fs.readFileSync(await (await download).path()).equals(expected));
});

test("the npm package", async (context) => {
  const cwd = tempFolder({
    "package.json": '{"type": "module"}',
    "use.js": `import fs from "node:fs";
      import { load } from "inquest";
      const file = { name: "${path.basename(EXAMPLE)}", bytes: fs.readFileSync(process.argv[2]) };
      process.stdout.write(await (await load([file])).render("pdf"));`,
    "typed.ts": `import { load } from "inquest";
      import "inquest/element";
      export const pdf: Uint8Array = await (await load([])).render("pdf");
      // @ts-expect-error: the files are required.
      load();`,
  });
  runOk("npm", ["install", "--offline", "--no-audit", "--no-fund", archive(".tgz")], { cwd });
  assertHasNotices(path.join(cwd, "node_modules/inquest"));
  const command = path.join(cwd, "node_modules/.bin/inquest");

  await context.test("its command", () => assert.ok(pdfFrom(command).equals(expected)));
  await context.test("its API", () => {
    assert.ok(
      runOk(process.execPath, ["use.js", example(EXAMPLE)], { cwd }).bytes.equals(expected),
    );
  });
  await context.test("its types", () => {
    const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
    runOk(path.join(root, "node_modules/.bin/tsc"), [...options, "typed.ts"], { cwd });
  });
  for (const name of ["reading", "site-folder"]) {
    await context.test(`its command passes the native one's ${name} tests`, () => {
      const env = { INQUEST_PROGRAM: command, NODE_TEST_CONTEXT: undefined };
      runOk(process.execPath, [path.join(root, `tests/cli/${name}.test.mjs`)], { env });
    });
  }
});

const needsGit = { skip: !fs.existsSync(path.join(root, ".git")) && "this is not a git checkout" };

test("a clone from a git URL", needsGit, () => {
  const folder = tempFolder();
  runOk("git", ["clone", "--quiet", `file://${root}`, folder]);
  // Borrowing the third-party code that is here already keeps the test off the network.
  makeElsewhere(folder, [`DEPS_DIR=${process.env.INQUEST_DEPS ?? built("deps")}`]);
  const args = ["report", path.join("examples", EXAMPLE), "-o", "r.pdf"];
  runOk(path.join(folder, "build/inquest"), args, { cwd: folder });
  assert.match(runOk("pdftotext", ["r.pdf", "-"], { cwd: folder }).stdout, /canary\.json/);
});
