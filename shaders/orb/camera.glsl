#include "lib/pass.glsl"

// The camera is at (0, 0, 4), with 45 degrees across the short side.

uniform vec4 u_ball; // x: the ball's radius. y: the time that passes in a loop, or 0.
uniform vec4 u_phase; // Time at several rates, wrapped.

// The slow phase times a whole number, so nothing jumps when it wraps. A loop takes the nearest number that fits it.
float spin(float times, float atLeast) {
  return u_phase.y * (u_ball.y > 0. ? max(round(times * u_ball.y / 8. / TAU), atLeast) : times);
}

float pxPerUnit(float z) {
  return 2.4142136 * min(u_target.x, u_target.y) / (2. * (4. - z));
}

vec2 project(vec3 p) {
  return u_target.xy * .5 + p.xy * pxPerUnit(p.z);
}

float swell() {
  return (1. + .12 * energy) * (trail_silk ? 1.14 : 1.);
}

float sphereRadiusPx(float radius) {
  radius *= swell();
  return radius * pxPerUnit(4. - sqrt(16. - radius * radius));
}
