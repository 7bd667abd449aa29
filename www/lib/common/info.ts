// The shape of an effect's tables. Rust declares them, and the script adds only how a shader's inputs are spelt.

import type * as Engine from "../../generated/types.js";

export type ParamValue = Engine.ParamValue;
export type Values = Record<string, ParamValue>;

type Frozen<Table> = { readonly [Key in keyof Table]: Readonly<Table[Key]> };

export interface ParamInfo extends Frozen<Engine.ParamInfo> {
  /** For a shader's input: its attribute's name. */
  readonly attribute?: string;
}

export interface EffectInfo extends Frozen<Omit<Engine.EffectInfo, "params">> {
  readonly params: Readonly<Record<string, ParamInfo>>;
}
