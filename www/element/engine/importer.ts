// What the core shares with dist/import.js, which is a bundle of its own. The minifier keeps every name here.

import type { Picture } from "../source/picture.js";
import type { EffectInfo, ParamInfo, ParamValue } from "../types.js";

export interface ImportedParam extends ParamInfo {
  readonly attribute: string;
  /** Present for the types that built-in effects do not have. */
  read?(value: unknown): ParamValue;
  vector?(value: ParamValue): number[];
}

export interface ImportedShader {
  /** The engine's name for it. It lasts as long as this object. */
  readonly id: number;
  readonly info: EffectInfo;
  readonly pictures: readonly Picture[];
  /** Reports the element's attributes that are inputs, now and as they change, until the function returned is called. */
  follow(element: Element, report: (attribute: string, value: string | null) => void): () => void;
  /** Call when the context is lost while it plays. Throws once that has happened too often. */
  blame(): void;
}

export interface Tools {
  call<Result>(action: () => Result): Result | undefined;
  newId(): number;
  loadUrl(url: string, signal: AbortSignal): Promise<Picture>;
  fixedAttributes: readonly string[];
}

export interface Importer {
  loadShader(url: string, tools: Tools, signal: AbortSignal): Promise<ImportedShader>;
  /** Its picture has a `model`, and stands in for the pixels. */
  loadModel(file: Blob, name: string, tools: Pick<Tools, "call" | "newId">): Promise<Picture>;
  glue: unknown;
  wasmUrl: URL;
}
