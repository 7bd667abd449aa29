/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true, "MIPMAPS": true },
    { "NAME": "from", "TYPE": "long", "OPTIONS": ["auto", "edge", "shape", "ring"],
      "DESCRIPTION": "What burns: the bottom edge, the source's shape or a ring. `auto` takes the shape of words or a logo, and else the edge." },
    { "NAME": "finish", "TYPE": "long", "OPTIONS": ["glow", "paint"],
      "DESCRIPTION": "Glowing gas, or solid colour, which holds on a light page." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 0.8, "MIN": 0.05, "MAX": 1.5, "DESCRIPTION": "How high the flames reach, in short sides. A shape's are half that." },
    { "NAME": "breadth", "TYPE": "float", "DEFAULT": 1, "MIN": 0.05, "MAX": 1, "GROUP": "Place", "DESCRIPTION": "How much of the edge burns, or how wide the ring is." },
    { "NAME": "logs", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How thick the logs are at the bottom edge. Above 0, it burns in the sharp tongues of a wood fire." },
    { "NAME": "brightness", "TYPE": "float", "DEFAULT": 1, "MIN": 0.2, "MAX": 3, "DESCRIPTION": "How hot it burns." },
    { "NAME": "sparks", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1, "DESCRIPTION": "How many sparks fly." },
    { "NAME": "smoke", "TYPE": "float", "DEFAULT": 0.45, "MIN": 0, "MAX": 1, "DESCRIPTION": "How thick the smoke is." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast it rises. At 0 it is still, and costs nothing." },
    { "NAME": "wind", "TYPE": "float", "DEFAULT": 0.1, "MIN": -1, "MAX": 1, "GROUP": "Motion", "DESCRIPTION": "Leans it to the right, or to the left when negative." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#ff1a00", "DESCRIPTION": "The colour of the coolest flame." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#ff7a0a", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ffdf7a", "DESCRIPTION": "The colour of the hottest flame." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#030102", "DESCRIPTION": "The colour behind the fire." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback", "DESCRIPTION": "How large a flame the pointer carries." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "PLAIN": "$logs",
  "CLOCKS": [{ "NAME": "rise", "RATE": "$drift * 1.1" }, { "NAME": "churn", "RATE": "$drift * 0.6" }, { "NAME": "flight", "RATE": "$drift * 0.8" }],
  "USEFUL_SIDE": "(1 - $PICTURE) * (1 - ceil($logs)) * (600 + 300 * $sparks + 200 * $finish)",
  "REACH": { "flames": 1.7, "spill": 0 },
  "PASSES": [
    { "TARGET": "fuel", "HALF": true, "SIDE": 160 },
    { "TARGET": "eddies", "HALF": true, "SIDE": "200 + 100 * ceil($logs)" },
    { "TARGET": "flames", "HALF": true, "MIPMAPS": true, "SIDE": 480 },
    { "TARGET": "spill", "HALF": true, "SIDE": 40 },
    {},
    { "DRAW": "quads", "COUNT": "ceil($logs) * 7 * 6", "BLEND": "over" },
    { "DRAW": "quads", "COUNT": "$sparks * 400 * min(max($WIDTH / $HEIGHT, 1), 6)", "BLEND": "over" }
  ],
  "PRESETS": {
    "campfire": { "from": "edge", "breadth": 0.42, "size": 1.3, "brightness": 0.9, "smoke": 0.6, "wind": 0.05 },
    "embers": { "from": "edge", "size": 0.35, "brightness": 0.7, "sparks": 1, "smoke": 0.9, "drift": 0.35, "wind": 0.6 },
    "spirit": { "size": 0.65, "sparks": 0.15, "smoke": 0.2, "drift": 0.35, "wind": 0, "color1": "#2b1fff", "color2": "#0a7cff", "color3": "#8ffff0", "background": "#02020d" },
    "ring": { "from": "ring", "breadth": 0.56, "size": 0.7, "brightness": 0.6, "smoke": 0.2, "wind": 0 },
    "hearth": { "logs": 0.6, "breadth": 0.66, "size": 0.95, "sparks": 0.16, "smoke": 0.15, "drift": 0.6, "wind": 0, "color1": "#ff2a00", "color2": "#ff8a14", "color3": "#ffe08a", "background": "#070302" }
  }
}*/

// A flame is a thin sheet where hot gas meets air. It glows as that gas cools on its way up, and the rising air folds
// it, more the higher it has come. Sheets that are seen edge on, or through each other, are brightest.
//
// Nothing is simulated. Fuel is smeared upwards into heat, and a pixel looks that up at a place which rising noise has
// bent several times. So any moment can be drawn by itself.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/light.glsl"
#include "lib/glow.glsl"
#include "lib/lives.glsl"

in vec3 spark;
in float cutOut;

#include "fire/fuel.glsl"
#include "fire/wood.glsl"

// Wood burns in separate tongues, which start among the logs and are tallest in the middle.
vec2 overLogs(vec2 place) {
  float height = (place.y - floorLevel() - logRadius() * 2.) / tall(), across = place.x - wind * .6 * height * tall();
  // A wide fire falls away only at its ends.
  float plateau = max(bedWidth() * .5 - .6, 0.), outwards = max(abs(across) - plateau, 0.) / (1. - 2. * plateau / bedWidth());
  float bed = bedAt(outwards * (1.4 + .3 * max(height, 0.)));
  float flare = streaming(vec2(across * 5. / (.2 + tall()), height * .5), churn, churn_lap, 1., 0., 3).y;
  float heat = pow(bed, .4) * (.9 + .1 * flare) - max(height, 0.) * (.92 - .2 * flare);
  return vec2(heat, bed * saturate(1. - height * .4)) * smoothstep(-.26, -.02, height);
}

// r: heat, from 1 at the fuel to 0 at the tips. g: the same for smoke, which goes further.
vec4 smeared() {
  vec2 place = placeOf(isf_FragNormCoord), heat = vec2(0), down = -vec2(wind * .6, 1) * tall();
  if (hasLogs()) {
    heat = overLogs(place);
  } else if (isEdge()) {
    float height = isf_FragNormCoord.y * u_widget.w / tall(), bed = bedAt(place.x + down.x * height);
    // It flares here and dies down there.
    bed *= .88 + .16 * streaming(vec2(place.x * 1.5 / (.2 + tall()), height * .5), churn, churn_lap, 1., 0., 3).y;
    heat = vec2(bed * exp(-height * 1.25) * saturate(1.5 - height * .8), sqrt(bed) * saturate(1. - height * .4));
  } else {
    for (float below = 0.; below < 1.; below += 1. / 28.) {
      float solid = min(shapeAt(place + down * (below + (from_ring ? 0. : .07)), tall() * (.05 + .3 * below)) * (from_ring ? .9 : 1.4 + below), 1.);
      heat = max(heat, solid * vec2(pow(1. - below, 1.3), .6 - below * .6));
    }
  }
  vec2 away = place - placeOf(POINTER.xy);
  float torch = POINTER.z * (1. - length(away / vec2(.075, away.y > 0. ? .3 : .05)) / max(pointer, 1e-3));
  return clamp(vec4(max(heat, 0.) + max(torch, 0.), 0, 1), 0., 1.);
}

vec4 stirred() {
  vec2 p = placeOf(isf_FragNormCoord) / (.2 + tall());
  p.x -= p.y * wind * .6;
  if (isWood()) p.x *= 1.45;
  vec2 large = streaming(p * vec2(2.4, 1.25), rise, rise_lap, 1., churn.x, 0);
  vec2 middle = streaming(p * vec2(5, 2.4) + large.y * vec2(.45, .2), rise, rise_lap, 3., churn.x * 2., 1);
  vec2 small = streaming(p * vec2(11, 5) + middle.y * vec2(.55, .3) + large.y * vec2(.9, 0), rise, rise_lap, 7., churn.x * 3., 2);
  return .5 + .5 * vec4(large.y, middle.y, small.y, large.x * .22);
}

vec4 eddiesAt(vec2 place) {
  return textureLod(eddies, coordOf(place), 0.) * 2. - 1.;
}

// The heat that is left once air has eaten into it, wherever the noise is far from 0. That leaves tongues along the lines
// between. Each `layer` is folded in a way of its own.
float flameAt(vec2 place, float layer) {
  float loose = tall() * (from_ring ? .55 : 1.) * (1.15 - textureLod(fuel, coordOf(place), 0.).r);
  vec4 near = eddiesAt(place), own = eddiesAt(place * (1. - .22 * abs(layer)) * vec2(layer < 0. ? -1 : 1, 1) + near.yz * vec2(.06, .025) * loose);
  float heat = textureLod(fuel, coordOf(place + (near.xw * vec2(.13, .05) + own.yx * vec2(.07, .14) + own.z * .02) * loose), 0.).r;
  float eaten = .6 * abs(own.y) + .28 * abs(own.z) + .3 * (.5 - .5 * own.x) + .07 * abs(layer);
  // Air gets between logs, and parts their flames down to the root.
  if (isWood()) return max(heat * (isEdge() ? 1. : .82) - eaten * 1.15 + .08, 0.);
  return max(heat * (isEdge() ? 1.2 : 1.) - eaten * (1. - .45 * heat * heat) - .03, 0.);
}

// A flame over wood is full of soot. Where it is hot it has a sharp edge and a bright sheet, and its tips fade to red.
vec3 tongueOf(float heat, vec2 place) {
  float fed = textureLod(fuel, coordOf(place), 0.).r, inside = smoothstep(.1, .27 - .14 * fed, heat), sheet = bell((heat - .2) * 13.);
  return inkAt(heat * 1.35 + fed * .2 - .05).rgb * (inside * (.08 + .7 * sheet * fed + 18. * heat * heat * heat + heat * .6) + heat * .25);
}

// rgb: packed light, or for paint the heat of each layer. a: smoke.
vec4 burnt() {
  vec2 place = placeOf(isf_FragNormCoord);
  vec3 light = vec3(0), heats;
  for (int index = 0; index < 3; index++) {
    float layer = float(index) - 1.;
    // Hot gas shines as a high power of its heat. The sheet in which it burns adds a bright line.
    float heat = flameAt(place, layer), sheet = bell((heat - .3) * 14.);
    heats[index] = heat;
    vec3 shine = isWood() ? tongueOf(heat, place) : inkAt(heat * 1.25 - .08).rgb * (heat * heat * (2.2 + 4. * heat * heat) + sheet * .22);
    light += shine * (1. - .4 * abs(layer));
  }
  // The hoop itself glows, and keeps the fire round.
  if (from_ring) light += inkAt(.8).rgb * ringAt(place, .007) * 4.;
  vec4 near = eddiesAt(place), far = eddiesAt(place * .55 + near.wx * .04);
  float soot = textureLod(fuel, coordOf(place + far.wx * .1), 0.).g * smoothstep(-.6, 1.1, far.x * .7 + far.y * .5 + far.z * .2 + near.y * .15);
  return vec4(finish_paint ? heats : packLight(light * brightness).rgb, soot * smoke);
}

// Paint covers the page as soon as there is any heat, so thin flame is as deep in colour as thick.
vec4 painted(vec3 heats) {
  float heat = (peak(heats) * .6 + dot(heats, vec3(.2))) * brightness;
  return inkAt(heat * 1.25 - .15) * smoothstep(.07, .2, heat);
}

// The light that the flames cast around them.
vec3 spiltAt(vec2 at) {
  vec3 root = textureLod(spill, at, 0.).rgb;
  return root * root * mix(vec3(1), color1.rgb, .6) * float(finish_glow);
}

vec4 shown() {
  vec2 at = isf_FragNormCoord;
  vec4 fire = IMG_THIS_PIXEL(flames), ground = groundAt(at);
  vec3 spilt = spiltAt(at);
  // Letters stay in front of their flames, which leave the gaps in them dark, so that they can be read.
  bool isLettered = isShape() && isCutOut;
  float clear = isLettered ? 1. - .8 * smoothstep(.25, .7, shapeAt(placeOf(at), .05)) : 1.;
  vec4 flame = finish_paint ? painted(fire.rgb) * clear : asInk(unpackLight(fire) * clear * clear);
  // Smoke is lit from below by the fire.
  vec4 color = over(flame, lit(over(vec4(.16 + spilt * 2. + color1.rgb * .1, 1) * fire.a, ground), spilt));
  return dithered(isLettered ? over(pictureAt(at), color) : color);
}

// A log, and the flames that lick round it.
vec4 logged() {
  vec2 at = gl_FragCoord.xy / RENDERSIZE;
  vec2 place = placeOf(at);
  vec4 wood = woodAt(spiltAt(at));
  // The hottest tongues pass in front, and more of them if it lies further back. They start faintly, at its underside.
  float tongue = logDepth < .5 ? 0. : flameAt(place, logDepth < 2.5 ? 1. : -1.) + (logDepth - 3.7) * .06;
  float licked = smoothstep(.18, .72, tongue) * smoothstep(-1.3, 1.1, onLog.y / onLog.w);
  // Their glare softens its outline.
  licked = max(licked, .4 * smoothstep(.5, 1.2, abs(onLog.y) / onLog.w));
  float behind = peak(unpackLight(textureLod(flames, at, 0.))) * float(finish_glow);
  vec3 light = inkAt(.25 + licked * licked * .42).rgb * min(behind, 5.) * licked * licked;
  return dithered(over(asInk(light + spiltAt(at) * .12) * wood.a, wood));
}

void main() {
  isCutOut = cutOut > .5;
  if (PASSINDEX == 0) gl_FragColor = smeared();
  if (PASSINDEX == 1) gl_FragColor = stirred();
  if (PASSINDEX == 2) gl_FragColor = burnt();
  if (PASSINDEX == 3) gl_FragColor = sqrt(glowOf(flames, isf_FragNormCoord, .45));
  if (PASSINDEX == 4) gl_FragColor = shown();
  if (PASSINDEX == 5) gl_FragColor = logged();
  if (PASSINDEX == 6) gl_FragColor = straight(asInk(spark * pow(saturate(1. - length(isf_FragNormCoord * 2. - 1.)), 1.5)));
}
