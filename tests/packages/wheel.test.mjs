// The wheel, installed by Debian's pip in a fresh virtual environment, and the recipes that use it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { hostPage, startBrowser, startServer } from "../support/browser.mjs";
import { archive } from "../support/dist.mjs";
import { example, listFiles, readText, root, tempFolder } from "../support/files.mjs";
import { recipes } from "../support/recipes.mjs";
import { inquest, inquestJson, inquestOk, python, run, runOk } from "../support/run.mjs";
import { assertSameBytes } from "../support/web.mjs";

const TABLE = example("requests.csv");
const wheel = archive(".whl");
const home = tempFolder();
const venv = path.join(home, "with space");
const env = { PATH: `${venv}/bin:/usr/bin:/bin`, PIP_NO_INDEX: "1", PYTHONPATH: undefined };

fs.cpSync(wheel, path.join(home, "build/dist", path.basename(wheel)));
runOk("/usr/bin/python3", ["-m", "venv", venv]);
const installing = runOk("sh", ["-ec", recipes("docs/python.md", "Python and Jupyter", "sh")[0]], {
  cwd: home,
  env,
});

/** Runs code in the environment, without activating it, and returns what it leaves in `result`. */
function inPython(code, cwd = tempFolder()) {
  const script = `import inquest, json\n${code}\nprint("\\n" + json.dumps(result))`;
  const { stdout } = runOk(path.join(venv, "bin/python"), ["-c", script], { cwd });
  return JSON.parse(stdout.trimEnd().split("\n").at(-1));
}

const quote = JSON.stringify;

test("it gives the program, on the path and as a module", () => {
  const version = inquestOk(["--version"]).stdout;
  assert.ok(installing.stdout.endsWith(version));
  assert.equal(runOk("python", ["-m", "inquest", "--version"], { env }).stdout, version);
  assert.equal(`inquest ${inPython("result = inquest.__version__")}\n`, version);
  assert.ok(listFiles(path.join(venv, "lib")).some((name) => name.endsWith("NOTICES.txt")));
});

test("it finds its program after pip install --target", () => {
  const cwd = tempFolder();
  runOk("pip", ["install", "--target", cwd, wheel], { env });
  const { stdout } = runOk("/usr/bin/python3", ["-c", "import inquest; print(inquest.program())"], {
    cwd,
  });
  assert.equal(stdout.trim(), path.join(cwd, "bin/inquest"));
});

test("the manual's example runs", () => {
  const cwd = tempFolder();
  fs.symlinkSync(example(), path.join(cwd, "examples"));
  const [code] = recipes("docs/python.md", "Python and Jupyter", "python");
  const [data, passed] = inPython(`${code}\nresult = [report, change.passed]`, cwd);
  const args = ["report", TABLE, "--slo=ttft_ms<=500", "--slo-target=0.95"];
  assert.deepEqual([data, passed], [inquestJson(args), true]);
  for (const format of ["pdf", "html"]) {
    const saved = fs.readFileSync(path.join(cwd, `report.${format}`));
    assertSameBytes(saved, inquestOk([...args, "--format", format]).bytes, format);
  }
});

test("options of each kind reach the program, and so do awkward names", () => {
  const cwd = tempFolder({ "-run [1] é.csv": "first,ttft_ms_unused\n0.1,1\n0.3,2\n" });
  const data = inPython(
    `import datetime, pathlib
result = inquest.report(pathlib.Path(".").glob("*.csv"), column={"ttft": "first"}, unit=["s"],
    meta=pathlib.Path(${quote(example("meta.json"))}), date=datetime.date(2026, 3, 4),
    title="--help", pool=True, skip_unreadable=False, attach=False, author=None)`,
    cwd,
  );
  const flags = ["--column=ttft=first", "--unit=s", "--meta", example("meta.json")];
  flags.push("--date=2026-03-04", "--title=--help", "--pool", "--no-attach");
  assert.deepEqual(data, inquestJson(["report", ...flags, "./-run [1] é.csv"], { cwd }));
  assert.equal(data.values.find((v) => v.metric === "ttft" && v.stat === "mean").value, 200);
});

test("a failed gate is a result, and each function runs its command", () => {
  const result = inPython(
    `worse = inquest.compare("compare/candidate*", "compare/base*", fail_on="ttft:p95:5%")
wrong = inquest.check("planted-error.json")
simulated = inquest.calibrate("calibrate/trial-*", "calibrate/sim.csv")
result = [[r["task"], r.passed] for r in (worse, wrong, simulated)]`,
    example(),
  );
  assert.deepEqual(result, [
    ["compare", false],
    ["report", false],
    ["calibrate", true],
  ]);
});

test("refusals raise, and no output is made from files that have changed", () => {
  const cwd = tempFolder({ "cut.json": '{"a": ]', "a.csv": readText(TABLE), "out/.keep": "" });
  const messages = inPython(
    `import os, pathlib
def refusal(action):
    try:
        action()
    except inquest.InquestError as error:
        return str(error)
result = [refusal(lambda: inquest.report("cut.json")), refusal(lambda: inquest.report("no*.csv")),
          refusal(lambda: inquest.report("a.csv", colour="red"))]
made = inquest.report("a.csv")
os.chdir("out")
made.save("kept.csv")
pathlib.Path("../a.csv").write_text("ttft_ms\\n1\\n2\\n")
result.append(refusal(lambda: made.save("stale.csv")))`,
    cwd,
  );
  [/^cut\.json:1:/, /no\*\.csv/, /--colour/, /have changed/].forEach((cause, index) =>
    assert.match(messages[index], cause),
  );
  assert.deepEqual(listFiles(path.join(cwd, "out")), [".keep", "kept.csv"]);
});

test("its types accept a sound program, and reject mistakes", () => {
  const cwd = tempFolder({
    "use.py": `import pathlib, inquest
report: inquest.Report = inquest.report([pathlib.Path("a")], slo=["x"], unit={"a": "ms"}, pool=True)
pdf: bytes = report.render("pdf")
inquest.report(1)  # type: ignore[arg-type]
`,
  });
  const flags = ["--strict", "--python-executable", path.join(venv, "bin/python")];
  runOk("/usr/bin/python3", ["-m", "mypy", ...flags, "use.py"], { cwd });
});

test("IPython shows the report, and its links stay inside it", async (t) => {
  const title = '"><b id=planted>';
  const shown = inPython(`import sys
sys.path.append("/usr/lib/python3/dist-packages")
from IPython.core.formatters import DisplayFormatter
result = DisplayFormatter().format(inquest.report(${quote(TABLE)}, title=${quote(title)}))[0]`);
  assert.ok(shown["text/plain"].length < 100);

  const { openPage, close } = await startBrowser();
  const server = await startServer({ files: { "notebook.html": hostPage(shown["text/html"]) } });
  const page = await openPage(t, `${server.url}notebook.html`);
  t.after(close);
  const frame = page.frameLocator("iframe");
  assert.equal(await frame.locator("h1").innerText(), title);
  assert.equal(await page.locator("#planted").count(), 0);
  await frame.locator(".contents a").last().click();
  await frame.locator(":target").waitFor();
  assert.equal(server.requests.filter((line) => line.endsWith("notebook.html")).length, 1);
});

test("the workflow of docs/ci.md gates a pull request, and posts the comment", () => {
  const toJson =
    "import json, sys, yaml; json.dump(yaml.safe_load(json.load(sys.stdin)), sys.stdout)";
  const [workflow] = recipes("docs/ci.md", "Gating a pull request", "yaml");
  const steps = python(["-c", toJson], workflow).jobs.gate.steps.filter((step) => step.run);
  const cwd = tempFolder({
    benchmark: `#!/bin/sh\nrm -rf "$2" && mkdir -p "$2" && cp "$RUNS/$1"* "$2"\n`,
    "bin/gh": `#!/bin/sh\n[ "$1 $2 $3 $4" = "pr comment 7 --body-file" ] && cp "$5" posted.md\n`,
  });
  ["benchmark", "bin/gh"].forEach((name) => fs.chmodSync(path.join(cwd, name), 0o755));
  fs.cpSync(wheel, path.join(cwd, "wheels", path.basename(wheel)));
  const posted = path.join(cwd, "posted.md");

  /** As GitHub does: after a failure, only the steps with a condition run. */
  function runJob(chosen, BASE, HEAD) {
    const RUNS = path.join(root, "examples/compare");
    const given = { BASE, HEAD, RUNS, PULL_REQUEST: "7", GITHUB_STEP_SUMMARY: "summary.md" };
    const options = { cwd, env: { ...given, PATH: `${cwd}/bin:/usr/bin:/bin` } };
    let status = 0;
    fs.rmSync(posted, { force: true });
    for (const step of chosen) {
      if (status === 0 || step.if) {
        const ended = run("bash", ["-ec", step.run], options).status;
        status ||= ended;
      }
    }
    return status;
  }
  const sides = ["--base", "results/base", "--candidate", "results/candidate"];
  const gates = ["--fail-on=ttft:p95:5%", "--fail-on=output_throughput:5%"];
  const comment = () =>
    inquest(["compare", ...sides, ...gates, "--format=comment"], { cwd }).stdout;

  assert.equal(runJob(steps, "base", "candidate"), 0);
  assert.equal(readText(posted), comment());
  assert.equal(runJob(steps.slice(1), "candidate", "base"), 1);
  assert.equal(readText(posted), comment());
  assert.equal(runJob(steps.slice(1), "base", "README"), 2);
  assert.ok(!fs.existsSync(posted));
});
