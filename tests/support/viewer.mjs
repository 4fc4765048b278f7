// The controls of the viewer's page.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { unzipSync } from "fflate";

import { andSettle, download, saveFrom } from "./browser.mjs";
import { built, tempFile } from "./files.mjs";
import { inquestOk } from "./run.mjs";
import { assertSameBytes, requestTable } from "./web.mjs";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const fileNames = (page) => page.locator("#viewer-files .name").allTextContents();
export const notices = (page) => page.locator("#viewer-notices").innerText();
export const press = (page, name) => andSettle(page, () => button(page, name).click());
export const switchTo = (page, name) =>
  andSettle(page, () => page.getByRole("radio", { name, exact: true }).check());
export const filesOn = (page, side) =>
  page.locator(`#viewer-files [data-zone=${side}] .name`).allTextContents();
export const tableFile = (name, settings) => tempFile(name, requestTable(settings));

export async function assertDownload(page, label, args) {
  const expected = inquestOk([...args, "--format", label.toLowerCase()]).bytes;
  assertSameBytes((await download(page, label)).bytes, expected, label);
}

/** The last field keeps the focus, and so is still a draft. */
export async function fillIn(page, group, fields) {
  if (!(await page.locator(`details[data-group="${group}"][open]`).count())) {
    await page.locator("summary").getByText(group, { exact: true }).click();
  }
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(new RegExp(`^\\s*${label}`)).fill(value);
  }
}

export const leaveField = (page) =>
  andSettle(page, () => page.evaluate(() => document.activeElement.blur()));

export async function giveUnits(page, unit, how = "Use these units") {
  for (const select of await page.locator(".notice select").all()) {
    await select.selectOption(unit);
  }
  await press(page, how);
}

export const shownJson = async (page) => JSON.parse((await download(page, "JSON")).bytes);

/** Runs the page's command through a shell in `folder`, with the files that only the page holds. */
export async function assertCommand(page, folder) {
  await button(page, "Copy the command").click();
  const line = await page.locator("#viewer-command").innerText();
  const saver = button(page, "Save them as a zip");
  const unsaved = (await saver.count()) ? unzip((await saveFrom(page, saver)).bytes) : [];
  unsaved.forEach(({ name, bytes }) => fs.writeFileSync(path.join(folder, name), bytes));
  const env = { PATH: `${built()}:${process.env.PATH}` };
  const { status, stderr } = spawnSync("sh", ["-c", line], { cwd: folder, env });
  assert.ok(status === 0 || status === 1, `${line}\n${stderr}`);
  const written = fs.readFileSync(path.join(folder, line.split(" ").at(-1)));
  assertSameBytes((await download(page, "HTML")).bytes, written, line);
  return line;
}

/** A zip's files, as { name, bytes }. */
export const unzip = (zip) =>
  Object.entries(unzipSync(zip)).map(([name, bytes]) => ({ name, bytes }));
