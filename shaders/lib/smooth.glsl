// One mipmap, read through a cubic B-spline in four taps, so that it shows no squares however far it is enlarged.
vec4 smoothly(sampler2D image, vec2 at, float level) {
  vec2 size = vec2(max(textureSize(image, 0) >> int(level), 1)), texel = at * size - .5, f = fract(texel), g = 1. - f;
  vec2 inner = f * f * (.5 * f - 1.) + 2. / 3., lower = g * g * g / 6. + inner;
  vec4 taps = (floor(texel).xyxy + vec4(inner / lower - .5, f * f * f / 6. / (1. - lower) + 1.5)) / size.xyxy;
  return mix(
    mix(textureLod(image, taps.zw, level), textureLod(image, taps.xw, level), lower.x),
    mix(textureLod(image, taps.zy, level), textureLod(image, taps.xy, level), lower.x),
    lower.y
  );
}
