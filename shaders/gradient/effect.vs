#include "gradient/oklab.glsl"

// The inks are the same for every pixel, so they are converted here.

out vec4 inks[PALETTE_STOPS]; // In OKLab, premultiplied.

void main() {
  isf_vertShaderInit();
  for (int index = 0; index < PALETTE_STOPS; index++) inks[index] = vec4(toOklab(PALETTE(index).rgb), 1.) * PALETTE(index).a;
}
