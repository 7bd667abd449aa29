#include "lib/picture.glsl"

// Puts a layer on what lies beneath, with the blend modes of CSS.

uniform sampler2D u_layer;
uniform vec4 u_mix; // x: normal, screen, add, multiply, overlay, lighten, darken or difference. y: opacity.
in vec2 v_at;
out vec4 color;

void main() {
  vec4 below = picture(v_at, 0.) * onPicture(v_at), layer = textureLod(u_layer, v_at, 0.);
  vec3 b = below.rgb / max(below.a, .001), s = layer.rgb / max(layer.a, .001), screen = b + s - b * s;
  vec3 modes[8] = vec3[](s, screen, b + s, b * s, mix(2. * b * s, 2. * screen - 1., step(.5, b)), max(b, s), min(b, s), abs(b - s));
  vec4 blended = layer * (1. - below.a) + below * (1. - layer.a) + vec4(modes[int(u_mix.x)], 1) * layer.a * below.a;
  // A normal layer has already drawn what is beneath it.
  color = mix(below, u_mix.x == 0. ? layer : min(blended, blended.a), u_mix.y);
}
