#include "lib/place.glsl"

// `color1` to `color3` as one ramp over 0..1, premultiplied.
vec4 inkAt(float at) {
  vec4 first = mix(premultiplied(color1), premultiplied(color2), smoothstep(-.05, .55, at));
  return mix(first, premultiplied(color3), smoothstep(.45, 1.05, at));
}

// So much of each.
vec3 inksOf(vec3 amounts) {
  return mat3(color1.rgb * color1.a, color2.rgb * color2.a, color3.rgb * color3.a) * amounts;
}
