// The types of the <inquest-report> element that inquest-element.js defines.
import type { Format, InquestError, View } from "./inquest.mjs";

export interface InquestReportEventMap extends Omit<HTMLElementEventMap, "load" | "error"> {
  /** The report is on the page. */
  load: Event;
  /** The report could not be shown. */
  error: CustomEvent<InquestError>;
}

/** Each property mirrors the attribute of its name, and is empty when that is absent. */
export interface InquestReportElement extends HTMLElement {
  /** The file's URL. Several go on separate lines. */
  src: string;
  /** In place of `src`, the files of a comparison. */
  base: string;
  candidate: string;
  /** In place of `src`, the files of a calibration. */
  real: string;
  sim: string;
  /** A sidecar's URL. */
  meta: string;
  /** The SHA-256 of each file, in the order above, with white space between them. */
  sha256: string;
  /** The id of the one section to show. */
  section: string;
  /** Empty: follow the reader's system. */
  theme: "light" | "dark" | "";
  /** As the command line's flags. One that may repeat has a value on each line. */
  slo: string;
  sloTarget: string;
  failOn: string;
  unit: string;
  column: string;
  groupBy: string;
  /** The open report in any format. Rejects before the load event. */
  render(format: Format, view?: View): Promise<Uint8Array>;

  addEventListener<Type extends keyof InquestReportEventMap>(
    type: Type,
    listener: (this: InquestReportElement, event: InquestReportEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "inquest-report": InquestReportElement;
  }
}
