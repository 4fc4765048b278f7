// Runs the given cmocka programs and node:test files, and adds up their results.
import { spawn } from "node:child_process";
import os from "node:os";

const MAX_WORKERS = 8;
const TIME_LIMIT_MS = 20 * 60 * 1000;

function execute(command, args, env = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: TIME_LIMIT_MS,
    });
    const chunks = [];
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stderr.on("data", (chunk) => chunks.push(chunk));
    child.on("error", reject);
    child.on("close", (status) => resolve({ status, output: `${Buffer.concat(chunks)}` }));
  });
}

const linesMatching = (output, pattern) => output.split("\n").filter((line) => pattern.test(line));

async function runCmocka(program) {
  const { status, output } = await execute(program, [], { CMOCKA_MESSAGE_OUTPUT: "TAP" });
  const skips = linesMatching(output, /^(not )?ok \d+ .*# SKIP/);
  const count = (pattern) =>
    linesMatching(output, pattern).filter((line) => !skips.includes(line)).length;
  const counts = {
    passed: count(/^ok \d+ /),
    failed: count(/^not ok \d+ /),
    skipped: skips.length,
  };
  return { status, output, skips, counts };
}

async function runNode(file) {
  const { status, output } = await execute(process.execPath, ["--test-reporter=tap", file]);
  const total = (name) => Number(output.match(new RegExp(`^# ${name} (\\d+)$`, "m"))?.[1] ?? 0);
  const skips = linesMatching(output, /^\s*ok \d+ .*# SKIP/);
  const failed = total("fail") + total("cancelled");
  return {
    status,
    output,
    skips,
    counts: { passed: total("pass"), failed, skipped: skips.length },
  };
}

async function runFile(file) {
  const began = performance.now();
  const { status, output, skips, counts } = await (file.endsWith(".mjs") ? runNode : runCmocka)(
    file,
  );
  // A crash, a leak found at exit and a file without tests are failures too.
  if (counts.failed === 0 && (status !== 0 || counts.passed + counts.skipped === 0)) {
    counts.failed = 1;
  }
  if (counts.failed > 0) {
    console.log(output);
  }
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  const verdict = counts.failed > 0 ? "FAIL" : "ok  ";
  console.log(`${verdict} ${file} (${counts.passed} passed, ${seconds} s)`);
  for (const line of skips) {
    console.log(`     skipped: ${line.replace(/^\s*(not )?ok \d+ (- )?/, "")}`);
  }
  return counts;
}

const queue = process.argv.slice(2);
const totals = { passed: 0, failed: 0, skipped: 0 };

async function work() {
  while (queue.length > 0) {
    const counts = await runFile(queue.shift());
    for (const name of Object.keys(totals)) {
      totals[name] += counts[name];
    }
  }
}

// One more than there are cores, since a test in a browser spends much of its time waiting.
const workers = Math.min(os.availableParallelism() + 1, MAX_WORKERS);
await Promise.all(Array.from({ length: workers }, work));
if (totals.skipped > 0) {
  console.log(`${totals.skipped} skipped`);
}
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
