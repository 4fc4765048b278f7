// The types of inquest.mjs. The source is checked against them.

/** A file's content. A string stands for its UTF-8 bytes. */
export type Content = ArrayBuffer | ArrayBufferView | Blob | string;

/** The name is shown in the report. It never picks the format. */
export type InputFile = { name: string; bytes: Content } | File;

/** A `Uint8Array<ArrayBuffer>`, which a `Blob` takes, spelt so that TypeScript before 5.7 reads it. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

export interface OutputFile {
  name: string;
  bytes: Bytes;
}

export interface Progress {
  stage: string;
  done: number;
  /** 0 when unknown. */
  total: number;
}

/** The command line's options. */
export interface Options {
  title?: string;
  author?: string;
  /** YYYY-MM-DD. */
  date?: string;
  /** How much a report shows. JSON and CSV always hold everything. */
  detail?: "brief" | "standard" | "full";
  paper?: "a4" | "letter";
  /** Markdown commentary. Bare content is named "notes.md". */
  notes?: InputFile | Content;
  /** A post whose numbers are held against the results. Bare content is named "write-up.md". */
  writeUp?: InputFile | Content;
  /** A sidecar with the identity that the inputs lack. Bare content is named "meta.json". */
  meta?: InputFile | Content;
  /** Each replaces the built-in template with the same base name. */
  templates?: InputFile[];
  /** TrueType fallback fonts for the PDF. */
  fonts?: InputFile[];
  /** Places whose withheld text is released, as the format "privacy" lists them. */
  show?: string | string[];
  /** true is `--attach`, and false is `--no-attach`. */
  attach?: boolean | "auto" | "always" | "never";
  slo?: string | string[];
  sloTarget?: number | string;
  /** Read the files as a history of dated runs, as `history()` does. */
  history?: boolean;
  failOn?: string | string[];
  /** Also fail a gate that is past its threshold but within the noise. */
  failUnclear?: boolean;
  /** A diagnosis's code, or "any". */
  failOnDiagnosis?: string | string[];
  /** "COLUMN=UNIT". */
  unit?: string | string[];
  /** "FIELD=COLUMN". */
  column?: string | string[];
  groupBy?: string | string[];
  /** "NAME=PATH": names the set-up of a file, a folder or a pattern. */
  setup?: string | string[];
  /** Take the runs as repeats, whatever their names. */
  pool?: boolean;
  /** "OLD=NEW": shows a set-up under another name. */
  rename?: string | string[];
  /** The names of set-ups to leave out. */
  hide?: string | string[];
  /** Dollars for one GPU-hour: a number for all set-ups, or "NAME=DOLLARS". */
  price?: number | string | (number | string)[];
  /** A number of GPUs for all set-ups, or "NAME=COUNT". */
  gpus?: number | string | (number | string)[];
  /** The frontier chart's axes, such as "p99(ttft),output_throughput". */
  axes?: string;
  /** List the inputs that cannot be read, and go on with the others. */
  skipUnreadable?: boolean;
  /** Return false to cancel. */
  onProgress?: (progress: Progress) => boolean | void;
}

/** One place in the inputs: a pointer with "*" for any index, or a column's name. */
export interface DisclosedPlace {
  place: string;
  kind: string;
  /** The first of the files that have it, and their number. */
  file: string;
  files: number;
  /** Of texts. */
  count: number;
}

/** What the format "privacy-json" holds. */
export interface Disclosure {
  schema: "inquest.privacy/v1";
  attaches_originals: boolean;
  shown: (DisclosedPlace & { texts: string[]; more: boolean })[];
  withheld: (DisclosedPlace & { characters: number; releasable: boolean })[];
  files: { name: string; role: string; attached: "whole" | "cleaned" | "none" }[];
}

export type Format =
  | "html"
  | "pdf"
  | "md"
  | "json"
  | "csv"
  | "text"
  | "audit"
  | "comment"
  | "privacy"
  | "privacy-json"
  | "canary"
  | "fragment"
  | "inline"
  | "css"
  | "svg";

/** The part of a report to render. A part keeps its identity limits and caveats. */
export interface View {
  /** "html" and "fragment": a section's id. */
  section?: string;
  /** Put before every element id. */
  idPrefix?: string;
  /** "html", "fragment" and "svg": the id of the one figure to show. */
  figure?: string;
  /** "html", "fragment" and "inline": the id of the one value to show, as in the JSON output. */
  value?: string;
  /** "svg": in CSS pixels. */
  width?: number;
  /** "svg": the indices of the series to leave out. */
  hidden?: number[];
  /** "svg": a log axis in place of a linear one, or the reverse. */
  flipScale?: boolean;
  /** "svg": as it stands inside the HTML, without its own caption and caveats. */
  bare?: boolean;
}

/** The audit's counts by verdict, and the counts behind the command line's exit status 1. */
export interface Outcome {
  recomputed: number;
  consistent: number;
  contradicted: number;
  uncheckable: number;
  objectivesMissed: number;
  gatesFailed: number;
  /** The numbers of the write-up, by verdict. Absent without one. */
  quotesSupported?: number;
  quotesContradicted?: number;
  quotesUntraced?: number;
}

export interface Report {
  readonly outcome: Outcome;
  /** Why each input that `skipUnreadable` left out could not be read. */
  readonly unreadable: InquestError[];
  render(format: Format, view?: View): Promise<Bytes>;
  /** The SVG files that the Markdown refers to. */
  assets(): Promise<OutputFile[]>;
  /** What the command line prints on standard error when it writes this format. */
  warnings(format: Format): Promise<string[]>;
  /** Gives the report's memory back. */
  close(): void;
}

export interface Verification {
  passed: boolean;
  /** What was compared and what differs, as lines. */
  text: string;
  /** Computed again from the sources; null when they are missing. The caller closes it. */
  report: Report | null;
}

export interface InputFormat {
  id: string;
  title: string;
  description: string;
}

export type ErrorCode =
  | "usage"
  | "input"
  | "units"
  | "limit"
  | "memory"
  | "cancelled"
  | "internal"
  /** The WebAssembly could not be fetched, or may not run. */
  | "engine"
  /** The viewer could not fetch a file. */
  | "fetch"
  /** The viewer fetched a file whose SHA-256 is not the expected one. */
  | "changed";

export interface ErrorPlace {
  /** The file at fault, as it was named. */
  file?: string;
  pointer?: string;
  /** From 1. */
  line?: number;
  column?: number;
  /** With the code "units": the columns that need the `unit` option. */
  columns?: string[];
}

export interface InquestError extends ErrorPlace {}

/** The message is complete: it gives the file, the place and the cause. */
export class InquestError extends Error {
  constructor(code: ErrorCode, message: string, place?: ErrorPlace);
  code: ErrorCode;
}

export interface Configuration {
  /** The address of inquest.wasm, in place of the copy that comes with the module. */
  engineUrl?: string | URL;
}

/** Call it before the first report. In the npm package, it holds for the element too. */
export function configure(settings: Configuration): void;

export function load(files: Iterable<InputFile>, options?: Options): Promise<Report>;

export function compare(
  base: Iterable<InputFile>,
  candidate: Iterable<InputFile>,
  options?: Options,
): Promise<Report>;

/** Finds the dates on which the figures of dated runs changed. */
export function history(files: Iterable<InputFile>, options?: Options): Promise<Report>;

export function calibrate(
  real: Iterable<InputFile>,
  sim: InputFile | Iterable<InputFile>,
  options?: Options,
): Promise<Report>;

/** `sources` are files that the PDF does not carry. */
export function verify(
  pdf: InputFile | Content,
  sources?: Iterable<InputFile>,
  options?: Pick<Options, "onProgress">,
): Promise<Verification>;

/** The files of a static site. Names are relative, with "/" between folders. */
export function site(files: Iterable<InputFile>, options?: Options): Promise<OutputFile[]>;

export function formats(): Promise<InputFormat[]>;

/** The built-in templates and style sheet. */
export function templates(): Promise<OutputFile[]>;

export function version(): Promise<string>;
