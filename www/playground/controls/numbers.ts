// Numbers as people type them and step through them.

export interface Scale {
  min: number;
  max: number;
  isWhole: boolean;
  logarithmic?: boolean;
}

export function formatNumber(value: number): string {
  return `${Number(value.toPrecision(7))}`;
}

/** Takes a point or a comma for decimals, and grouped thousands. Throws where it cannot tell which is meant. */
export function parseNumber(typed: string, { max, isWhole }: Scale): number {
  const text = typed
    .normalize("NFKC")
    .replace(/[\s'’]/g, "")
    .replace("−", "-");
  const grouped = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/.exec(text);
  const whole = Number(text.replace(/[.,]/g, ""));
  const decimal = Number(text.replace(",", "."));
  if (grouped && (isWhole || grouped[2])) return whole;
  if (grouped?.[1] === "," && Math.abs(whole) <= max)
    throw new Error(`"${typed}" could be ${decimal} or ${whole}. Type one of those.`);
  if (Number.isFinite(decimal)) return decimal;
  throw new Error(`"${typed.slice(0, 30)}" is not a number.`);
}

/** The next round value: about a hundredth of the range on, or on a logarithmic scale a step of the second digit. */
export function stepFrom(value: number, steps: number, { min, max, isWhole, logarithmic }: Scale): number {
  const reach = logarithmic ? Math.max(value * (steps < 0 ? 0.999 : 1), min || max / 1e6) / 10 : (max - min) / 50;
  const step = Math.max(10 ** Math.floor(Math.log10(reach || 1) + 1e-9), isWhole ? 1 : 0);
  const place = Number((value / step).toPrecision(10));
  return Number((((steps < 0 ? Math.ceil(place) : Math.floor(place)) + steps) * step).toPrecision(10));
}
