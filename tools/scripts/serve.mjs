// Serves a folder on localhost. Usage: node tools/scripts/serve.mjs FOLDER PORT
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".pdf": "application/pdf",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {string} name */
export const contentType = (name) =>
  CONTENT_TYPES[path.extname(name)] ?? "application/octet-stream";

/**
 * Answers with the file at `urlPath` inside `folder`. Headers that are already set are kept.
 * @param {http.ServerResponse} response
 * @param {string} folder
 * @param {string} urlPath
 */
export async function sendFile(response, folder, urlPath) {
  try {
    const name = decodeURIComponent(urlPath).replace(/(^|\/)$/, "/index.html");
    // Joining to the root first removes every ".." that would leave the folder.
    const content = await fs.readFile(path.join(folder, path.join("/", name)));
    response.setHeader("Content-Type", response.getHeader("Content-Type") ?? contentType(name));
    response.end(content);
  } catch {
    response.writeHead(404).end("Not found\n");
  }
}

function main() {
  const [folder, port] = process.argv.slice(2);
  const server = http.createServer((request, response) => {
    response.setHeader("Cache-Control", "no-cache");
    sendFile(response, folder, (request.url ?? "/").split("?")[0]);
  });
  server.on("error", (error) => {
    console.error(`Cannot serve on port ${port}: ${error.message}. Try: make serve PORT=8001`);
    process.exitCode = 1;
  });
  server.listen(Number(port), "127.0.0.1", () => {
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`The viewer is at http://localhost:${address.port}/ (Ctrl-C stops it).`);
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  main();
}
