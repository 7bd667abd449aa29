// The shaders in a scene. Each is tried off the page first, which also tells what its inputs are.

import type { EffectInfo } from "motefx";
import { probe } from "../common/probe.js";
import { sampleOf } from "./sample.js";

export interface Compiled {
  url: string;
  info: EffectInfo;
}

export const STARTER = `/*{
  "ISFVSN": "2",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    { "NAME": "strength", "TYPE": "float", "DEFAULT": 0.03, "MIN": 0, "MAX": 0.1 },
    { "NAME": "rings", "TYPE": "float", "DEFAULT": 30, "MIN": 1, "MAX": 100 }
  ]
}*/

void main() {
  vec2 fromCentre = isf_FragNormCoord - 0.5;
  float wave = sin(length(fromCentre) * rings - TIME * 2.0);
  gl_FragColor = IMG_NORM_PIXEL(inputImage, isf_FragNormCoord + fromCentre * wave * strength);
}
`;

const compiled = new Map<string, Compiled>();

/** Rejects with an error that names the line. */
export async function compile(code: string): Promise<Compiled> {
  const known = compiled.get(code);
  if (known) return known;
  const url = URL.createObjectURL(new Blob([code]));
  const tag = probe({ shader: url, src: sampleOf().url });
  try {
    await tag.ready;
  } catch (error) {
    URL.revokeObjectURL(url);
    throw error;
  }
  const result = { url, info: tag.info as EffectInfo };
  compiled.set(code, result);
  return result;
}

/** What a layer runs, if its code has compiled and may run. */
export function compiledOf({ code, isHeld }: { code?: string; isHeld?: boolean }): Compiled | undefined {
  return isHeld || code === undefined ? undefined : compiled.get(code);
}
