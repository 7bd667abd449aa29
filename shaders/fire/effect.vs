#include "lib/quad.glsl"
#include "lib/inks.glsl"
#include "lib/lives.glsl"
#include "lib/mean.glsl"

out vec3 spark;
out float cutOut;

#include "fire/fuel.glsl"
#include "fire/stack.glsl"

// The way from its start, at an age.
vec2 flown(float age, vec4 kind) {
  vec2 eddy = heading(kind.y * TAU + age * (kind.z - .5) * 14.) - heading(kind.y * TAU);
  return (vec2(wind * .7 + (kind.w - .5) * .35, .4 + .6 * kind.x) * age + eddy * .05 * age) * (.55 + tall() * .7);
}

void drawSpark(int index) {
  Life life = lifeOf(flight, flight_lap, random4(index, 0).x);
  vec4 luck = random4(index, life.number * 2 + 1), kind = random4(index, life.number * 2 + 2);
  vec2 start = placeOf(luck.xy);
  if (isEdge()) start = vec2(start.x * min(breadth * 1.1, 1.2) - wind * .3 * breadth, luck.y * size * .3 - u_widget.w * .5);
  if (from_ring) start = heading(luck.x * TAU) * ringRadius() - vec2(0, .06);
  hideQuad();
  if (isShape() && shapeAt(start, .04) < .15) return;
  float age = life.age * min(life.span, 1.5), cooled = life.age / mix(.5, 1., luck.z);
  vec2 place = start + flown(age, kind), streak = flown(age + .02 * drift, kind) - flown(age, kind);
  float radius = .002 + .0035 * pow(luck.w, 5.), drawn = max(radius, pixel() * 1.3);
  float flicker = .7 + .3 * sin(age * 40. + kind.z * 99.);
  spark = inkAt(.75 - cooled * .8).rgb * smoothstep(0., .1, cooled) * saturate(1. - cooled) * flicker * 5. * radius / drawn;
  // It is lost in the flames, and hidden by what burns.
  spark *= saturate(1. - 5. * peak(textureLod(flames, coordOf(place), 0.).rgb)) * (1. - cutOut * textureLod(inputImage, coordOf(place), 0.).a);
  vec2 way = normalize(streak + 1e-6);
  placeQuad(place, way * drawn + streak, leftOf(way) * drawn);
}

void main() {
  spark = vec3(0);
  onLog = vec4(0);
  logWay = vec2(0);
  logNumber = 0.;
  logDepth = 0.;
  // Words and logos leave much of the frame clear, and the bars beside a photo less.
  isCutOut = textureSize(inputImage, 0) != ivec2(1) && meanOf(inputImage).a < .6;
  cutOut = float(isCutOut);
  if (PASSINDEX == 5) drawLog(quadIndex());
  if (PASSINDEX == 6) drawSpark(quadIndex());
}
