// Runs make from a test, apart from any make that started the tests.
import { built, root } from "./files.mjs";
import { runOk } from "./run.mjs";

const env = { MAKEFLAGS: undefined, MAKELEVEL: undefined };

/** In the checkout. Test files run side by side, so they take turns. */
export function make(args) {
  const folder = process.env.INQUEST_BUILD ? [`BUILD=${process.env.INQUEST_BUILD}`] : [];
  return runOk("flock", [built(), "make", ...args, ...folder], { cwd: root, env });
}

/** In another copy of the sources, as quickly as may be. */
export function makeElsewhere(cwd, args, settings = {}) {
  const unset = { BUILD: undefined, DEPS_DIR: undefined, CC: undefined };
  return runOk("make", ["-j2", "OPT=-O0", ...args], {
    cwd,
    env: { ...env, ...unset, ...settings },
  });
}
