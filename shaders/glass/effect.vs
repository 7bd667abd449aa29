#include "lib/quad.glsl"
#include "lib/lives.glsl"

out vec3 drop;
out vec2 crossing;

// Of each hundred quads, the first are a drop that runs: its track, the beads that it leaves, and itself.
const int GROUP = 100, BEADS = 8;

// How far a running drop has come, from 0 to 1. It sticks and slips.
float runAt(float age, float luck) {
  return age + .028 * sin(age * TAU * 5. + luck * TAU) * sin(age * TAU * .5);
}

vec2 trackAt(float run, vec4 luck, float span) {
  float height = u_widget.w * (.6 - .3 * luck.y) - run * span * (u_widget.w + .3);
  return vec2(placeOf(luck.xy).x + (sin(height * 17. + luck.z * 50.) * .002 + sin(height * 5. + luck.w * 50.) * .003) * size, height);
}

void drawRunner(int group, int part) {
  Life life = lifeOf(fall, fall_lap, random4(group, 0).x);
  vec4 luck = random4(group, life.number + 1), own = random4(group * GROUP + part, life.number + 200);
  float run = runAt(life.age, luck.z), span = min(life.span, 1.2), radius = size * (.014 + .011 * luck.w);
  float alive = smoothstep(0., .02, life.age) * fading(.85, 1., life.age);
  vec2 head = trackAt(run, luck, span);
  if (part == 0) {
    float reach = min(run * span * (u_widget.w + .3), .5) * .5;
    drop = vec3(radius, alive, 1);
    placeQuad(head + vec2(0, reach), vec2(radius * .9, 0), vec2(0, reach));
  } else if (part <= BEADS) {
    float left = (float(part) - own.x) / float(BEADS) * .8;
    radius *= (.2 + .25 * own.y) * smoothstep(0., .02, run - left) * fading(.2, .5, run - left);
    drop = vec3(radius, alive, 0);
    placeSquare(trackAt(left, luck, span), radius);
  } else {
    drop = vec3(radius, alive, 0);
    placeQuad(head, vec2(radius, 0), vec2(0, radius * 1.35));
  }
}

// One that lands, and slowly dries.
void drawDroplet(int index) {
  Life life = lifeOf(fall, fall_lap, random4(index, 0).y);
  vec4 luck = random4(index, life.number + 400);
  float radius = size * (.0025 + .003 * luck.w + .012 * pow(luck.z, 7.)) * smoothstep(0., .01, life.age) * sqrt(fading(.6, 1., life.age));
  drop = vec3(radius, 1, 0);
  placeQuad(placeOf(luck.xy), vec2(radius, 0), vec2(0, radius * (1. + .25 * luck.w)));
}

void main() {
  int index = quadIndex();
  drop = vec3(0);
  crossing = heading(radians(direction));
  // Clear glass shows the picture itself, and not the blur of it.
  if (PASSINDEX == 0 && frost == 0. && textureSize(inputImage, 0) != ivec2(1)) hideQuad();
  if (PASSINDEX != 1) return;
  if (index % GROUP < BEADS + 2) drawRunner(index / GROUP, index % GROUP);
  else drawDroplet(index);
}
