#include "lib/quad.glsl"
#include "lib/inks.glsl"
#include "lib/lives.glsl"
#include "links/grid.glsl"

out vec4 ink, shape;
out vec2 shine;

// In cells. A point three cells away is at least 3 - 2 * WANDER off, so no line is ever missed.
const float WANDER = .6, LONGEST = 3. - 2. * WANDER;
// A cell has these lines, and one to the pointer. The header's COUNT has their sum.
const int LINES = 12;
// Half a step of eight bits.
const float FAINTEST = .5 / 255.;

struct Point {
  vec2 inGrid, place;
  float presence, blur, scale;
};

ivec2 grid() {
  return textureSize(points, 0) / ivec2(1, 2);
}

bool isInGrid(ivec2 cell) {
  return cell.x >= 0 && all(lessThan(cell, grid()));
}

vec2 stored(ivec2 texel) {
  vec4 bytes = texelFetch(points, texel, 0);
  return bytes.xy + bytes.zw / 255.;
}

float touchAt(vec2 place) {
  return bump(place - placeOf(POINTER.xy), .22) * POINTER.z * pointer;
}

Point pointOf(ivec2 cell) {
  vec2 offset = (stored(cell) * 2. - 1.) * WANDER * scatter, relief = stored(cell + ivec2(0, grid().y));
  vec2 place = homeOf(cell, grid()) + offset * cellSize();
  if (PLAIN) {
    float sunk = relief.x * depth;
    return Point(vec2(cell) + offset, place, pow(1. - sunk, 1.5) * 1.25, sunk * sunk * .0045, 1.);
  }
  // Laid down, the bottom of the frame comes near and the top goes far, where it fades.
  float away = coordOf(place).y, scale = mix(1., 1. / (.3 + .75 * away), tilt);
  place = vec2(place.x * scale, mix(place.y, (.42 + (relief.y - .5) * .3 * scale - .3 * scale) * u_widget.w, tilt));
  float touch = touchAt(place), sunk = relief.x * depth * (1. - min(touch, 1.));
  place += placeOf(POINTER.xy) * POINTER.z * pointer * (sunk - .5 * depth) * .05;
  float presence = pow(1. - sunk, 1.5) * 1.25 * mix(1., fading(.6, 1., away), tilt) * (1. + touch);
  return Point(vec2(cell) + offset, place, presence, sunk * sunk * .0045, mix(1., scale * .7, tilt));
}

float closeness(Point one, Point other) {
  return saturate(1. - distance(one.inGrid, other.inGrid) / max(LONGEST * sqrt(reach), 1e-3));
}

vec4 inkOf(vec2 place, float opacity) {
  vec4 color = inkAt(hueAt(place));
  return vec4(color.rgb / max(color.a, 1e-4), color.a * opacity);
}

void drawLine(Point from, Point to, float strength, int key) {
  float along = isf_FragNormCoord.x, blur = mix(from.blur, to.blur, along) * .5;
  if (strength <= 0.) return;
  // Under a pixel, or out of focus, a line gets fainter as it gets wider.
  float radius = .001 * mix(from.scale, to.scale, along), soft = max(pixel() * .7, blur), drawn = max(radius, soft * .7);
  float across = (isf_FragNormCoord.y * 2. - 1.) * (drawn + soft), presence = mix(from.presence, to.presence, along);
  vec2 place = mix(from.place, to.place, along);
  Life life = lifeOf(signal, signal_lap, random4(key, 1).x);
  vec4 luck = random4(key, life.number + 2);
  ink = inkOf(place, strength * presence * radius / drawn);
  shape = vec4(0, across, drawn, soft);
  shine.x = step(luck.x, pulses * .6) * saturate(strength * 5.) * sqrt(presence) * 1.5;
  shine.y = life.age * 1.8 - .05 - (luck.y < .5 ? along : 1. - along);
  placeVertex(place + leftOf(normalize(to.place - from.place + 1e-6)) * across);
}

void drawFacets(ivec2 cell) {
  if (!isInGrid(cell + 1)) return;
  // Its two triangles share the diagonal, and each has a corner of its own.
  bool isUpper = gl_VertexID % 6 > 2;
  ivec2 own = isUpper ? ivec2(1) : ivec2(0);
  Point a = pointOf(cell + ivec2(1, 0)), b = pointOf(cell + ivec2(0, 1)), c = pointOf(cell + own), corner = c;
  if (gl_VertexID % 3 == 0) corner = a;
  if (gl_VertexID % 3 == 1) corner = b;
  vec2 one = a.inGrid - c.inGrid, other = b.inGrid - c.inGrid;
  float joined = smoothstep(0., .3, min(closeness(a, b), min(closeness(a, c), closeness(b, c))) + facets * facets * .5);
  // It catches the light by how it is stretched, as if that were a tilt.
  float sheen = .5 + .5 * sin(dot(one, vec2(2.1, 3.3)) + dot(other, vec2(3.7, -1.9)) + 9. * random4(keyOf(cell, grid()), 1 + own.x).y);
  ink = inkOf(corner.place, facets * joined * corner.presence * (.12 + .75 * sheen * sheen));
  if (facets * joined > 0.) placeVertex(corner.place);
}

void drawLink(ivec2 cell, int nth) {
  ivec2 other = nth < LINES ? cell + ivec2((nth + 3) % 5 - 2, (nth + 3) / 5) : cell;
  if (!isInGrid(other)) return;
  Point point = pointOf(cell), partner = pointOf(other);
  float strength = smoothstep(0., .5 * sqrt(reach) * (.25 + .75 * scatter), closeness(point, partner)) * .85;
  if (nth == LINES) {
    if (PLAIN) return;
    partner = Point(vec2(0), placeOf(POINTER.xy), 1., 0., 1.);
    strength = saturate(1. - distance(point.place, partner.place) / cellSize().y / 2.2) * POINTER.z * min(pointer, 1.);
  }
  drawLine(point, partner, strength, keyOf(cell, grid()) * 16 + (nth < LINES ? nth + 1 : 0));
}

void drawPoint(ivec2 cell) {
  Point point = pointOf(cell);
  float radius = size * point.scale * (.0026 + .004 * pow(random4(keyOf(cell, grid()), 0).x, 3.)), soft = max(pixel() * .7, point.blur);
  float drawn = max(radius + point.blur, soft * .7), halo = glow * .5 * min(point.presence, 1.), haloRadius = drawn * 7.;
  ink = inkOf(point.place, min(sqrt(point.presence) * 1.2, 1.) * radius / drawn);
  // The halo falls off as a cube, and the quad ends where that is too faint to show.
  float extent = max(haloRadius * (1. - pow(FAINTEST / max(halo * ink.a, FAINTEST), 1. / 3.)), drawn + soft);
  shape = vec4((isf_FragNormCoord * 2. - 1.) * extent, drawn, soft);
  shine = vec2(halo, 1. / haloRadius);
  placeSquare(point.place, extent);
}

void main() {
  ink = shape = vec4(0);
  shine = vec2(0);
  if (PASSINDEX < 3) return;
  hideQuad();
  int cells = grid().x * grid().y, nth = quadIndex() / cells, index = quadIndex() - nth * cells;
  ivec2 cell = ivec2(index % grid().x, index / grid().x);
  if (PASSINDEX == 3) drawFacets(cell);
  if (PASSINDEX == 4) drawLink(cell, nth);
  if (PASSINDEX == 5) drawPoint(cell);
}
