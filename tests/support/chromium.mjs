// Starts the system's Chromium under playwright-core.
import { chromium } from "playwright-core";

import { which } from "./run.mjs";

export function chromiumPath() {
  const found = process.env.CHROMIUM ?? which("chromium");
  if (!found) {
    throw new Error("Chromium was not found: put it on PATH, or name it in CHROMIUM.");
  }
  return found;
}

/** The caller closes the browser. */
export function launchChromium(options = {}) {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: ["--disable-gpu", "--disable-quic"],
    // Under an ASCII locale, Chromium cannot open a file whose name is not ASCII.
    env: { ...process.env, LC_ALL: "C.UTF-8" },
    ...options,
  });
}
