in vec4 v_light, v_place;
out vec4 color;

void main() {
  float falloff = layout_single ? u_falloff * .7 : u_falloff;
  float light = max(0., 1. - pow(dot(v_place.xy, v_place.xy) + 1e-20, falloff));
  color = v_light * light * step(1., dot(v_place.zw, v_place.zw));
}
