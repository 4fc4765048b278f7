// How the viewer puts files on the sides of a comparison or a calibration.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import {
  andSettle,
  assertAccessible,
  dropFromDisk,
  startBrowser,
  startServer,
} from "../support/browser.mjs";
import { tempFolder } from "../support/files.mjs";
import {
  assertCommand,
  assertDownload,
  filesOn,
  fillIn,
  notices,
  press,
  switchTo,
} from "../support/viewer.mjs";
import { requestTable } from "../support/web.mjs";

const server = await startServer();
const { openPage, close } = await startBrowser();
after(close);

/** Gives a function from names to paths. */
function tables(names, others = {}) {
  const files = names.map((name, seed) => [name, requestTable({ seed })]);
  const folder = tempFolder({ ...Object.fromEntries(files), ...others });
  return (...wanted) => wanted.map((name) => path.join(folder, name));
}

async function dropEach(page, paths) {
  for (const file of paths) {
    await dropFromDisk(page, [file]);
  }
}

const sidesOf = async (page) => [await filesOn(page, "base"), await filesOn(page, "candidate")];

test("trials that arrive one at a time stay trials", async (t) => {
  const trials = ["trial-1.csv", "trial-2.csv", "trial-3.csv"];
  const at = tables([...trials, "sim.csv"]);
  const page = await openPage(t, server.url);
  await press(page, "Calibrate");
  await dropEach(page, at(...trials));
  assert.equal(await page.locator(".inquest").count(), 0);
  await dropFromDisk(page, at("sim.csv"));
  const sides = ["--real", ...at(...trials), "--sim", ...at("sim.csv")];
  await assertDownload(page, "Canary", ["calibrate", ...sides]);
});

test("set-ups fill the sides, however the files arrive", async (t) => {
  const tp2 = [1, 2, 3, 4].map((run) => `tp2-run${run}.csv`);
  const tp4 = [1, 2].map((run) => `tp4-run${run}.csv`);
  const at = tables([...tp2, ...tp4]);
  const all = at(...tp2, ...tp4);
  const page = await openPage(t, server.url);
  const orders = [
    [() => dropFromDisk(page, all), () => switchTo(page, "Compare")],
    [() => press(page, "Compare"), () => dropFromDisk(page, all)],
    [() => press(page, "Compare"), () => dropEach(page, all)],
  ];
  for (const [first, second] of orders) {
    await first();
    await second();
    assert.deepEqual(await sidesOf(page), [tp2, tp4]);
    assert.match(await notices(page), /guess/);
    await press(page, "Close");
  }
});

test("names say which side is the base, and a log follows its folder", async (t) => {
  const logs = { "ab/after/server.log": "ready\n", "ab/run.log": "done\n" };
  const at = tables(["ab/after/1.csv", "ab/before/1.csv", "ab/before/2.csv"], logs);
  const page = await openPage(t, server.url);
  await press(page, "Compare");
  await dropFromDisk(page, at("ab"));
  assert.deepEqual(await sidesOf(page), [
    ["ab/before/1.csv", "ab/before/2.csv", "ab/run.log"],
    ["ab/after/1.csv", "ab/after/server.log"],
  ]);
  await assertAccessible(page, "a guess");
  await assertCommand(page, at(".")[0]);
});

test("each side has a drop zone, and what is set by hand stays", async (t) => {
  const at = tables(["before.csv", "after.csv", "x.csv"]);
  const page = await openPage(t, server.url);
  await press(page, "Compare");
  await assertAccessible(page, "waiting for files");
  await dropFromDisk(page, at("before.csv"), "candidate");
  await dropFromDisk(page, at("after.csv"), "base");
  await dropFromDisk(page, at("x.csv"), "base");
  assert.equal(await notices(page), "");
  await switchTo(page, "Report");
  assert.equal(await page.locator("[name=failOn]").count(), 0);
  await switchTo(page, "Compare");
  assert.deepEqual(await sidesOf(page), [["after.csv", "x.csv"], ["before.csv"]]);

  await press(page, "Swap");
  await andSettle(page, () => page.getByLabel("Role of x.csv").selectOption("base"));
  await fillIn(page, "Objectives", { "Fail on": "ttft:p95:500%" });
  const sides = ["--base", ...at("before.csv", "x.csv"), "--candidate", ...at("after.csv")];
  await assertDownload(page, "JSON", ["compare", "--fail-on", "ttft:p95:500%", ...sides]);
});

test("three set-ups get a question, and no report", async (t) => {
  const at = tables(["gpus/a10/r.csv", "gpus/h100/r.csv", "gpus/l4/r.csv"]);
  const page = await openPage(t, server.url);
  await press(page, "Compare");
  await dropFromDisk(page, at("gpus"));
  assert.equal(await page.locator(".inquest").count(), 0);
  await assertAccessible(page, "a question");
  const answer = (setup, name) =>
    andSettle(page, () =>
      page.locator(".choice", { hasText: setup }).getByRole("button", { name }).click(),
    );
  await answer("h100", "Candidate");
  await answer("a10", "Remove");
  assert.deepEqual(await sidesOf(page), [["gpus/l4/r.csv"], ["gpus/h100/r.csv"]]);
});
