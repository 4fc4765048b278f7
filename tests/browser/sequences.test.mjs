// After any sequence of actions, the viewer's report is the command line's. The test keeps its own
// account of the files, answers and options, and takes only the sides from the page.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import { andSettle, choose, download, startBrowser, startServer } from "../support/browser.mjs";
import { tempFolder } from "../support/files.mjs";
import { uniforms } from "../support/random.mjs";
import { inquest } from "../support/run.mjs";
import {
  assertCommand,
  fileNames,
  filesOn,
  fillIn,
  giveUnits,
  leaveField,
  press,
  switchTo,
} from "../support/viewer.mjs";
import { assertSameBytes, requestTable } from "../support/web.mjs";

const server = await startServer();
const { openPage, close } = await startBrowser();
after(close);

const SEEDS = (process.env.SEEDS ?? "1 2 3").split(" ").map(Number);
const STEPS = 20;

const BARE = ["tp2-bare.csv", "tp4-bare.csv"];
const FILES = {
  "tp2-run1.csv": requestTable({ seed: 1 }),
  "tp2-run2.csv": requestTable({ seed: 2 }),
  "tp4-run1.csv": requestTable({ seed: 3, scale: 2 }),
  "sim.csv": requestTable({ seed: 4, scale: 0.9 }),
  [BARE[0]]: "ttft,e2e\n1,4\n2,5\n3,6\n",
  [BARE[1]]: "ttft,e2e\n2,8\n3,9\n5,9\n",
  "cut.json": '{"a": [',
};
const SIDES = { Report: [], Compare: ["base", "candidate"], Calibrate: ["real", "sim"] };
const FIELDS = [
  ["Title and notes", "Title", "title", ["It's new", "Q3 $review"]],
  ["Objectives", "Objectives to meet", "slo", ["ttft_ms<=150", "e2e_ms<=900"]],
];
const EMPTY = { task: "Report", names: [], units: {}, options: {} };

/** Each acts on the page and gives the new account, or gives nothing where it cannot act. */
const ACTIONS = {
  async add({ page, pick, folder }, account) {
    const name = pick(Object.keys(FILES).filter((each) => !account.names.includes(each)));
    if (name) {
      await choose(page, path.join(folder, name));
      return { ...account, names: [...account.names, name] };
    }
  },
  async remove({ page, pick }, account) {
    const name = pick(account.names);
    if (name) {
      await press(page, `Remove ${name}`);
      const names = account.names.filter((other) => other !== name);
      const units = { ...account.units, [name]: undefined };
      return { ...account, names, units, options: names.length > 0 ? account.options : {} };
    }
  },
  async answer({ page, pick }, account) {
    const question = page.locator(".notice:has(select)");
    if (await question.count()) {
      const text = await question.innerText();
      const [name, unit] = [BARE.find((bare) => text.includes(bare)), pick(["s", "ms"])];
      await giveUnits(page, unit);
      return { ...account, units: { ...account.units, [name]: unit } };
    }
  },
  async task({ page, pick }, account) {
    if (account.names.length > 0) {
      const task = pick(Object.keys(SIDES).filter((other) => other !== account.task));
      await switchTo(page, task);
      return { ...account, task };
    }
  },
  async type({ page, pick }, account) {
    if (account.names.length > 0) {
      const [group, label, flag, values] = pick(FIELDS);
      const value = values.find((other) => other !== account.options[flag]);
      await fillIn(page, group, { [label]: value });
      await leaveField(page);
      return { ...account, options: { ...account.options, [flag]: value } };
    }
  },
  async move({ page, pick }, account) {
    const [name, side] = [pick(account.names), pick(SIDES[account.task])];
    if (name && side && !(await filesOn(page, side)).includes(name)) {
      await andSettle(page, () => page.getByLabel(`Role of ${name}`).selectOption(side));
      assert.ok((await filesOn(page, side)).includes(name));
      return account;
    }
  },
};
const MIX = "add add add add remove answer answer answer task type move move undo".split(" ");

async function argumentsFor(page, { task, names, units, options }) {
  const operands = task === "Report" ? [...names] : [];
  for (const side of SIDES[task]) {
    operands.push(`--${side}`, ...(await filesOn(page, side)));
  }
  const isLeftOut = (name) => name === "cut.json" || (BARE.includes(name) && !units[name]);
  // An answer names its file, unless every file has it.
  const isCommon = names.every((name) => units[name] === units[names[0]]);
  const answers = (isCommon ? names.slice(0, 1) : names)
    .filter((name) => units[name])
    .flatMap((name) =>
      ["ttft", "e2e"].map((column) => `${isCommon ? "" : `${name}:`}${column}=${units[name]}`),
    );
  return [
    ...[task.toLowerCase(), ...operands, "--format=html"],
    ...answers.map((answer) => `--unit=${answer}`),
    ...Object.entries(options).map(([flag, value]) => `--${flag}=${value}`),
    ...(names.some(isLeftOut) ? ["--skip-unreadable"] : []),
  ];
}

/** Whether there was a report to compare. */
async function check({ page, folder }, account, story) {
  assert.deepEqual((await fileNames(page)).sort(), [...account.names].sort(), story);
  if (account.names.length === 0 || (await page.locator(".choice").count())) {
    return false;
  }
  const native = inquest(await argumentsFor(page, account), { cwd: folder });
  const hasReport = (await page.locator(".inquest").count()) > 0;
  assert.equal(hasReport, native.status === 0, `${story}\n${native.stderr}`);
  if (hasReport) {
    assertSameBytes((await download(page, "HTML")).bytes, native.bytes, story);
  }
  return hasReport;
}

for (const seed of SEEDS) {
  test(`sequence ${seed}`, async (t) => {
    const random = uniforms(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const world = { page: await openPage(t, server.url), folder: tempFolder(FILES), pick };
    const accounts = [EMPTY];
    const story = [];
    let reports = 0;
    while (story.length < STEPS) {
      const action = pick(MIX);
      if (action === "undo" && accounts.length > 1) {
        accounts.pop();
        await andSettle(world.page, () => world.page.keyboard.press("Control+Z"));
      } else {
        const next = await ACTIONS[action]?.(world, accounts.at(-1));
        if (!next) {
          continue;
        }
        accounts.push(next);
      }
      story.push(action);
      if ((await check(world, accounts.at(-1), `${story}`)) && reports++ % 4 === 0) {
        await assertCommand(world.page, world.folder);
      }
    }
    assert.ok(reports > 0);
  });
}
