// A colour with light added. Past a glow of 0.5 there is headroom for it, as src/effects/explode/mod.rs asks.
vec3 burning(vec4 color, vec3 light) {
  return min(color.rgb + light * color.a, color.a * max(glow * 4. - 1., 1.));
}
