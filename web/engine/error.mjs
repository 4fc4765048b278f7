// The one kind of error that inquest throws.
/** @import { ErrorCode, ErrorPlace } from "../inquest.mjs" */

/** @typedef {{ code: ErrorCode, message: string } & ErrorPlace} PlainError */

export class InquestError extends Error {
  name = "InquestError";

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {ErrorPlace} [place]
   */
  constructor(code, message, { file, pointer, line, column, columns } = {}) {
    super(message);
    this.code = code;
    this.file = file;
    this.pointer = pointer;
    this.line = line;
    this.column = column;
    this.columns = columns;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function asInquestError(error) {
  return error instanceof InquestError ? error : new InquestError("internal", messageOf(error));
}

/** @param {PlainError} error */
export const reviveError = (error) => new InquestError(error.code, error.message, error);

/**
 * An error as data, since a message to another thread or window keeps no custom fields.
 * @param {unknown} error
 * @returns {PlainError}
 */
export function plainError(error) {
  const { code, message, file, pointer, line, column, columns } = asInquestError(error);
  return { code, message, file, pointer, line, column, columns };
}
