// One triangle that covers the target.

out vec2 v_at;

void main() {
  v_at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  gl_Position = vec4(v_at * 2. - 1., 0, 1);
}
