#include "beam/light.glsl"

in vec4 v_ribbon;
in vec3 v_place; // z: 1 where the unlit outline shows.
out vec4 color;

// Of a line with this width. One that is thinner than a pixel gets fainter instead.
float lineCover(float width) {
  float drawn = max(width * u_beam.x, 1.);
  return saturate(.5 + drawn * .5 - abs(v_ribbon.y) * u_beam.x) * width * u_beam.x / drawn;
}

void main() {
  vec4 light = emitted(v_ribbon.x, v_place.xy);
  light.a *= v_ribbon.z;
  float width = v_ribbon.w * (.45 + .3 * sqrt(light.a)), halo = saturate(1. - abs(v_ribbon.y) / (v_ribbon.w * 1.5 + 3.));
  float core = lineCover(width), unlit = track * v_place.z * lineCover(1.);
  color = asInk(light.rgb * (light.a * (core * 1.5 + .22 * halo * halo) + unlit));
  // Only the hottest of it is white, so that it keeps its colour on a white page.
  color.rgb = mix(color.rgb, color.aaa, .6 * core * smoothstep(1.4, 3.6, light.a));
}
