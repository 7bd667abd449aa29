#include "explode/front.glsl"
#include "lib/sprite.glsl"
#include "lib/picture.glsl"
#include "explode/burning.glsl"

// What dust and a morph's particles share: how one looks, and how the pointer pushes it.

out vec4 v_color; // The cell's colour.
out vec4 v_tone; // rgb: light to add. a: opacity.
out vec4 v_frame; // xy: the particle's own x axis. zw: its half-size in pixels. When plain: centre and reach.
out vec4 v_home; // xy: the cell's centre. z: how far it has taken its shape. w: how far it is ash.

vec2 cellPx() {
  return u_cells.zw / u_grid.xy;
}

// The mipmap in which a texel is about one cell.
float cellLevel() {
  return max(log2(cellPx().x) - .5, 0.);
}

// `age` is 0 for a particle in its place in a picture, where it is exactly its cell.
void placeParticle(vec2 home, vec2 at, float age, float opacity, float wear, vec4 traits, vec4 luck) {
  float stir = 0.;
  if (!PLAIN) {
    stir = max(stirAt(at, traits.x), 0.);
    vec2 away = (at - u_touch.xy) * u_widget.zw;
    at += (away / (length(away) + .02) * .1 + (luck.xy - .5) * .07) * stir * stir * mix(.5, 1.3, traits.y) / u_widget.zw;
  }

  // Dust thins out before the drawing's edge, which would otherwise cut it off in a straight line.
  vec2 clearance = (.5 - abs(at - .5)) * u_widget.zw;
  opacity *= mix(1., smoothstep(0., .04 + .15 * bleed, min(clearance.x, clearance.y)), smoothstep(0., .25, age) * (1. - u_grid.w));

  float formed = smoothstep(0., .2, age + stir * .2);
  vec2 halfSize = .5 * cellPx() * mix(1., size * (.75 + .25 * traits.w + saturate(traits.w * 12. - 11.1)) * (1. - .25 * wear), formed);
  // Of ash, a few cells become flakes, and the rest burn away.
  float burnt = ash * saturate(age * 16.), flake = saturate(traits.z * 70. - 69.);
  halfSize *= 1. + burnt * flake * formed * 6.;
  opacity *= 1. - burnt * step(flake, 0.) * step(luck.w, .97);
  if (!PLAIN && shape_square) halfSize.y *= .55 + .45 * cos(age * 14. * luck.z);
  // Under a pixel, a particle gets fainter instead of smaller. The quarter pixel closes seams between new ones.
  vec2 drawn = max(halfSize, .5);
  opacity *= halfSize.x * halfSize.y / (drawn.x * drawn.y);
  drawn += .25 * (1. - formed);

  float spark = step(.97, luck.w) * (.6 + .4 * sin(age * 30. + luck.x * 99.)) * formed;
  float heat = glow * ember.a * (.5 * exp(-age * mix(14., 2., luck.w * luck.w) / max(glow * glow, 1.)) + 2. * spark);
  v_tone = vec4(ember.rgb * heat * smoothstep(0., .1, u_grid.z) * mix(1., formed, u_grid.w), opacity);
  v_color.rgb *= 1. - saturate(heat - .25) * formed;
  // Dust in the air catches the light, which keeps a dark picture's dust visible.
  v_color.rgb *= 1. + min(glow * 2.5, 1.) * formed * (v_color.a - peak(v_color.rgb)) * 1.2;
  if (PLAIN) {
    // Too small for its outline to show, so the fragment shader has only a disc to cut out.
    v_color = vec4(burning(v_color, v_tone.rgb), v_color.a) * opacity;
    v_frame = vec4(at * u_widget.xy, drawn.x + .5 + .3 * (1. - formed), 0);
    placeSquare(v_frame.xy, drawn.x + .1);
  } else {
    v_frame = vec4(heading((age + stir * .2) * (traits.w - .5) * 12.), drawn);
    v_home = vec4(home, formed, burnt);
    float reach = shape_round && formed == 1. ? max(drawn.x, drawn.y) : dot(abs(v_frame.xy), vec2(max(drawn.x, drawn.y)));
    placeSquare(at * u_widget.xy, reach + .25);
  }
}
