import type { News } from "../../generated/catalogue.js";
import { failure, type MoteFxError } from "../common/errors.js";

export type ShaderLogs = [fragment: string, vertex: string, linker: string];

interface Details {
  shaderFailed: ShaderLogs;
  tooLarge: number;
}

/** What the engine says of a widget, with the detail that `News` in Rust promises. */
export type Outcome = { [Name in News]: [Name, Name extends keyof Details ? Details[Name] : undefined] }[News];

export function outcomeFailure(outcome: Outcome): MoteFxError | undefined {
  switch (outcome[0]) {
    case "shaderFailed":
      return failure("shader", `This GPU could not compile the effect. Update its driver. ${outcome[1].join("")}`);
    case "pictureUnreadable":
      return failure("source-cors", "The source can no longer be read. It is empty, or holds pixels without CORS.");
    case "tooLarge":
      return failure("limit", `This GPU has a limit of ${outcome[1]} pixels a side.`);
  }
}

export function seekTooFar(time: number): MoteFxError {
  const limit =
    "24 hours, and 100 million (2 million with collisions) for particles alive times the age of the oldest in seconds";
  return failure(
    "limit",
    `${time} s is too far to seek. For bounce the limit is ${limit}; for a shader with feedback, 120 s.`,
  );
}
