// Everything that decides a widget's pixels, in the form that the engine takes.

import { call, engine, type Outcome } from "../engine/runtime.js";
import { failure, type MoteFxError } from "../errors.js";
import type { PackedLayer } from "../look/look.js";
import type { Picture } from "../source/picture.js";

export interface Scene {
  layers: PackedLayer[];
  seed: number;
  fit: number;
  pictures: (Picture | undefined)[];
  /** Held so that the engine keeps them while a recording of this scene runs. */
  shaders: unknown[];
}

/** `previous` is what the engine already has, so that an unchanged picture is not uploaded again. */
export function sendScene(id: number, surface: number, scene: Scene, previous?: Scene): void {
  call(() => {
    if (!previous) engine.add(id, surface);
    for (const [index, layer] of scene.layers.entries()) engine.set_layer(id, index, ...layer);
    engine.set_scene(id, scene.layers.length, scene.seed, scene.fit);
    for (const [slot, picture] of scene.pictures.entries()) {
      if (picture === previous?.pictures[slot]) continue;
      engine.set_picture(id, slot, picture?.drawable, picture?.width ?? 0, picture?.height ?? 0, picture?.feed ?? 0);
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
  const limit =
    "24 hours, and 100 million (2 million with collisions) for particles alive times the age of the oldest in seconds";
  return failure(
    "limit",
    `${time} s is too far to seek. For bounce the limit is ${limit}; for a shader with feedback, 120 s.`,
  );
}
