// What every pass is given. Coordinates run from 0 to 1 across the target, with y up.

uniform vec4 u_widget; // xy: size in pixels. zw: size in short sides.
uniform vec4 u_target; // xy: size in pixels. z: 1 when drawing points. w: how a field stores zero.
uniform vec4 u_seed; // x: the seed. y: the step to dither by.

const float TAU = 6.2831853;

vec2 heading(float angle) {
  return vec2(cos(angle), sin(angle));
}

vec2 leftOf(vec2 v) {
  return vec2(-v.y, v.x);
}

float peak(vec3 v) {
  return max(v.x, max(v.y, v.z));
}

float saturate(float value) {
  return clamp(value, 0., 1.);
}

// 1 inside an area given as a corner and a size in pixels, else 0.
float within(vec2 at, vec4 area) {
  vec2 px = at * u_widget.xy - area.xy, isIn = step(0., px) - step(area.zw, px);
  return isIn.x * isIn.y;
}
