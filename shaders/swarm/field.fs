#include "lib/noise.glsl"
#include "swarm/space.glsl"

uniform vec4 u_trail[40]; // The pointer now, and at each of the latest ticks. xy: its place. z: its presence.
uniform vec4 u_age; // x: the ticks since the latest. y: the oldest place in the trail at which the pointer was present.
in vec2 v_at;
out vec4 color;

const float TICKS_PER_S = 30., MEMORY_S = 38. / TICKS_PER_S, STIFFNESS = 9.;

// How far a damped spring has gone, this long after a steady force began. It is there by the end of the trail.
float stretch(float seconds) {
  float damping = mix(12., 2.6, spring), swing = STIFFNESS * seconds;
  float left = exp(-damping * seconds) * (cos(swing) + damping / STIFFNESS * sin(swing));
  return 1. - left * (1. - smoothstep(.6 * MEMORY_S, MEMORY_S, seconds));
}

// xy: how far a particle at this place is pushed. z: how much it is shaken.
vec3 push(vec2 place) {
  vec3 sum = vec3(0);
  for (int tick = 0; tick < int(u_age.y); tick++) {
    float presence = smoothstep(.1, .6, min(u_trail[tick].z, u_trail[tick + 1].z));
    if (presence == 0.) continue;
    vec2 from = toPlace(u_trail[tick + 1].xy), stride = toPlace(u_trail[tick].xy) - from;
    vec2 away = place - from - stride * saturate(dot(place - from, stride) / (dot(stride, stride) + 1e-9));
    float nearness = 1. - length(away) / radius;
    if (nearness <= 0.) continue;
    float age = (float(tick) + u_age.x) / TICKS_PER_S;
    float share = presence * (stretch(age) - stretch(max(age - 1. / TICKS_PER_S, 0.)));
    // A moving pointer also carries particles along.
    vec2 carry = stride * 4. / (1. + length(stride) / radius);
    sum += share * nearness * vec3(away / (length(away) + 1e-3) * radius + carry, radius + length(carry));
  }
  return sum * pointer;
}

vec3 eddies(vec2 place) {
  vec4 noise = simplex(vec3(place * 2.3 + vec2(0, u_clock.y), u_clock.x), 0);
  return vec3(leftOf(noise.xy) * .2, noise.w);
}

void main() {
  float row = v_at.y - PUSH_ROWS;
  vec3 value;
  if (row < 0.) value = push(toPlace(vec2(v_at.x, v_at.y / PUSH_ROWS)));
  else value = eddies(toPlace(vec2(v_at.x, row / (1. - PUSH_ROWS))));
  color = packField(value);
}
