import type { ErrorCode } from "./errors.js";

/** Plain data, so that it can leave a worker. */
export type CompileResult<Description, Payload> =
  (Description & { code?: undefined; payload: Payload }) | { code: ErrorCode; message: string };

/** What a call of the importer's wasm gives. A panic fails this file alone. */
export function compileResult<Description, Payload>(
  code: ErrorCode,
  compile: () => unknown[],
): CompileResult<Description, Payload> {
  try {
    const [json, payload] = compile();
    return { ...JSON.parse(json as string), payload };
  } catch (cause) {
    return { code, message: `The importer stopped on an internal error, or ran out of memory (${cause}).` };
  }
}
