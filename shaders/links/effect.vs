#include "lib/quad.glsl"
#include "lib/inks.glsl"
#include "lib/lives.glsl"
#include "links/grid.glsl"

out vec4 ink, shape;
out vec3 extra;

// In cells. A point three cells away is at least 3 - 2 * WANDER off, so no line is ever missed.
const float WANDER = .6, LONGEST = 3. - 2. * WANDER;
// A cell draws its facets, its lines, its line to the pointer and its point. The header's COUNT has their sum.
const int LINES = 12;

struct Point {
  vec2 inGrid, place;
  float presence, blur, scale;
};

ivec2 grid() {
  return textureSize(points, 0) / ivec2(1, 2);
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
  extra = vec3(luck.y < .5 ? along : 1. - along, life.age * 1.8 - .05, step(luck.x, pulses * .6) * saturate(strength * 5.) * sqrt(presence) * 1.5);
  placeVertex(place + leftOf(normalize(to.place - from.place + 1e-6)) * across);
}

void drawFacets(ivec2 cell) {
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
  shape = vec4(0, 0, 1, .1);
  if (facets * joined > 0.) placeVertex(corner.place);
}

void drawPoint(Point point, int key) {
  float radius = size * point.scale * (.0026 + .004 * pow(random4(key, 0).x, 3.)), soft = max(pixel() * .7, point.blur);
  float drawn = max(radius + point.blur, soft * .7), halo = glow * .5 * min(point.presence, 1.);
  float extent = glow > 0. ? drawn * 7. : drawn + soft;
  ink = inkOf(point.place, min(sqrt(point.presence) * 1.2, 1.) * radius / drawn);
  shape = vec4((isf_FragNormCoord * 2. - 1.) * extent, drawn, soft);
  extra = vec3(-1, 0, halo);
  placeSquare(point.place, extent);
}

void main() {
  ink = shape = vec4(0);
  extra = vec3(0);
  if (PASSINDEX < 3) return;
  hideQuad();
  // Part by part, so that every point lies over every line.
  int cells = grid().x * grid().y, part = quadIndex() / cells, index = quadIndex() - part * cells;
  ivec2 cell = ivec2(index % grid().x, index / grid().x);
  ivec2 other = cell + (part == 0 ? ivec2(1) : part > LINES ? ivec2(0) : ivec2((part + 2) % 5 - 2, (part + 2) / 5));
  if (other.x < 0 || any(greaterThanEqual(other, grid()))) return;
  int key = keyOf(cell, grid());
  Point point = pointOf(cell);
  if (part == 0) {
    drawFacets(cell);
  } else if (part <= LINES) {
    Point partner = pointOf(other);
    drawLine(point, partner, smoothstep(0., .5 * sqrt(reach) * (.25 + .75 * scatter), closeness(point, partner)) * .85, key * 16 + part);
  } else if (part == LINES + 1) {
    Point hand = Point(vec2(0), placeOf(POINTER.xy), 1., 0., 1.);
    if (!PLAIN) drawLine(point, hand, saturate(1. - distance(point.place, hand.place) / cellSize().y / 2.2) * POINTER.z * min(pointer, 1.), key * 16);
  } else {
    drawPoint(point, key);
  }
}
