// Everything that decides a widget's pixels, in the form that the engine takes.

import { call, type Outcome } from "../engine/runtime.js";
import { failure, type MoteFxError } from "../errors.js";
import type { Picture } from "../source/picture.js";

export interface Scene {
  effect: number;
  values: Float32Array;
  seed: number;
  fit: number;
  picture: Picture | undefined;
}

/** `previous` is what the engine already has, so that an unchanged picture is not uploaded again. */
export function sendScene(id: number, surface: number, scene: Scene, previous?: Scene): void {
  const { effect, values, seed, fit, picture } = scene;
  call((engine) => {
    engine.configure(id, surface, effect, values, seed, fit);
    if (picture !== previous?.picture) {
      engine.set_picture(id, picture?.drawable, picture?.width ?? 0, picture?.height ?? 0, picture?.feed ?? 0);
    }
  });
}

export function outcomeFailure(outcome: Outcome): MoteFxError | undefined {
  switch (outcome[0]) {
    case "shader":
      return failure("shader", `This GPU could not compile the effect. Update its driver. ${outcome[1]}`);
    case "picture":
      return failure("source-cors", "The source can no longer be read. It is empty, or holds pixels without CORS.");
    case "size":
      return failure("limit", `This GPU has a limit of ${outcome[1]} pixels a side.`);
  }
}

export function seekTooFar(time: number): MoteFxError {
  const limit = "24 hours, and 100 million for particles alive times the age of the oldest in seconds";
  return failure(
    "limit",
    `bounce cannot seek to ${time} s: the limit is ${limit}. Use an earlier time or a lower count.`,
  );
}
