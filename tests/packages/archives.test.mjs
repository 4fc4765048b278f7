// Each release archive, and a fresh clone, makes the same PDF outside the checkout.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { launchChromium } from "../support/chromium.mjs";
import { archive } from "../support/dist.mjs";
import { built, example, listFiles, readText, root, tempFolder } from "../support/files.mjs";
import { makeElsewhere } from "../support/make.mjs";
import { recipes } from "../support/recipes.mjs";
import { program, runOk, which } from "../support/run.mjs";

const EXAMPLE = "canary.json";

// All that the source archive may use: a compiler with its binutils, make, and the base system.
const BASIC_TOOLS = `make cc as ld ar objcopy sh cat cmp dirname echo find mkdir mktemp mv od rm
  sed true uname nproc install tr awk grep`.split(/\s+/);

const pdfFrom = (command) => runOk(command, ["report", example(EXAMPLE), "--format=pdf"]).bytes;
const expected = pdfFrom(program);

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

test("the checksums are those of the five archives", () => {
  const { stdout } = runOk("sha256sum", ["--check", "SHA256SUMS"], { cwd: built("dist") });
  assert.equal(stdout.match(/: OK$/gm).length, 5);
});

test("the binary archive", () => {
  const machine = runOk("uname", ["-m"]).stdout.trim();
  assert.ok(pdfFrom(path.join(unpack(`${machine}.tar.gz`), "bin/inquest")).equals(expected));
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
      new Blob([await (await load([])).render("pdf")]);
      new Blob([await document.createElement("inquest-report").render("pdf")]);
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
  await context.test("its element, imported where there is no DOM", () => {
    for (const name of ["inquest/element", "inquest/inquest-element.js"]) {
      runOk(process.execPath, ["--input-type=module", "--eval", `import "${name}";`], { cwd });
    }
  });
  await context.test("the recipes of its README", () => {
    const page = "tools/packaging/npm/README.md";
    const pdf = path.join(cwd, "report.pdf");
    fs.copyFileSync(example(EXAMPLE), path.join(cwd, "result.json"));
    const env = { npm_config_offline: "true" };
    runOk("sh", ["-ec", recipes(page, "inquest", "sh")[0]], { cwd, env });
    const fromCommand = fs.readFileSync(pdf);
    fs.rmSync(pdf);
    runOk(process.execPath, ["--input-type=module"], {
      cwd,
      input: recipes(page, "inquest", "js")[0],
    });
    assert.ok(fs.readFileSync(pdf).equals(fromCommand));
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

const isCheckout = fs.existsSync(path.join(root, ".git"));
const needsGit = { skip: !isCheckout && "this is not a git checkout" };
const source = unpack("-source.tar.gz");

test("the source archive holds every tracked file, with its mode", needsGit, () => {
  const names = runOk("git", ["ls-files", "-z"], { cwd: root }).stdout.split("\0").filter(Boolean);
  const isExecutable = (file) => (fs.statSync(file).mode & fs.constants.S_IXUSR) !== 0;
  assert.ok(names.includes("Makefile"));
  for (const name of names.filter((each) => fs.existsSync(path.join(root, each)))) {
    const [ours, packed] = [root, source].map((folder) => path.join(folder, name));
    assert.ok(fs.readFileSync(ours).equals(fs.readFileSync(packed)), name);
    assert.equal(isExecutable(packed), isExecutable(ours), name);
  }
});

/** A clone with the source archive's vendor/ is that archive, so one build tests them both. */
function cloneWithVendor() {
  const folder = tempFolder();
  runOk("git", ["clone", "--quiet", `file://${root}`, folder]);
  fs.cpSync(path.join(source, "vendor"), path.join(folder, "vendor"), { recursive: true });
  return folder;
}

test("a clone from a git URL installs, with only a C compiler and make", () => {
  const folder = isCheckout ? cloneWithVendor() : source;
  const [tools, prefix] = [tempFolder(), tempFolder()];
  for (const name of BASIC_TOOLS) {
    fs.symlinkSync(which(name), path.join(tools, name));
  }
  makeElsewhere(folder, ["install", `PREFIX=${prefix}`, "native_VENDOR_FLAGS=-O0"], {
    PATH: tools,
  });
  fs.rmSync(folder, { recursive: true });
  assert.ok(pdfFrom(path.join(prefix, "bin/inquest")).equals(expected));
});
