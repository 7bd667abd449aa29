#include "lib/noise.glsl"
#include "lib/field.glsl"

// The curl of (N1(2p), 2 N2(p), N3(2p)) for each home in the picture, up to a constant factor.

uniform vec4 u_depth;
in vec2 v_at;
out vec4 color;

void main() {
  vec3 p = vec3(4. * v_at.x - 2., 1.6 * v_at.y, u_depth.x);
  vec4 a = simplex(2. * p, 0), b = simplex(p, 1), c = simplex(2. * p, 2);
  color = packField(vec3(c.y - b.z, a.z - c.x, b.x - a.y) / 10.);
}
