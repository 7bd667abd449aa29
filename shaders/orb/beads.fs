in vec4 v_light, v_place;
in float v_behind;
out vec4 color;

void main() {
  float power = layout_single ? falloff * .7 : falloff;
  float light = max(0., 1. - pow(dot(v_place.xy, v_place.xy) + 1e-20, power));
  float hidden = step(dot(v_place.zw, v_place.zw), 1.) * v_behind;
  color = v_light * (light * (1. - hidden));
}
