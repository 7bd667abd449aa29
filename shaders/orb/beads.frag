in vec4 v_light, v_place;
out vec4 color;

// x to the power of y for x up to 2, within 0.003, from a float's own exponent bits. It is the whole cost of a sprite.
float roughPower(float x, float y) {
  float logarithm = float(floatBitsToInt(x)) / 8388608. - 127., part = fract(logarithm);
  float power = (logarithm + (part - part * part) * .3466) * y;
  part = fract(power);
  return intBitsToFloat(int((max(power, -99.) + 127. - (part - part * part) * .3397) * 8388608.));
}

void main() {
  float falloff = layout_single ? u_falloff * .7 : u_falloff;
  color = v_light * (1. - roughPower(dot(v_place.xy, v_place.xy), falloff)) * step(1., dot(v_place.zw, v_place.zw));
}
