#include "lib/place.glsl"
#include "lib/mean.glsl"

out float exposure; // How bright the picture is as a whole.

void main() {
  exposure = PASSINDEX == 0 ? luma(meanOf(inputImage).rgb) : 0.;
}
