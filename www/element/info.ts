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
