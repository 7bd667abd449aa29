#include "lib/picture.glsl"
#include "lib/second.glsl"

// A picture as a user's shader expects it: over the whole texture, with straight alpha.
// With no second picture, it is the source.

in vec2 v_at;
out vec4 color;

void main() {
  color = u_secondArea.z > 0. ? second(v_at, 0.) : picture(v_at, 0.) * onPicture(v_at);
  color.rgb /= max(color.a, .001);
}
