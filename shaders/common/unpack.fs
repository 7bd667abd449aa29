#include "lib/picture.glsl"
#include "lib/second.glsl"

// A picture as a user's shader expects it: over the whole texture, with straight alpha.
// With no second picture, it is the source.

uniform vec4 u_flip;
in vec2 v_at;
out vec4 color;

void main() {
  vec2 at = vec2(v_at.x, abs(u_flip.x - v_at.y));
  color = u_secondArea.z > 0. ? second(at, 0.) : picture(at, 0.) * onPicture(at);
  color.rgb /= max(color.a, peak(color.rgb)) + 1e-5;
}
