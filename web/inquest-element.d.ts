// The types of the <inquest-report> element that inquest-element.js defines.
import type { Bytes, Format, InquestError, Options, View } from "./inquest.mjs";

export interface InquestReportEventMap extends Omit<HTMLElementEventMap, "load" | "error"> {
  /** The report is on the page. */
  load: Event;
  /** The report could not be shown. */
  error: CustomEvent<InquestError>;
}

/** The properties whose names are not those of the API's options. */
type PropertyOf<Key> = Key extends "title" ? "reportTitle" : Key extends "fonts" ? "font" : Key;

/** The API's options. A file is given by its URL, and a list has a value on each line. */
export type OptionProperties = {
  [Key in Exclude<keyof Options, "onProgress"> as PropertyOf<Key>]: Options[Key] extends
    boolean | undefined
    ? boolean
    : string;
};

/** Each property mirrors the attribute of its name, and is empty when that is absent. */
export interface InquestReportElement extends HTMLElement, OptionProperties {
  /** The file's URL. Several go on separate lines. */
  src: string;
  /** In place of `src`, the files of a comparison. */
  base: string;
  candidate: string;
  /** In place of `src`, the files of a calibration. */
  real: string;
  sim: string;
  /** The SHA-256 of each file, in the order above and then `meta`, with white space between them. */
  sha256: string;
  /** The id of the one section to show. */
  section: string;
  /** The id of the one figure to show. */
  figure: string;
  /** The id of one value, which then stands inline in the page's own sentence. */
  value: string;
  /** The seconds for which a server may stay silent. Empty: 30. */
  timeout: string;
  /** Empty: follow the reader's system. */
  theme: "light" | "dark" | "";
  /** The open report in any format. Rejects before the load event. */
  render(format: Format, view?: View): Promise<Bytes>;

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
