// Runs make from a test.
import { root } from "./files.mjs";
import { runOk } from "./run.mjs";

/** Runs in the checkout unless `cwd` is given, and apart from any make that started the tests. */
export function make(args, { cwd = root, env } = {}) {
  const folder = cwd === root && process.env.INQUEST_BUILD;
  return runOk("make", [...args, ...(folder ? [`BUILD=${folder}`] : [])], {
    cwd,
    env: { MAKEFLAGS: undefined, MAKELEVEL: undefined, ...env },
  });
}
