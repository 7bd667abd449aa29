#include "lib/pass.glsl"

// The tone curve, from any amount of light to what a screen can show. Scaling by the brightest channel keeps the hue;
// only the hottest cores go towards white.
vec3 toned(vec3 light) {
  float brightest = peak(light) + 1e-5, exposed = 1. - exp(-1.3 * brightest);
  vec3 color = mix(light / brightest * exposed, 1. - exp(-1.3 * light), .22);
  return mix(color, vec3(exposed), .65 * smoothstep(1.5, 9., brightest));
}

// Light hides as much as it gives. That is the same on black as adding it, and on white it shows as ink.
vec4 asInk(vec3 light) {
  vec3 color = toned(light);
  return vec4(color, peak(color));
}
