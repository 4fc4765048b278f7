// A field for a number above zero, which takes effect while it is typed.
import { html } from "lit-html";

import { setDraft } from "../../workspace/edits.mjs";
import { typing } from "../field.mjs";
import { controlOf } from "../parts.mjs";
/** @import { App } from "../../app.mjs" */
/** @import { Binding } from "../field.mjs" */

export const DECIMAL = /^(?=.*[1-9])\d*\.?\d+$/;
export const WHOLE = /^[1-9]\d*$/;

/**
 * Half a number, such as "0.", waits. Whatever stands there when the field is left goes to the
 * core, which says what is wrong with it.
 * @param {App} app
 * @param {Binding} binding
 * @param {RegExp} [complete]
 */
export function numberField(app, binding, complete = DECIMAL) {
  const { shown, type, leave } = typing(app, binding);
  const follow = (/** @type {Event} */ event) => {
    const { value } = controlOf(event);
    if (complete.test(value)) {
      const written = binding.write(setDraft(app.workspace, binding.name, undefined), value);
      app.change(`change ${binding.label}`, written, { continues: true });
    } else {
      type(event);
    }
  };
  return html`<input
    class="number"
    inputmode="decimal"
    aria-label=${binding.label}
    .value=${shown}
    @input=${follow}
    @change=${leave}
    @blur=${leave}
  />`;
}
