// Shows a buffer of a shader effect, whose alpha is straight.

uniform sampler2D u_result;
uniform vec4 u_leastAlpha;
in vec2 v_at;
out vec4 color;

void main() {
  color = clamp(textureLod(u_result, v_at, 0.), 0., 1.);
  color = vec4(color.rgb, 1) * max(color.a, u_leastAlpha.x);
}
