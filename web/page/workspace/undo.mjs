// The workspace, with the steps that led to it and those that were undone.
import { EMPTY } from "./state.mjs";
/** @import { Workspace } from "./state.mjs" */

/** @typedef {{ label: string, workspace: Workspace }} Step */

const MAX_STEPS = 100;

export class Timeline {
  workspace = EMPTY;
  /** @type {Step[]} Each with the workspace before it. */
  #done = [];
  /** @type {Step[]} Each with the workspace after it. */
  #undone = [];

  get undoLabel() {
    return this.#done.at(-1)?.label;
  }

  get redoLabel() {
    return this.#undone.at(-1)?.label;
  }

  /**
   * @param {string} label says what was done, such as "remove run.csv"
   * @param {Workspace} workspace
   * @param {{ continues?: boolean }} [manner] a slider's moves are one step
   */
  step(label, workspace, { continues } = {}) {
    if (!continues || this.undoLabel !== label) {
      this.#done = [...this.#done, this.#stepHere(label)].slice(-MAX_STEPS);
    }
    this.#undone = [];
    this.workspace = workspace;
  }

  undo() {
    this.#move(this.#done, this.#undone);
  }

  redo() {
    this.#move(this.#undone, this.#done);
  }

  /** Lets go of every earlier workspace, and so of its files. */
  forget() {
    this.#done = [];
    this.#undone = [];
  }

  /**
   * A draft that came back would stand in its field without being in the report.
   * @param {string} label
   */
  #stepHere(label) {
    return { label, workspace: { ...this.workspace, drafts: {} } };
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #move(from, to) {
    const step = from.pop();
    if (step) {
      to.push(this.#stepHere(step.label));
      this.workspace = step.workspace;
    }
  }
}
