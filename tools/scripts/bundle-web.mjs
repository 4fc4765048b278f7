// Bundles web/ round the compiled engine: as files to host, or with --modules as the modules of the
// npm package, which hold the engine themselves.
// Usage: node tools/scripts/bundle-web.mjs ENGINE_FOLDER EXAMPLE_FILE OUTPUT_FOLDER [--modules]
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const [engineFolder, exampleFile, outputFolder, mode] = process.argv.slice(2);

const TARGETS = ["chrome123", "firefox121", "safari17.5", "node18"];
const COPIED = ["inquest.d.mts", "inquest-element.d.ts", "page/index.html", "page/icon.svg"];

/** @param {string} file */
const readText = (file) => fs.readFileSync(file, "utf8");

const binary = fs.readFileSync(path.join(engineFolder, "inquest.wasm"));
const packedBinary = gzipSync(binary, { level: 9 }).toString("base64");

/**
 * Supplies the modules that web/built.d.ts declares.
 * @type {import("esbuild").Plugin}
 */
const builtModules = {
  name: "built",
  setup(bundler) {
    /** @type {Record<string, () => Promise<import("esbuild").OnLoadResult>>} */
    const modules = {
      "built:glue": async () => ({ contents: readText(path.join(engineFolder, "inquest.js")) }),
      "built:element-style": async () => ({
        contents: await bundle("element/element.css"),
        loader: "text",
      }),
      "built:packed-binary": async () => ({ contents: packedBinary, loader: "text" }),
      "built:worker-source": async () => ({
        contents: await bundle("host/worker.mjs"),
        loader: "text",
      }),
      "built:example": async () => ({
        contents: JSON.stringify({ name: path.basename(exampleFile), text: readText(exampleFile) }),
        loader: "json",
      }),
    };
    bundler.onResolve({ filter: /^built:/ }, (module) => ({
      path: module.path,
      namespace: "built",
    }));
    bundler.onLoad({ filter: /./, namespace: "built" }, (module) => modules[module.path]());
  },
};

const COMMON = { bundle: true, minify: true, target: TARGETS, plugins: [builtModules] };

/**
 * Classic scripts by default: unlike modules, they run from disk and in sandboxed frames.
 * @param {string} entry
 * @param {import("esbuild").Format} [format]
 */
async function bundle(entry, format = "iife") {
  const entryPoints = [path.join("web", entry)];
  const { outputFiles } = await build({ ...COMMON, entryPoints, format, write: false });
  return outputFiles[0].text;
}

/**
 * @param {string} source
 * @param {string} [attributes]
 */
function inlineScript(source, attributes = "") {
  // HTML gives these a meaning inside a script. They can occur only in its strings and patterns.
  return `<script${attributes}>${source.replace(/<(?=!--|\/?script)/gi, "\\x3c")}</script>`;
}

/**
 * web/host/origin.mjs finds the engine's files by their names.
 * @param {Record<string, string>} files
 */
function singleFileViewer(files) {
  const scripts = [
    inlineScript(packedBinary, ' type="text/plain" id="inquest.wasm"'),
    inlineScript(files["inquest-worker.js"], ' type="text/plain" id="inquest-worker.js"'),
    inlineScript(files["viewer.js"]),
  ];
  return files["index.html"]
    .replace('"icon.svg"', `"data:image/svg+xml,${encodeURIComponent(files["icon.svg"])}"`)
    .replace(/<link rel="stylesheet".*>/, () => `<style>${files["viewer.css"]}</style>`)
    .replace('<script src="viewer.js"></script>', () => scripts.join("\n"));
}

async function writeHosted() {
  const worker = await bundle("host/worker.mjs");
  const packed = JSON.stringify({ binary: packedBinary, worker });
  const files = {
    ...Object.fromEntries(COPIED.map((file) => [path.basename(file), readText(`web/${file}`)])),
    "inquest.mjs": await bundle("api/hosted.mjs", "esm"),
    "inquest-element.js": await bundle("element/hosted.mjs"),
    "inquest-engine.js": `document.currentScript.packed = ${packed};\n`,
    "inquest-worker.js": worker,
    "viewer.js": await bundle("page/main.mjs"),
    "viewer.css": await bundle("page/viewer.css"),
  };
  fs.mkdirSync(outputFolder, { recursive: true });
  for (const [name, content] of Object.entries({ ...files, "inquest.wasm": binary })) {
    fs.writeFileSync(path.join(outputFolder, name), content);
  }
  fs.writeFileSync(path.join(outputFolder, "inquest-viewer.html"), singleFileViewer(files));
}

/** The two entries share their chunks, and so one `configure` and one `InquestError`. */
function writeModules() {
  return build({
    ...COMMON,
    entryPoints: { index: "web/api/bundled.mjs", element: "web/element/bundled.mjs" },
    format: "esm",
    splitting: true,
    outdir: outputFolder,
  });
}

await (mode === "--modules" ? writeModules() : writeHosted());
