#include "lib/pass.glsl"

in vec2 v_centre;
in vec4 v_color, v_frame;
out vec4 color;

// Glossy plastic under one soft light, with light bounced up from below.
vec3 shade(vec2 q) {
  vec3 normal = vec3(q, sqrt(saturate(1. - dot(q, q))));
  float key = dot(normal, vec3(-.41, .58, .7)), rim = pow(1. - normal.z, 2.);
  // Shadows deepen the colour instead of greying it.
  vec3 shadow = v_color.rgb * (.22 + .42 * v_color.rgb);
  vec3 body = mix(shadow, v_color.rgb, smoothstep(-.25, .95, key)) + v_color.rgb * rim * saturate(.25 - key) * .9;
  float gleam = pow(saturate(key), 70.) * .75 + pow(saturate(key), 7.) * .16;
  return mix(min(body, v_color.a), vec3(v_color.a), gleam);
}

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre;
  float edge = length(offset) - v_frame.z;
  color = v_color;
  if (shape_sphere) color.rgb = shade(offset / v_frame.z);
  if (shape_spark || shape_confetti) {
    vec2 local = vec2(dot(offset, v_frame.xy), dot(offset, leftOf(v_frame.xy)));
    vec2 outside = abs(local) - v_frame.zw;
    edge = max(outside.x, outside.y);
    if (shape_spark) {
      edge = length(vec2(max(outside.x + v_frame.w, 0.), local.y)) - v_frame.w;
      color *= saturate(.6 + .55 * local.x / v_frame.z);
    }
  }
  color *= saturate(.5 - edge);
}
