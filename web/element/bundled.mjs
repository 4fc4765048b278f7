// The entry of the npm package's "inquest/element".
import worker from "built:worker-source";

import { bundledBinary } from "../engine/bundled.mjs";
import { scriptUrl } from "../host/origin.mjs";
import { defineElement } from "./element.mjs";

if (globalThis.customElements) {
  defineElement({ binary: bundledBinary, workerUrl: () => scriptUrl(worker) });
}
