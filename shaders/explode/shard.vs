#include "explode/fracture.glsl"

// The picture is a pane. Cracks run through it, and then its shards tumble whole. After them come splinters, each of
// which is a small copy of a shard.

out vec4 v_home; // xy: the place in the picture. z: how far it has cracked. w: how far it has come loose.
out vec4 v_edges; // How far it is from each edge.
out vec4 v_sides; // How wide each cut side looks through the face.
out vec4 v_glints; // The light that each edge catches.
out vec4 v_face; // xy: how far it bends the picture. z: its shade. w: its opacity.
out vec4 v_mirror; // xyz: how far what it mirrors is from the lamp. w: the light that it has besides.

const float EYE = 1.7, THICKNESS = .016;
const vec3 LAMP = vec3(-.48, .64, .6);

mat3 rotation(vec2 axis, float angle) {
  vec2 turn = heading(angle), across = leftOf(axis);
  mat3 before = mat3(axis, 0, across, 0, 0, 0, 1);
  return mat3(axis, 0, across * turn.x, turn.y, -across * turn.y, turn.x) * transpose(before);
}

mat3 roll(float angle) {
  return mat3(heading(angle), 0, leftOf(heading(angle)), 0, 0, 0, 1);
}

vec2 inPicture(vec2 place) {
  return u_origin.xy + place / u_widget.zw;
}

// The two triangles are corners 0, 1, 2 and 2, 3, 0.
int cornerIndex() {
  int vertex = gl_VertexID % 6;
  return (vertex - vertex / 3) % 4;
}

void main() {
  int index = gl_VertexID / 6, shards = int(u_grid.x * u_grid.y);
  bool isSplinter = index >= shards;
  vec4 luck = random4(index, 0), traits = random4(index, 1);
  Outline outline = outlineOf(index % shards);
  vec2 centre = outline * vec4(.25);
  Outline arms = outline - Outline(centre, centre, centre, centre);
  float span = length(arms[0] - arms[2]) + length(arms[1] - arms[3]);
  if (isSplinter) {
    centre = mix(outline[0], outline[1], traits.w);
    arms *= mix(.008, .045, pow(luck.z, 3.)) / span;
    span = 0.;
  }
  Outline inwards;
  vec4 clearance;
  for (int edge = 0; edge < 4; edge++) {
    vec2 along = arms[(edge + 1) % 4] - arms[edge];
    inwards[edge] = leftOf(along) / (length(along) + 1e-12);
    clearance[edge] = -dot(inwards[edge], arms[edge]);
  }
  // A pixel more all round leaves room to smooth the edges, and closes the seams.
  float narrowest = min(min(clearance.x, clearance.y), min(clearance.z, clearance.w));
  float growth = min(u_widget.z / u_widget.x / max(narrowest, 1e-6), 2.);
  vec2 arm = arms[cornerIndex()] * (1. + growth);

  float pane = length(u_cells.zw / u_widget.xy * u_widget.zw), far = length(centre) / pane;
  float stir = isSplinter ? 0. : max(stirAt(inPicture(centre), 0.), 0.);
  float leaves = isSplinter ? .02 + far * .5 : .09 + min(far, .7) * mix(.25, .6, luck.w);
  float age = max(u_grid.z - leaves, 0.) * 1.6 + stir * .06;
  float cracked = saturate((u_grid.z * mix(6., 11., traits.x) - length(centre + arm) / pane) * 12.) * saturate(u_grid.z * 99.);
  cracked = max(cracked, saturate(stir * 9.));

  // The blow throws small shards fast, and large ones mostly fall.
  float lightness = 1. / (1. + span * 3.), thrown = age * 1.3 / (1. + age * .8);
  vec2 outward = centre / (length(centre) + .03);
  vec2 drift = outward * wind * mix(.5, 1.8, luck.z) + heading(traits.y * TAU) * spread * traits.z;
  vec3 place = vec3(centre + drift * thrown * (.3 + lightness), thrown * lightness * mix(-.7, 1.5, luck.z * luck.z));
  place.y -= gravity * age * age;
  float tumble = age * (luck.y - .5) * 22. * lightness;
  mat3 pose = roll(age * (traits.z - .5) * 5. * lightness) * rotation(heading(luck.x * TAU), tumble);
  place += pose * vec3(arm, 0);
  float depth = 1. - place.z / EYE;
  gl_Position = vec4((u_origin.xy * 2. - 1.) * depth + place.xy / u_widget.zw * 2., 0, depth);

  // Cracked glass is never flat again, so each shard mirrors and bends a little differently even before it leaves.
  vec2 warp = (traits.xy - .5) * cracked;
  vec3 view = normalize(vec3(0, 0, EYE) - place), seen = view * pose;
  vec3 mirrored = reflect(-view, normalize(pose * vec3(warp * .35 + arm * 1.3, 1)));
  float loose = saturate(age * 20.);
  v_home = vec4(inPicture(centre + arm), cracked, loose);
  v_edges = clearance + arm * inwards;
  vec2 slant = seen.xy / (abs(seen.z) + .15) * loose + (warp + LAMP.xy * .4) * .45;
  v_sides = slant * inwards * min(THICKNESS, narrowest * .8) * cracked;
  v_glints = cos((LAMP * pose).xy * inwards * 5. + luck * TAU + dot(arm, vec2(9, 7))) * .5 + .5;
  float opacity = 1. - fade * smoothstep(mix(.66, .8, traits.w), 1., u_grid.z);
  // Shards fade before the drawing's edge where that is out on the page, and would cut them off in a straight line.
  vec2 room = (1. - abs(gl_Position.xy / depth)) * u_widget.zw;
  opacity *= mix(1., smoothstep(0., .4, min(room.x, room.y)), loose * saturate(bleed * 4.));
  v_face = vec4(warp * .014 / u_widget.zw, mix(1., .65 + .45 * abs(seen.z), loose) + warp.x * .16, opacity * (1. - .1 * loose));
  float flash = exp(-u_grid.z * 16. - length(centre + arm) * 24.) * cracked * 2.;
  v_mirror = vec4(mirrored - LAMP, flash + .25 * pow(1. - min(abs(seen.z), 1.), 2.) * loose);
  if (isSplinter) {
    v_face.w *= loose;
    v_mirror.w += .15;
  }
}
