uniform vec4 u_upper, u_lower;
out vec4 v_color;

void main() {
  vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  v_color = mix(u_lower, u_upper, at.y);
  gl_Position = vec4(at * 2. - 1., 0, 1);
}
