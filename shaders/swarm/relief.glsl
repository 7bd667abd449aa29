#include "swarm/print.glsl"

// A photo as a cloud, in three layers from back to front: a rolling sheet, beads that float over that, and veils of dust.
// Each particle of the sheet carries its own piece of the photo, so the photo is sharp however few they are.

// Of all the particles. There is less dust in a tight cloud, and the rest are beads.
const float SHEET_SHARE = .25, DUST_SHARE = .45;

// What the layers know of a particle's place.
struct Site {
  vec4 luck;
  vec3 swell, flow; // Broad and fine eddies.
  vec3 ink; // The palette's colour.
  float fray; // From 0 inside the photo to 1 at its border.
  float crest; // From 0 in a trough of the fine eddies to 1 on a crest.
};

// Its outline has round corners and billows, as a cloud's does. `at` and `sides` are in pixels.
float frayAt(vec2 at, vec2 sides, float billow) {
  float corner = min(sides.x, sides.y) * (.14 + .22 * min(looseness, .5));
  vec2 beyond = abs(at - .5 * sides) - .5 * sides + corner;
  float inset = 1. - length(max(beyond, 0.)) / corner;
  return saturate(1. - inset / (.6 + .4 * billow));
}

// Off the sheet a particle catches more light, and takes on the palette.
vec3 lifted(vec3 color, Site site, float light) {
  return mix(color * (1. + light) + .3 * light, site.ink + .5 * light * peak(color), tint);
}

// With a tint, the veils and the border light what lies under them.
vec3 glowing(vec3 color, Site site) {
  float underVeil = pow(1. - min(abs(site.swell.z + .2 * site.flow.z), 1.), 4.);
  return color + site.ink * (1. - color) * (.45 * site.crest * underVeil + .7 * site.fray) * tint;
}

void laySheet(inout Mote mote, Site site) {
  // It closes over the page, and thins to a mist at the border.
  mote.pitch *= 3.4 / mix(size, 1., .15) * (1. + site.fray);
  mote.color.a *= pow(1. - smoothstep(0., mix(.6, 1., site.luck.x), site.fray), 3.);
  mote.place.xy += heading(site.luck.w * TAU) * mote.pitch * site.fray * .25;
  mote.piece.share = 1. - site.fray;
  // It lies in the shadow of the beads.
  mote.color.rgb *= 1. + (site.luck.z - .5) * .08 - mix(.12, .28, order) * site.crest * (1. - site.fray);
}

// Bright parts of the photo, its border and the crests give off the most.
void floatBead(inout Mote mote, Site site) {
  float shed = site.crest * (.55 + .6 * peak(mote.color.rgb)) + .3;
  float strength = min(mix(shed, 1.3 - site.fray, saturate(site.fray * 3.)), 1.);
  // The higher one is, the more light it gets.
  float height = mix(site.luck.x * site.luck.x, site.crest * .6, order), rise = mix(.1, .04, order) * strength * height;
  vec2 blown = site.flow.xy * (rise + site.fray * .16 * site.luck.y) * looseness;
  mote.place += vec3(blown, rise);
  mote.pitch *= strength * mix(mix(.6, 1.4, site.luck.z * site.luck.z), 1.2, order);
  float light = (.36 * height + .04) * (1. - site.fray);
  vec3 lit = mote.color.rgb * (1. + light) + .15 * light;
  mote.color.rgb = mix(lit, lifted(mote.color.rgb, site, light), tint * site.fray);
  mote.piece.share = .6 * (1. - site.fray);
  mote.freedom = site.fray;
}

// Dust gathers on the lines where the broad eddies are level, and streams along them.
void blowDust(inout Mote mote, Site site) {
  vec2 line = mote.place.xy;
  vec3 swell;
  for (int leg = 0; leg < 3; leg++) {
    swell = eddies(line * .6);
    line += leftOf(swell.xy) * swell.z * .145 / (dot(swell.xy, swell.xy) + .03) + swell.xy * .03 * site.luck.y;
  }
  // The fine eddies bend a veil, and spread it in places.
  vec3 bend = eddies(line);
  vec2 aside = heading(site.luck.x * TAU) * site.luck.z * site.luck.z * (.02 + .06 * looseness) * (1. + bend.z);
  vec2 veil = line + bend.xy * (.02 + .07 * site.luck.y) + aside;
  // It thins out far from home, and where the eddies are so flat that it would gather in a clump.
  float opacity = .8 * smoothstep(.08, .35, length(swell.xy)) * (1. - smoothstep(.12, .3, distance(veil, mote.place.xy)));
  mote.color.rgb = lifted(mote.color.rgb, site, .7);
  mote.freedom = .3;
  // However many there are, about as many come so near that they are out of focus.
  float nearness = 1. - site.luck.w * u_ends.w / 700.;
  if (nearness > 0.) {
    mote.place.z = .1 + .4 * nearness;
    mote.pitch = .004 + .014 * nearness * nearness;
    mote.color.a *= .45 - .28 * nearness;
    return;
  }
  mote.place = vec3(veil, .07 + .05 * bend.z);
  mote.pitch *= .32 + .4 * pow(site.luck.y, 8.);
  mote.color.a *= opacity;
}

// The columns and rows of a honeycomb that has at most this many places, over a photo of this size.
vec2 honeycomb(float places, vec2 sides) {
  float columns = clamp(round(sqrt(places * .866 * sides.x / sides.y)), 1., places);
  return vec2(columns, floor(places / columns));
}

// A place in that, from 0 to 1. `shift` is in cells.
vec2 cellIn(vec2 grid, int index, vec2 shift) {
  vec2 cell = gridCell(index, grid.x);
  return (cell + vec2(.25 + .5 * mod(cell.y, 2.), .5) + shift) / grid;
}

bool isInRows() {
  return order > .5;
}

// The particle's number among those after the sheet's, and so below 0 in the sheet.
int pastSheet(int index, vec2 sides) {
  vec2 sheet = honeycomb(SHEET_SHARE * u_ends.w, sides);
  return index - int(sheet.x * sheet.y);
}

// Moves the sheet's homes into a honeycomb, which covers a photo of any shape with the least overlap.
vec2 homeInRelief(int index, vec2 home, vec2 sides) {
  vec2 jitter = random4(index, 5).xy - .5;
  int bead = pastSheet(index, sides);
  if (bead < 0) return cellIn(honeycomb(SHEET_SHARE * u_ends.w, sides), index, jitter * .15);
  if (isInRows()) return cellIn(honeycomb((1. - SHEET_SHARE) * u_ends.w, sides), bead, jitter * (1. - order) * 2.);
  return home;
}

// `area` is the photo's lower left corner and size, in pixels.
Mote inRelief(int index, vec2 home, vec4 area, float pitch, bool isSecond) {
  vec2 place = placeIn(area, home);
  vec4 color = dotColor(place, isSecond);
  vec3 swell = eddies(place * .6), flow = eddies(place);
  float fray = frayAt(home * area.zw, area.zw, flow.z), crest = smoothstep(-.65, .45, flow.z);
  Site site = Site(random4(index, 4), swell, flow, inkAt(home).rgb, fray, crest);
  Piece piece = Piece(place, color.rgb, 0., isSecond);
  Mote mote = Mote(vec3(place, 0), vec4(glowing(color.rgb, site), color.a), pitch, 0., piece);
  float dustShare = isInRows() ? 0. : DUST_SHARE * min(looseness * 1.5, 1.);
  if (pastSheet(index, area.zw) < 0) laySheet(mote, site);
  else if (float(index) < (1. - dustShare) * u_ends.w) floatBead(mote, site);
  else blowDust(mote, site);
  // The swell raises every layer, and what is higher moves further as the eye does.
  mote.place.xy += (mote.place.z + .05 * swell.z) * (eyeSway() + mote.place.xy * .3);
  mote.color = min(mote.color, 1.);
  return mote;
}
