#include "lib/blend.glsl"

// Puts a layer on what lies beneath.

in vec2 v_at;
out vec4 color;

void main() {
  color = layerOn(picture(v_at, 0.) * onPicture(v_at), v_at);
}
