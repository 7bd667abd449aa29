#include "lib/noise.glsl"
#include "lib/pass.glsl"

// Motion that goes one way, and yet comes round with `period`. Each takes a clock and its lap.

struct Life {
  float age; // From 0 to 1.
  int number; // Tells it from the lives before and after.
  float span; // A loop holds a whole number of lives, so each is this many times as long as it would be.
};

// For something that is born again each time that the clock gains 1.
Life lifeOf(vec3 clock, float lap, float offset) {
  float lives = lap > 0. ? max(round(lap), 1.) : 192., lived = (lap > 0. ? LOOP * lives : clock.x) + offset;
  return Life(fract(lived), int(lived) % int(lives), lap > 0. ? lap / lives : 1.);
}

// Noise that moves along y at a whole number of `times` the clock's rate, and changes as `change` does. In a loop it is
// rolled into a tube that turns once. x is its slope along x, and y its value.
vec2 streaming(vec2 p, vec3 clock, float lap, float times, float change, int channel) {
  float radius = lap * times / TAU;
  vec2 rest = lap > 0. ? heading(p.y / radius - LOOP * TAU) * radius : vec2(p.y - clock.x * times, change);
  return simplex(vec3(p.x, rest), channel).xw;
}
