#include "gradient/oklab.glsl"

// The four inks are the same for every pixel, so they are converted here.

out vec4 ink1, ink2, ink3, ink4; // In OKLab, premultiplied.

vec4 inkOf(vec4 color) {
  return vec4(toOklab(color.rgb), 1.) * color.a;
}

void main() {
  isf_vertShaderInit();
  ink1 = inkOf(color1);
  ink2 = inkOf(color2);
  ink3 = inkOf(color3);
  ink4 = inkOf(color4);
}
