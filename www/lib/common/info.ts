// The shape of an effect's tables.

export type ParamValue = number | string | boolean | readonly number[];
export type Values = Record<string, ParamValue>;

export interface ParamInfo {
  readonly type: "number" | "integer" | "color" | "choice" | "boolean" | "vector";
  readonly default: ParamValue;
  readonly min?: number;
  readonly max?: number;
  readonly options?: readonly string[];
  /** For a shader's menu: the numbers that it can be, and their names. */
  readonly values?: readonly number[];
  readonly labels?: readonly string[];
  /** For a shader's input: its attribute's name, and the name that its header gives it for people. */
  readonly attribute?: string;
  readonly label?: string;
  /** The effect animates it until it is set. */
  readonly driven?: boolean;
}

export interface EffectInfo {
  readonly needsPicture: boolean;
  /** An OBJ model can be its source. */
  readonly takesModel?: boolean;
  readonly params: Readonly<Record<string, ParamInfo>>;
  readonly presets: Readonly<Record<string, Readonly<Values>>>;
}

/** An effect as the build writes it. */
export interface OwnEffect {
  /** For a user's shader, how messages refer to it. */
  readonly name: string;
  readonly info: EffectInfo;
  /** A shader effect, compiled. A Rust effect has none, and is known by its name. */
  readonly plan?: Uint8Array;
  /** A plan's two shaders, or those of a Rust effect's programs that load on first use. */
  readonly code?: readonly string[];
}
