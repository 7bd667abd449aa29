#include "emitter/margin.glsl"
#include "lib/dither.glsl"

uniform sampler2D u_soft;
in vec2 v_at;
out vec4 color;

void main() {
  color = textureLod(u_soft, v_at, 0.) * edgeFade(gl_FragCoord.xy);
  color = max(color + dither() * saturate(color.a * 255.), 0.);
}
