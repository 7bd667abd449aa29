in vec4 v_color, v_frame;
out vec4 color;

void main() {
  color = v_color * clamp(v_frame.z - distance(gl_FragCoord.xy, v_frame.xy), 0., 1.);
}
