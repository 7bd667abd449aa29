// The shaders in a scene. Each is tried off the page first, which also tells what its inputs are.

import type { EffectInfo } from "motefx";
import { SAMPLE } from "./files.js";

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

/** Shows in place of code that may not run yet, or that does not compile here. */
export const STAND_IN = `/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }] }*/
void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }
`;

const compiled = new Map<string, Compiled>();

/** Rejects with an error that names the line. */
export async function compile(code: string): Promise<Compiled> {
  const known = compiled.get(code);
  if (known) return known;
  const url = URL.createObjectURL(new Blob([code]));
  const probe = Object.assign(document.createElement("mote-fx"), { shader: url, src: SAMPLE });
  probe.addEventListener("error", (event) => event.preventDefault());
  try {
    await probe.ready;
  } catch (error) {
    URL.revokeObjectURL(url);
    throw error;
  }
  const result = { url, info: probe.info as EffectInfo };
  compiled.set(code, result);
  return result;
}

export function hasCompiled(code: string | undefined): boolean {
  return compiled.has(code ?? "");
}

/** What a layer runs. Its code or the stand-in is always compiled before the layer enters a scene. */
export function compiledOf({ code, isHeld }: { code?: string; isHeld?: boolean }): Compiled {
  return compiled.get(isHeld || !hasCompiled(code) ? STAND_IN : (code as string)) as Compiled;
}
