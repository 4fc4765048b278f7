// The page's entry: starts the engine and connects the controls.
import { makeRequest } from "../engine/request.mjs";
import { Host } from "../host/host.mjs";
import { besideScript, insideDocument } from "../host/origin.mjs";
import { partOf, readSettings } from "../host/settings.mjs";
import { find, findAll, make } from "../view/dom.mjs";
import { download, receive } from "./actions.mjs";
import { App } from "./app.mjs";
import { Frame } from "./frame.mjs";
import { isInTextField, listenForFiles } from "./gather.mjs";
import { exampleEntry, fromExample, fromMessage, fromUrls } from "./suppliers.mjs";
import { setTask } from "./workspace/edits.mjs";
import { holdsTypedText } from "./workspace/state.mjs";
/** @import { Format } from "../inquest.mjs" */
/** @import { Task } from "./workspace/state.mjs" */

/** @param {App} app */
function connectControls(app) {
  const toggle = find("#viewer-toggle");
  toggle.addEventListener("click", () =>
    toggle.setAttribute("aria-expanded", `${toggle.getAttribute("aria-expanded") !== "true"}`),
  );
  find("#viewer-example").addEventListener("click", () => app.open(fromExample));
  for (const button of findAll("[data-starts]")) {
    const task = /** @type {Task} */ (button.dataset.starts);
    button.addEventListener("click", () => app.change("start", setTask(app.workspace, task)));
  }
  for (const button of findAll("[data-download]")) {
    const format = /** @type {Format} */ (button.dataset.download);
    button.addEventListener("click", () => download(app, format));
  }
}

/**
 * @param {App} app
 * @param {Host} host
 */
function acceptWork(app, host) {
  // A small file is read sooner than a folder, and must still arrive after it.
  let arrived = Promise.resolve();
  listenForFiles((files, zone) => {
    arrived = arrived.then(() => receive(app, host, files, zone));
  });
  addEventListener("keydown", (event) => {
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (isUndoKey && !isInTextField(event)) {
      event.preventDefault();
      app.travel(event.shiftKey ? "redo" : "undo");
    }
  });
  addEventListener("beforeunload", (event) => {
    if (holdsTypedText(app.workspace)) {
      event.preventDefault();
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
    app.open(fromMessage(host, message.files), {
      part: partOf(message) ?? settings.part,
      options: message.options ?? {},
    }),
  );
  const app = new App(host, frame);

  if (settings.theme === "light" || settings.theme === "dark") {
    document.documentElement.dataset.theme = settings.theme;
    app.stage.setTheme(settings.theme);
  }
  document.body.classList.toggle("embedded", settings.isEmbedded);
  connectControls(app);
  if (!settings.isEmbedded) {
    acceptWork(app, host);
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
