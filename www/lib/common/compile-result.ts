import { type ErrorCode, isFailure } from "./errors.js";

/** Plain data, so that it can leave a worker. */
export type CompileResult<Payload> = { code?: undefined; payload: Payload } | { code: ErrorCode; message: string };

/** What a call of the importer's wasm gives. A panic fails this file alone, with `code`. */
export function compileResult<Payload>(code: ErrorCode, compile: () => Payload): CompileResult<Payload> {
  try {
    return { payload: compile() };
  } catch (cause) {
    if (isFailure(cause)) return { code: cause.code, message: cause.message };
    return { code, message: `The importer stopped on an internal error, or ran out of memory (${cause}).` };
  }
}
