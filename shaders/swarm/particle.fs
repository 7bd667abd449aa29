in vec2 v_centre, v_disc;
in vec4 v_color;
out vec4 color;

void main() {
  color = v_color * clamp((v_disc.x - distance(gl_FragCoord.xy, v_centre)) / v_disc.y, 0., 1.);
}
