// Markup as sites write it. In each case <fx> is the tag, <img> has a picture of 120x80, and `&` is the case's cell.
// Rules under `.later` start to apply only once the effect is drawn.

const styled = (css) => `<fx><img style="${css}"></fx>`;
const boxed = (css) => styled(`width:110px;height:100px;${css}`);
const within = (css, html = styled("")) => `<div style="${css}">${html}</div>`;
const FILL = "position:absolute;inset:0;width:100%;height:100%";
const CAPTION =
  '<a href="#" style="color:#fff;background:#000;font:bold 20px sans-serif;place-self:start;grid-area:1/1">Over</a>';

export const PICTURES = {
  plain: styled(""),
  "next/image": `<fx><img width="120" height="80" decoding="async" data-nimg="1" style="color:transparent"></fx>`,
  "next/image fill": within("position:relative;height:100px", styled(`${FILL};object-fit:cover;color:transparent`)),
  "cover top": styled("width:140px;height:40px;object-fit:cover;object-position:top"),
  "cover by edges": boxed("object-fit:cover;object-position:right 10px bottom 0"),
  "contain, with a background": boxed("object-fit:contain;object-position:0 20%;background:#fc0"),
  stretched: boxed(""),
  none: boxed("object-fit:none;object-position:-20px 30px"),
  "scale-down": styled("width:140px;height:100px;object-fit:scale-down"),
  "important position": boxed("object-fit:cover;object-position:left!important;border:4px solid red"),
  "centred by translate": within(
    "position:relative;height:100px",
    styled("position:absolute;top:50%;left:50%;transform:translate(-50%,-50%)"),
  ),
  "turned and scaled": styled("rotate:20deg;scale:.8;transform-origin:30% 30%;margin:10px"),
  filter: styled("filter:grayscale(1) drop-shadow(6px 6px 0 red)"),
  opacity: styled("opacity:.4;background:#000"),
  "border, padding and radius": styled("border:5px solid #c00;padding:6px;border-radius:30px;background:#0c0"),
  round: styled("border-radius:50%"),
  "rounded, with room to bleed": [
    styled("border-radius:30px"),
    '<mote-fx effect="explode" progress="0" bleed=".2"><img src="/shown.png" style="border-radius:30px"></mote-fx>',
  ],
  "shadow and outline": styled("box-shadow:8px 8px 0 #000;outline:4px solid #f80;margin:6px"),
  "clip-path": styled("clip-path:polygon(50% 0,100% 100%,0 100%)"),
  mask: styled("mask-image:linear-gradient(#000,#0000)"),
  "blend with the page": within("background:#f40", styled("mix-blend-mode:multiply")),
  pixelated: '<fx><img data-size="tiny" style="width:120px;height:80px;image-rendering:pixelated"></fx>',
  "centred by margins": styled("display:block;margin:10px auto;width:90px"),
  floated: "<fx><img style='float:right;width:90px'>Some words beside it</fx>",
  "right to left": within("direction:rtl", styled("padding-inline-start:14px;background:#000")),
  vertical: within("writing-mode:vertical-rl;width:140px", styled("margin-block-start:9px")),
  "larger than the tag": '<fx style="width:60px;height:40px"><img></fx>',
  "clipped by the tag": '<fx style="width:70px;height:60px;overflow:hidden;border-radius:20px"><img></fx>',
  "clipped by a static ancestor": within("width:70px;height:50px;overflow:hidden"),
  "in a row": `<fx style="display:flex;gap:9px;justify-content:space-between"><img style="width:90px"><b>Hi</b></fx>`,
  "under a caption in its grid": `<fx style="display:grid"><img style="grid-area:1/1">${CAPTION}</fx>`,
  "under a caption in the page's grid": within("display:grid", `<fx style="grid-area:1/1"><img></fx>${CAPTION}`),
  "under a caption placed from outside": within(
    "position:relative;padding:20px 0 0 20px",
    `<fx><img><b style="position:absolute;top:9px;left:9px;background:#fff">Over</b></fx>`,
  ),
  "over a sibling": `<fx><img style="position:relative;z-index:2"></fx>${within("position:relative;margin-top:-40px;height:50px;background:#000", "")}`,
  "in a picture": within(
    "position:relative;height:100px",
    `<fx><picture style="${FILL};opacity:.6;overflow:hidden;border-radius:40px"><img style="width:100%;height:100%;object-fit:cover"></picture></fx>`,
  ),
  "in an inline picture": "<fx style='text-align:right'><picture><img style='margin-top:12px'></picture></fx>",
  "an inline tag": "A <fx style='display:inline'><img style='width:90px'></fx> b",
  reset: `<style>& * {all:unset;display:revert} & style {display:none}</style>${styled("")}`,
  zoom: within("zoom:2", styled("width:60px;margin:5px")),
  "scale(3)": within("transform:scale(3);transform-origin:0 0", styled("width:42px;margin:3px")),
  "in a turned parent": within("transform:rotate(-15deg)", styled("width:90px;margin:20px")),
  "restyled later": `<style>.later & img {filter:invert(1);object-position:0 0!important;margin-left:20px}</style>${boxed("object-fit:cover")}`,
  "transition later": `<style>& img {transition:all .2s;object-position:0 0} .later & img {scale:.6;opacity:.5;object-position:100% 0}</style>${boxed("object-fit:cover")}`,
  animated: `<style>@keyframes tilt{from,to{rotate:20deg;opacity:.6}}</style>${styled("animation:tilt 9s infinite")}`,
  "hidden later": `<style>.later & img {visibility:hidden}</style>${styled("")}`,
  "given by src, under a caption": [
    within("display:grid", `<img style="grid-area:1/1;border-radius:20px">${CAPTION}`),
    within("display:grid", `<fx src style="grid-area:1/1;width:120px;height:80px;border-radius:20px"></fx>${CAPTION}`),
  ],
  "given by src, under content and a reset": [
    '<div style="width:120px;height:80px;margin:9px;background:url(/shown.png)"><b style="background:#fff">Over</b></div>',
    '<fx src style="all:unset;display:block;width:120px;height:80px;margin:9px"><b style="background:#fff">Over</b></fx>',
  ],
};

const TEXT = "ha mote fx ok";
const BOX = "width:130px;height:90px;font:bold 25px/1.1 sans-serif;color:#036";

/** The `text` source, and the same words as the page itself would show them. */
const words = (css, around = "") => [
  within(around, within(`display:grid;align-content:center;text-align:center;${BOX};${css}`, `<span>${TEXT}</span>`)),
  within(around, `<mote-fx effect="haze" amplitude="0" text="${TEXT}" style="${BOX};${css}"></mote-fx>`),
];
const opening = (from) =>
  words("", "").map(
    (html) => `<style>& > div {transform:${from};transition:.2s} .later & > div {transform:none}</style>${html}`,
  );

export const WORDS = {
  "text, plain": words(""),
  "text, left": words("text-align:left"),
  "text, right, with padding": words("text-align:right;padding:8px;box-sizing:border-box;font-size:24px"),
  "text, capitalized": words("text-transform:capitalize"),
  "text, upper case and spaced": words("text-transform:uppercase;letter-spacing:4px;font-size:20px"),
  "text, in Turkish capitals": words("text-transform:uppercase;font-size:44px").map(
    (html) => `<div lang="tr">${html.replaceAll(TEXT, "iiii iiii")}</div>`,
  ),
  "text, small capitals": words("font-variant:small-caps;font-size:26px"),
  "text, with shadows": words("text-shadow:4px 5px 0 #f00,-3px -3px 4px #0c0"),
  "text, outlined": words("-webkit-text-stroke:3px #f00;-webkit-text-fill-color:#ff0"),
  "text, in a gradient": words(
    "background:linear-gradient(70deg,#f00 20%,#00f);background-clip:text;color:transparent",
  ),
  "text, scaled": words("", "transform:scale(.7)"),
  "text, turned": words("", "transform:rotate(20deg)"),
  "text, opening from nothing": opening("scale(0)"),
  "text, opening in perspective": opening("perspective(200px) rotateY(60deg)"),
};
