// A sidecar that lies in a folder is read without being named.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { listFiles, readText, tempFolder } from "../support/files.mjs";
import { inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";
import { requestTable } from "../support/web.mjs";

const sidecar = (fields) => JSON.stringify({ schema: "inquest.meta/v1", ...fields });
const tree = (others) =>
  tempFolder({ "a/run.csv": requestTable(), "b/run.csv": requestTable({ scale: 2 }), ...others });
const hardwareOf = (args) =>
  inquestJson(["report", ...args]).setups.map(({ labels }) => labels.hardware);

test("it speaks for the files in its folder, or for those that it names", () => {
  for (const others of [
    { "a/about.json": sidecar({ hardware: "H100" }) },
    { "about.json": sidecar({ hardware: "H100", files: ["a/run.csv"] }) },
    { "meta.json": JSON.stringify({ hardware: "H100", files: ["a/run.csv"] }) },
  ]) {
    assert.deepEqual(hardwareOf([tree(others)]).sort(), ["H100", undefined]);
  }
});

test("its caveat counts once when it is named too, and its PDF verifies", () => {
  const folder = tree({ "about.json": sidecar({ caveats: ["Shared rack."] }) });
  const count = (...more) =>
    inquestJson(["report", folder, ...more]).caveats.filter(({ text }) => text === "Shared rack.")
      .length;
  assert.ok(count() > 0);
  assert.equal(count("--meta", path.join(folder, "about.json")), count());
  inquestOk(["verify", inquestFiles(["report", folder], ["pdf"]).pdf]);
});

test("a faulty one is named as left out", () => {
  const folder = tree({ "about.json": sidecar({ hardwear: "H100" }) });
  assert.deepEqual(
    inquestJson(["report", folder]).unreadable.map(({ name }) => name),
    ["about.json"],
  );
});

test("in a site it reaches the folders below, and gets no page", () => {
  const folder = tree({
    "about.json": sidecar({ hardware: "H100", files: ["a/run.csv"] }),
    c: "{",
  });
  const site = tempFolder();
  inquestOk(["site", folder, "-o", site]);
  const pages = listFiles(site).filter((name) => /^reports.*html$/.test(name));
  assert.deepEqual(
    pages.map((page) => readText(site, page).includes("H100")),
    [true, false],
  );
});
