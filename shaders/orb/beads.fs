in vec4 v_light, v_place;
out vec4 color;

void main() {
  float power = layout_single ? falloff * .7 : falloff;
  float light = max(0., 1. - pow(dot(v_place.xy, v_place.xy) + 1e-20, power));
  color = v_light * light * step(1., dot(v_place.zw, v_place.zw));
}
