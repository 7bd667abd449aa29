#include "lib/picture.glsl"
#include "explode/burning.glsl"

in vec4 v_home, v_edges, v_sides, v_glints, v_face, v_mirror;
out vec4 color;

// The green of a pane's cut side.
const vec3 SIDE = vec3(.62, .9, .84);

float most(vec4 v) {
  return max(peak(v.xyz), v.w);
}

void main() {
  float cracked = v_home.z, loose = v_home.w;
  vec2 homePx = v_home.xy * u_widget.xy - u_area.xy;
  vec2 borderPx = min(homePx, u_area.zw - homePx) / max(fwidth(homePx), 1e-6);
  vec4 perPx = inversesqrt(dFdx(v_edges) * dFdx(v_edges) + dFdy(v_edges) * dFdy(v_edges) + 1e-14);
  vec4 edgesPx = v_edges * perPx;
  // Until they come loose, shards overlap a little, so that the page does not show in the cracks.
  float cover = saturate(1.25 - .75 * loose - max(most(-edgesPx), -min(borderPx.x, borderPx.y)));

  // A cut side is seen through the face, as a band along each edge that is turned away.
  vec4 onSides = clamp((v_sides - v_edges) * perPx + .5, 0., 1.) * clamp(v_sides * perPx, 0., 1.);
  // A rim is a pixel wide, so in a small drawing it is fainter, or its light would drown the picture.
  float rimStrength = saturate(u_widget.x / u_widget.z / 300.) * cracked;
  vec4 onRims = clamp(1.1 - abs(edgesPx), 0., 1.) * rimStrength;
  vec4 glints = v_glints * v_glints * v_glints;
  float side = most(onSides);
  color = picture(v_home.xy + v_face.xy * (1. + side * 2.), 0.);
  color.rgb *= v_face.z;
  color.rgb = mix(color.rgb, (color.rgb * .4 + (.16 + .7 * most(onSides * glints)) * color.a) * SIDE, side * .9);

  // The lamp is a broad sheen with a bright bar across it.
  float sheen = saturate(1. - length(v_mirror.xyz) * .75), bar = saturate(1. - abs(v_mirror.x + .6 * v_mirror.y - .2) * 5.);
  float light = (.45 * sheen * sheen * sheen + .9 * sheen * bar * bar) * mix(.35 * cracked, 1., loose) + v_mirror.w;
  light += most(onRims * (.2 + .45 * glints + 1.6 * glints * glints * glints * glints));
  color.rgb = burning(color, ember.rgb * ember.a * glow * light);
  color *= cover * v_face.w;
}
