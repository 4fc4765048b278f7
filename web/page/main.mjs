// The page's entry: starts the engine and connects the controls.
import { InquestError } from "../engine/error.mjs";
import { makeRequest } from "../engine/request.mjs";
import { Host } from "../host/host.mjs";
import { besideScript, insideDocument } from "../host/origin.mjs";
import { partOf, readSettings } from "../host/settings.mjs";
import { find, findAll, make } from "../view/dom.mjs";
import { App } from "./app.mjs";
import { Frame } from "./frame.mjs";
import { listenForFiles } from "./gather.mjs";
import { exampleEntry, fromExample, fromMessage, fromUrls } from "./suppliers.mjs";
/** @import { Format } from "../inquest.mjs" */
/** @import { Task } from "./workspace.mjs" */

/** @param {App} app */
function connectControls(app) {
  const toggle = find("#viewer-toggle");
  toggle.addEventListener("click", () =>
    toggle.setAttribute("aria-expanded", `${toggle.getAttribute("aria-expanded") !== "true"}`),
  );
  find("#viewer-close").addEventListener("click", () => app.open());
  find("#viewer-example").addEventListener("click", () => app.open(fromExample));
  find("#viewer-download-site").addEventListener("click", () => app.downloadSite());
  for (const button of findAll("[data-starts]")) {
    button.addEventListener("click", () =>
      app.setTask(/** @type {Task} */ (button.dataset.starts)),
    );
  }
  for (const button of findAll("[data-download]")) {
    const format = /** @type {Format} */ (button.dataset.download);
    button.addEventListener("click", () => app.download(format));
  }
}

/** @param {App} app */
function acceptFiles(app) {
  listenForFiles(async (gathered) => {
    try {
      const entries = await gathered;
      if (entries.length === 0) {
        throw new InquestError("usage", "The folder holds no file to read.");
      }
      app.add(entries);
    } catch (error) {
      app.report(error);
    }
  });
}

/** @param {Host} host */
async function listFormats(host) {
  const items = (await host.formats()).map(({ title, description }) =>
    make("div", {}, make("dt", {}, title), make("dd", {}, description)),
  );
  find("#viewer-formats").replaceChildren(...items);
}

/**
 * Browsers compile each function, and open each font, at its first use. Reporting on the example,
 * unseen, does most of that before the user's own file arrives.
 * @param {Host} host
 */
async function warmUp(host) {
  const { role, name, bytes } = exampleEntry();
  const report = await host.load(makeRequest([{ role, name, bytes }]));
  const unseen = make("div", {});
  unseen.innerHTML = await report.text("fragment");
  document.body.append(unseen);
  unseen.getBoundingClientRect(); // Forces the layout.
  unseen.remove();
  await report.close();
}

function main() {
  const settings = readSettings(new URLSearchParams(location.search));
  const host = new Host(insideDocument() ?? besideScript());
  const frame = new Frame((message) =>
    app.open(fromMessage(message.files), {
      part: partOf(message) ?? settings.part,
      options: message.options ?? {},
    }),
  );
  const app = new App(host, frame);

  if (settings.theme === "light" || settings.theme === "dark") {
    document.documentElement.dataset.theme = settings.theme;
    app.setTheme(settings.theme);
  }
  document.body.classList.toggle("embedded", settings.isEmbedded);
  connectControls(app);
  if (!settings.isEmbedded) {
    acceptFiles(app);
  }

  const started = host.start();
  frame.announce(started);
  if (settings.sources.length > 0) {
    app.open(fromUrls(host, settings), settings);
  }
  const isIdle = settings.sources.length === 0;
  started
    .then(() => listFormats(host))
    .then(() => (isIdle ? warmUp(host) : undefined))
    .then(() => (document.body.dataset.engine = "ready"))
    .catch((error) => isIdle && app.report(error));
}

main();
