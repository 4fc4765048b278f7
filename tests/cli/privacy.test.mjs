// What is withheld and what is not, cleaned copies, and the list of both.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";

import {
  example,
  listFiles,
  needsShared,
  readJson,
  readText,
  shared,
  tempFile,
  tempFolder,
} from "../support/files.mjs";
import { attachmentsOf, pdfOf } from "../support/pdf.mjs";
import { assertVerifies, publish, SECRET, textUnder, valuesOf } from "../support/privacy.mjs";
import { inquest, inquestJson, inquestOk, program } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const RUN = readJson(example("harnesses", "vllm", "concurrency-01.json"));
const CONSOLE = `============ Serving Benchmark Result ============
Successful requests:                     8
Benchmark duration (s):                  4.00
Request throughput (req/s):              2.00
Mean TTFT (ms):                          51.20
==================================================
`;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const runWith = (extra) => JSON.stringify({ ...RUN, ...extra }, null, 1);
const runFile = (extra) => tempFile("run.json", runWith(extra));
const listOf = (...args) =>
  JSON.parse(inquestOk(["report", ...args, "--format", "privacy-json"]).stdout);

/** Each holds "hunter2", which looks like no key, or words of a prompt. */
const LEAKS = {
  "a header in a command": { command: "curl -H 'Authorization: Basic hunter2' http://h/v1" },
  "a prompt in a command": { command: 'bench --model m --prompt "say hunter2" --zeal hunter2' },
  "a command as a list": { argv: ["bench", "--api-key", "hunter2", "-u", "bob:hunter2"] },
  variables: { env: { DATABRICKS_TOKEN: "hunter2", GROQ_KEY: "hunter2", X: "hunter2" } },
  "variables as a list": { env: ["A=hunter2", { name: "B", value: "hunter2" }] },
  "named pairs": {
    extra: [
      { name: "password", value: "hunter2" },
      { name: "b", value: "c" },
    ],
  },
  prompts: { system_message: "hunter2", prompt_template: "{q} hunter2" },
  "a label that tells nothing apart": { codename: "hunter2" },
  "a list of phrases": { openers: ["hello hunter2", "good day"] },
  "a signed address as the model": { model_id: "https://h.test/m/hunter2?sig=hunter2" },
  "an address in a title": { title: "On https://bob:hunter2@h.test/hunter2" },
  "a key in a caveat": { caveat: "Ran with --api-key hunter2 throughout." },
  "a prompt as a key": { scores: { "What did hunter2 say to you?": 1 } },
  "token ids": { prompt_token_ids: [7654321, 2] },
  "a number as a password": { password: 7654321 },
};

const FILES = {
  ...Object.fromEntries(
    Object.entries(LEAKS).map(([name, extra]) => [name, ["run.json", runWith(extra)]]),
  ),
  "a repeated key": ["run.json", runWith({}).replace("{", '{"date": {"a": "hunter2"},')],
  "a line that is cut off": ["runs.jsonl", `${JSON.stringify(RUN)}\n{"prompt": "hunter2`],
  "UTF-16": ["run.json", Buffer.from(`\ufeff${runWith({ prompt: "hunter2" })}`, "utf16le")],
  "what follows gzip": [
    "run.json.gz",
    Buffer.concat([zlib.gzipSync(runWith({})), Buffer.from("\0\x01hunter2")]),
  ],
  "cells of several lines": [
    "t.csv",
    'ttft_ms,prompt,note\n1,"say\nhunter2",\n2,"a ""b""",cold\n3,x,\n4,"hunter2',
  ],
  "a sheet of pairs": ["t.csv", "Metric,Value\nMean TTFT (ms),5\nAPI key,hunter2\nModel,m\n"],
  "the lines above a header": ["t.csv", `# Run 4\n# password: hunter2\n${requestTable(5)}`],
  "a log": [
    "run.log",
    `$ HF_TOKEN=hunter2 vllm bench serve --model m --api-key hunter2\nINFO got hunter2\n${CONSOLE}`,
  ],
  "a log within JSON": [
    "run.json",
    JSON.stringify({ stdout: `reply: hunter2\n${CONSOLE}`, other: "hunter2" }),
  ],
};

for (const [what, [name, content]] of Object.entries(FILES)) {
  test(`${what}: nothing leaks, and the cleaned copy reads like the original`, () => {
    const file = tempFile(name, content);
    const { text, json, pdf } = publish([file]);
    assert.doesNotMatch(text, /hunter2|\b7654321\b/);
    assertVerifies(pdf);
    assertVerifies(pdf, file);

    const attachments = attachmentsOf(pdf);
    const [entry] = JSON.parse(attachments.get("inquest-manifest.json")).files;
    const copy = attachments.get(entry.attachment);
    assert.equal(entry.sha256, sha256(content));
    assert.equal(entry.cleaned.sha256, sha256(copy));
    assert.deepEqual(entry.cleaned.withheld, json.sources[0].private);
    const again = inquestJson(["report", tempFile(entry.attachment, copy)]);
    assert.ok(json.values.length > 0);
    assert.deepEqual(valuesOf(again), valuesOf(json));
  });
}

test("the shared cases leak nothing, alone or as a site", needsShared, () => {
  const folder = shared("cases", "private");
  for (const name of listFiles(folder)) {
    assert.ok(!publish([path.join(folder, name)]).text.includes(SECRET), name);
  }
  const site = path.join(tempFolder(), "site");
  const { stderr } = inquestOk(["site", folder, "-o", site]);
  assert.ok(!(stderr + textUnder(site)).includes(SECRET));

  const audio = shared("cases", "reported", "audio-under-unknown-key.json");
  const { text, pdf } = publish([audio]);
  assert.ok(!text.includes(/base64,(.{40})/.exec(readText(audio))[1]));
  assertVerifies(pdf);
});

test("a caveat is never taken for private text", () => {
  const caveats = {
    fp8_text: "Sampled at 1.",
    prompt: "Prompts repeat.",
    auth: "No key was sent.",
  };
  const extra = { caveats, output_note: "Time to first token: 1234.56ms is cold." };
  const texts = inquestJson(["report", runFile(extra)]).caveats.map(({ text }) => text);
  for (const caveat of [...Object.values(caveats), extra.output_note]) {
    assert.ok(texts.includes(caveat), caveat);
  }
});

test("an error gives its status code and class, and --show gives its text", () => {
  const errors = ["Error code: 429 - slow down, Ada", "Read timed out on Ada", "Ada broke it"];
  const table = tempFile("t.csv", `ttft_ms,error\n1,\n${errors.map((e) => `,"${e}"\n`).join("")}`);
  const reasons = (...flags) =>
    inquestJson(["report", table, ...flags]).values.flatMap(
      ({ id }) => /reason=(.*)/.exec(id)?.[1] ?? [],
    );
  assert.deepEqual(reasons().sort(), ["HTTP-429--rate-limit", "other-error", "timeout"]);
  assert.ok(reasons("--show", "error").includes("Ada-broke-it"));
});

test("runs that differ in a withheld setting stay apart, and so do their cleaned copies", () => {
  const rerun = (extra) =>
    runWith({ ...extra, duration: RUN.duration * 1.01, date: "20260303-101500" });
  const pools = (folder) => inquestJson(["report", folder]).setups.length === 1;
  const pair = (first, second) =>
    tempFolder({ "run-1.json": runWith(first), "run-2.json": rerun(second) });
  assert.ok(pools(pair({ system_message: "Be brief." }, { system_message: "Be brief." })));
  assert.ok(pools(pair({ api_key: "aaaa" }, { api_key: "bbbbbb" })));
  for (const [first, second] of [
    [{ system_message: "Be brief." }, { system_message: "Be frank." }],
    [{ recipe: "It was set up so." }, { recipe: "It was set up ok." }],
    [{ env: { VLLM_USE_V1: "0" } }, { env: { VLLM_USE_V1: "1" } }],
  ]) {
    const folder = pair(first, second);
    assert.ok(!pools(folder), JSON.stringify(first));
    const copies = [...attachmentsOf(pdfOf(folder))]
      .filter(([name]) => name.includes(".cleaned."))
      .map(([name, bytes]) => [name.replace(".cleaned", ""), bytes]);
    assert.equal(copies.length, 2);
    assert.deepEqual(
      valuesOf(inquestJson(["report", tempFolder(Object.fromEntries(copies))])),
      valuesOf(inquestJson(["report", folder])),
    );
  }
});

test("a label goes out once another file's differs from it", () => {
  const files = ["red", "red", "blue"].map((flavour, i) => [
    `${i}.json`,
    runWith({ flavour, duration: RUN.duration + i }),
  ]);
  const folder = tempFolder(Object.fromEntries(files));
  const { shown, withheld } = listOf(folder);
  assert.deepEqual(shown.find(({ place }) => place === "/flavour").texts, ["red", "blue"]);
  assert.ok(!withheld.some(({ place }) => place === "/flavour"));
  assertVerifies(pdfOf(folder));
});

test("a side file is screened like any source", () => {
  const side = JSON.stringify({ gpu: "H100", hf_token: "hunter2", launch: "echo hunter2 to me." });
  const { text, json, pdf } = publish([
    tempFolder({ "run.json": runWith({}), "config.json": side }),
  ]);
  assert.deepEqual(json.sources.find(({ name }) => name === "config.json").private, [
    "/hf_token",
    "/launch",
  ]);
  assert.ok(text.includes("H100") && !text.includes("hunter2"));
  assertVerifies(pdf);
});

test("the list names each place with its length, and --show releases all but credentials", () => {
  const rows = [{ said: "It rains today." }, { said: "It snows today." }];
  const file = tempFile(
    "x.json",
    JSON.stringify({ title: "Pier", rows, api_key: "hunter2", p50_ms: 1 }),
  );
  const { shown, withheld, files } = listOf(file);
  assert.deepEqual(
    shown.map(({ place, texts }) => [place, texts]),
    [["/title", ["Pier"]]],
  );
  assert.deepEqual(
    withheld.map(({ place, count, characters, releasable }) => [
      place,
      count,
      characters,
      releasable,
    ]),
    [
      ["/rows/*/said", 2, 30, true],
      ["/api_key", 1, 7, false],
    ],
  );
  assert.deepEqual(files, [{ name: "x.json", role: "input", attached: "cleaned" }]);
  assert.match(inquestOk(["report", file, "--format", "privacy"]).stdout, /\/rows\/\*\/said.* 30 /);

  const found = (place) => {
    const { text, pdf } = publish([file, "--show", place]);
    assertVerifies(pdf);
    return ["rains", "snows", "hunter2"].filter((word) => new RegExp(`\\b${word}\\b`).test(text));
  };
  assert.deepEqual(found("/rows/1/said"), ["snows"]);
  assert.deepEqual(found("/rows"), ["rains", "snows"]);
  assert.deepEqual(found("/*"), ["rains", "snows"]);
  assert.match(inquestOk(["report", file, "--show", "/nowhere"]).stderr, /--show '\/nowhere'/);
});

test("names of files, notes and write-ups lose their credentials", () => {
  const post = tempFile("post.md", "Run `bench --api-key hunter2`; see https://h.test/a?v=3.\n");
  const data = tempFile(`run.json?sig=${SECRET}`, runWith({}));
  for (const flag of ["--notes", "--write-up"]) {
    const { text, pdf } = publish([data, flag, post]);
    assert.ok(!text.includes("hunter2") && !text.includes(SECRET) && text.includes("a?v=3"));
    assertVerifies(pdf);
    assertVerifies(pdf, post, data);
    const whole = pdfOf(data, flag, post, "--attach");
    assert.deepEqual(attachmentsOf(whole).get("post.md"), fs.readFileSync(post));
    assertVerifies(whole);
  }
});

test("a bad cell's place is that in the original, though cells before it are withheld", () => {
  const { stderr } = inquest(["report", tempFile("t.csv", "prompt,ttft_ms\nhi there,1\nyo,1x\n")]);
  assert.match(stderr, /t\.csv:3:4\b|line 3, column 4\b/);
});

test("control and direction characters are spelt out in CSV, comments and messages", () => {
  const file = runFile({ caveat: "a\u001b[2Jb\u202ec\u009bd" });
  for (const format of ["csv", "comment"]) {
    const { stdout } = inquestOk(["report", file, "--format", format]);
    assert.ok(!["\u001b", "\u202e", "\u009b"].some((character) => stdout.includes(character)));
    assert.match(stdout, /b<U\+202E>c/);
  }
  assert.match(inquest(["report", "a\u001bb\u202e.json"]).stderr, /a<U\+001B>b<U\+202E>\.json/);
});

test("a second site into one folder waits for the first", async () => {
  const site = tempFolder();
  const holder = spawn("flock", [site, "sh", "-c", "echo held; cat"]);
  await once(holder.stdout, "data");
  const waiting = spawn(program, ["site", tempFolder({ "a.csv": requestTable(5) }), "-o", site]);
  const [message] = await once(waiting.stderr, "data");
  const written = listFiles(site);
  holder.stdin.end();
  assert.deepEqual(await once(waiting, "exit"), [0, null]);
  assert.ok(`${message}`.includes(site));
  assert.deepEqual(written, []);
  assert.ok(listFiles(site).includes("index.html"));
});
