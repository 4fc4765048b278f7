// Debian's Firefox and WebKit, which Playwright cannot drive: it needs patched builds of its own.
// Both take WebDriver's commands, WebKit over HTTP and Firefox over its Marionette socket.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { tempFolder } from "./files.mjs";

const PATIENCE_MS = 120_000;
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Each command's name in Marionette, and its path over HTTP. */
const COMMANDS = {
  open: ["Navigate", "url"],
  back: ["Back", "back"],
  find: ["FindElement", "element"],
  click: ["ElementClick", "element/ID/click"],
  type: ["ElementSendKeys", "element/ID/value"],
  run: ["ExecuteScript", "execute/sync"],
  resize: ["SetWindowRect", "window/rect"],
};

async function retry(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
  }
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives a function that ends the program and its children. */
function start(program, args) {
  const env = { ...process.env, HOME: tempFolder() };
  const child = spawn(program, args, { detached: true, stdio: "ignore", env });
  const ended = once(child, "exit");
  return async () => {
    process.kill(-child.pid);
    await ended;
  };
}

/** Marionette's messages are JSON, each after its length and a colon. */
async function* messagesOf(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    const end = start + Number(unread.subarray(0, start - 1));
    if (start > 0 && unread.length >= end) {
      yield JSON.parse(unread.subarray(start, end));
      unread = unread.subarray(end);
    }
  }
}

async function connectFirefox(t) {
  const port = await freePort();
  const profile = tempFolder({ "user.js": `user_pref("marionette.port", ${port});` });
  t.after(start("firefox-esr", ["--headless", "--marionette", "--profile", profile]));
  const socket = await retry(async () => {
    const attempt = net.connect(port, "127.0.0.1");
    await once(attempt, "connect");
    return attempt.unref();
  });
  const messages = messagesOf(socket);
  await messages.next();
  async function send(name, parameters) {
    const text = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) {
      throw new Error(`${name}: ${error.error}: ${error.message}`);
    }
    return result?.value;
  }
  await send("NewSession", {});
  return (command, parameters = {}) => send(COMMANDS[command][0], parameters);
}

async function connectWebKit(t) {
  const port = await freePort();
  t.after(
    start("xvfb-run", ["-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", `--port=${port}`]),
  );
  async function send(route, parameters) {
    const request = { method: "POST", body: JSON.stringify(parameters) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${route}`, request)).json();
    if (value?.error) {
      throw new Error(`${route}: ${value.error}: ${value.message}`);
    }
    return value;
  }
  const { sessionId } = await retry(() => send("session", { capabilities: {} }));
  return (command, parameters = {}) =>
    send(`session/${sessionId}/${COMMANDS[command][1].replace("ID", parameters.id)}`, parameters);
}

export const BROWSERS = { Firefox: connectFirefox, WebKit: connectWebKit };

/** Opens `url` in one of BROWSERS until the test ends. Elements are named by XPath, and awaited. */
export async function drive(t, browser, url) {
  const send = await BROWSERS[browser](t);
  const find = async (value) =>
    (await retry(() => send("find", { using: "xpath", value })))[ELEMENT];
  const run = (code, ...args) => send("run", { script: `return (${code})(...arguments)`, args });
  await send("resize", { width: 1360, height: 850 });
  await send("open", { url });
  return {
    find,
    run,
    back: () => send("back"),
    click: async (path) => send("click", { id: await find(path) }),
    type: async (path, text) => send("type", { id: await find(path), text }),
    until: (code, ...args) =>
      retry(async () => (await run(code, ...args)) || Promise.reject(new Error(`never: ${code}`))),
  };
}
