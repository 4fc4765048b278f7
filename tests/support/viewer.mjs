// The controls of the viewer's page.
import { unzipSync } from "fflate";

import { download } from "./browser.mjs";
import { tempFile } from "./files.mjs";
import { inquestOk } from "./run.mjs";
import { assertSameBytes, requestTable } from "./web.mjs";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const fileNames = (page) => page.locator("#viewer-files .name").allTextContents();
export const notices = (page) => page.locator("#viewer-notices").innerText();
export const tableFile = (name, settings) => tempFile(name, requestTable(settings));

export async function assertDownload(page, label, args) {
  const expected = inquestOk([...args, "--format", label.toLowerCase()]).bytes;
  assertSameBytes((await download(page, label)).bytes, expected, label);
}

export async function fillIn(page, group, fields) {
  await page.getByText(group, { exact: true }).click();
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(new RegExp(`^\\s*${label}`)).fill(value);
  }
}

/** A zip's files, as { name, bytes }. */
export const unzip = (zip) =>
  Object.entries(unzipSync(zip)).map(([name, bytes]) => ({ name, bytes }));
