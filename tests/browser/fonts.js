// Fonts made on the spot, so that no test depends on which a machine has.

import opentype from "opentype.js";

/** Every printable ASCII letter is a bar. Sizes are in thousandths of an em. */
export function barFont({ advance, height }) {
  const glyph = (unicode) => {
    const path = new opentype.Path();
    if (unicode > 32) {
      const [left, right] = [advance * 0.15, advance * 0.85].map(Math.round);
      path.moveTo(left, 0);
      for (const [x, y] of [
        [right, 0],
        [right, height],
        [left, height],
      ])
        path.lineTo(x, y);
      path.close();
    }
    return new opentype.Glyph({ name: unicode ? `u${unicode}` : ".notdef", unicode, advanceWidth: advance, path });
  };
  const glyphs = [0, ...Array.from({ length: 95 }, (_, at) => 32 + at)].map(glyph);
  const metrics = { unitsPerEm: 1000, ascender: 800, descender: -200 };
  return Buffer.from(
    new opentype.Font({ familyName: "Bars", styleName: "Regular", ...metrics, glyphs }).toArrayBuffer(),
  );
}
