#include "lib/hash.glsl"
#include "lib/palette.glsl"
#include "model/point.glsl"
#include "swarm/space.glsl"

uniform vec4 u_ends; // xy: for each end, a model's points, 0 for a picture, or -1 for nothing. z: progress. w: the count.

// The bit of a photo that a particle carries.
struct Piece {
  vec2 home;
  vec3 color; // At its middle.
  float share; // How much its detail shows.
  bool isSecond;
};

const Piece NO_PIECE = Piece(vec2(0), vec3(0), 0., false);

// A particle at rest in one of the ends.
struct Mote {
  vec3 place;
  vec4 color; // Straight alpha.
  float pitch; // The distance to its neighbours.
  float freedom; // Less in fine detail, which has to stay legible.
  Piece piece;
};

Mote between(Mote from, Mote to, float share) {
  Piece piece = to.piece;
  piece.share = mix(from.piece.share, piece.share, share);
  float pitch = mix(from.pitch, to.pitch, share), freedom = mix(from.freedom, to.freedom, share);
  return Mote(mix(from.place, to.place, share), mix(from.color, to.color, share), pitch, freedom, piece);
}

// xy: a flow that never bunches particles. z: a level from -1 to 1.
vec3 eddies(vec2 place) {
  vec2 at = clamp(toDrawing(place), .02, .98);
  return field(vec2(at.x, mix(PUSH_ROWS, 1., at.y)));
}

// The eye moves a little, so near particles slide over far ones.
vec2 eyeSway() {
  return vec2(sin(u_clock.z * 3.), .5 * cos(u_clock.z * 2.)) * .3;
}

vec2 boxSize() {
  return u_box.zw / unitPx();
}

// Takes a place in a ball of radius 1 to the widget, in perspective.
vec3 staged(vec3 place) {
  return vec3(place.xy / (1.06 - .16 * place.z), place.z * .3) * min(boxSize().x, boxSize().y) * .44;
}

// `area` is that of a surface in the ball.
float pitchOn(float area) {
  return sqrt(area / u_ends.w) * min(boxSize().x, boxSize().y) * .44;
}
