#include "lib/field.glsl"

// A wide blur in one pass: taps on a spiral, each from a mipmap as coarse as the gap to its neighbours.

uniform sampler2D u_light;
in vec2 v_at;
out vec4 color;

const float TAPS = 32.;

void main() {
  float side = float(textureSize(u_light, 0).x);
  vec3 sum = vec3(0);
  for (float tap = .5; tap < TAPS; tap++) {
    float radius = .13 * pow(tap / TAPS, 1.6);
    sum += textureLod(u_light, v_at + heading(tap * 2.39996) * radius, log2(side * (.02 + radius * .75))).rgb;
  }
  // The square root spends the field's precision on faint light.
  color = packField(sqrt(sum / TAPS));
}
