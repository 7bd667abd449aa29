#include "lib/hash.glsl"

// 3D simplex noise with its exact gradient: xyz is the gradient and w the value, within about -1..1.
// Channels are independent. It repeats every 192 units along each axis. Cost: four hashes.
vec4 simplex(vec3 p, int channel) {
  vec3 cell = floor(p + dot(p, vec3(1. / 3.)));
  vec3 within = p - cell + dot(cell, vec3(1. / 6.));
  // The path through the simplex steps along the axes from the largest coordinate to the smallest.
  vec3 ahead = step(within.yzz, within.xxy);
  vec3 rank = vec3(ahead.x + ahead.y, 1. - ahead.x + ahead.z, 2. - ahead.y - ahead.z);
  vec4 sum = vec4(0);
  for (float corner = 0.; corner < 4.; corner++) {
    vec3 steps = step(3. - corner, rank);
    vec3 d = within - steps + corner / 6.;
    ivec3 at = ivec3(cell + steps) & 63;
    uint bits = scramble(uint(at.x | at.y << 6 | at.z << 12 | channel << 18) ^ uint(u_seed.x));
    vec3 slope = vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 511.5 - 1.;
    float weight = max(.5 - dot(d, d), 0.);
    float height = dot(slope, d);
    sum += weight * weight * weight * vec4(weight * slope - 8. * height * d, weight * height);
  }
  return sum * 90.;
}
