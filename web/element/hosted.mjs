// The entry of inquest-element.js, for a <script>.
import { configure } from "../engine/binary.mjs";
import { besideScript } from "../host/origin.mjs";
import { defineElement } from "./element.mjs";

// Only a script may name the engine, since its output becomes markup: those who may merely write
// elements in a wiki must not.
if (globalThis.document) {
  configure({ engineUrl: document.currentScript?.dataset.engineUrl });
  defineElement(besideScript());
}
