// The GLSL that a layer is given. See `Code` in Rust.

import type { EffectInfo } from "../common/types.js";
import { modelOf } from "./changes.js";
import type { Effect, Scene } from "./scene.js";

export function codeOf({ plan, info, code }: Effect, scene: Scene): string[] {
  return [plan ? "" : declare(info), ...(code ?? modelOf(scene)?.code ?? [])];
}

/** A parameter `size` is `u_size`, and the option `round` of a choice `shape` is `shape_round`. */
function declare({ params }: EffectInfo): string {
  const names = Object.entries(params).flatMap(([name, { type, options = [] }], index) => [
    `u_${name} mfx_values[${index}]${type === "color" ? "" : ".x"}`,
    ...options.map((option, value) => `${name}_${option} (u_${name}==${value}.)`),
  ]);
  return `${[`uniform vec4 mfx_values[${Object.keys(params).length || 1}];`, ...names].join("\n#define ")}\n`;
}
