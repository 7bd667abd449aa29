// The shortest markup that reproduces a scene.

import type { ParamValue } from "motefx";
import { infoOf, type Layer, presetValues, type Scene, shownPicture, splitLayers, textStyle } from "../scene/scene.js";

export const LIBRARY = "motefx/dist/";

type Attributes = [name: string, value: ParamValue][];

/** The picture's file name beside the page, with nothing in it that a URL or a host would trip on. */
export function pictureName(scene: Scene): string | undefined {
  const picture = shownPicture(scene);
  if (picture?.kind !== "file") return picture?.kind === "sample" ? "balloons.svg" : undefined;
  const name = picture.name.replace(/[^\w.-]+/g, "-").replace(/^[.-]+/, "");
  return /^[\w-].*\.(?!html?$)\w+$/.test(name) ? name : `picture-${name.replaceAll(".", "-")}`;
}

export function shaderName(scene: Scene, layer: Layer): string | undefined {
  return layer.code === undefined ? undefined : `effect-${scene.layers.indexOf(layer) + 1}.glsl`;
}

function differences(values: Record<string, ParamValue | undefined>, base: Record<string, ParamValue>): Attributes {
  const changed = Object.entries(values).filter(
    ([name, value]) => value !== undefined && `${value}` !== `${base[name]}`,
  );
  return changed.map(([name, value]) => [name, typeof value === "number" ? value : `${value}`]);
}

function layerAttributes(scene: Scene, layer: Layer): Attributes {
  const { effect, preset, blend, opacity, params } = layer;
  const shader = shaderName(scene, layer);
  const attributeOf = (name: string): string => infoOf(layer).params[name]?.attribute ?? name.replace(/\d/, "-$&");
  const own = differences(params, presetValues(layer)).map(([name, value]): Attributes[0] => [
    attributeOf(name),
    value,
  ]);
  const fixed = { effect: shader ? undefined : effect, shader, preset: preset ?? undefined, blend, opacity };
  return [...differences(fixed, { blend: "normal", opacity: 1 }), ...own];
}

function parts(scene: Scene): { tag: Attributes; layers: Attributes[]; style: Record<string, string> } {
  const [[own, stacked], picture] = [splitLayers(scene), shownPicture(scene)];
  const words = picture?.kind === "text" ? picture : undefined;
  const { fit, seed, speed, trigger } = scene;
  const source = { src: picture?.kind === "url" ? picture.url : pictureName(scene), text: words?.text };
  const fixed = differences(
    { ...source, fit: picture && fit, seed, speed, trigger },
    { fit: "cover", seed: 0, speed: 1, trigger: "loop" },
  );
  const style = { display: "block", aspectRatio: scene.aspect.replace(":", "/"), ...(words && textStyle(words)) };
  return {
    tag: [...(own ? layerAttributes(scene, own) : []), ...fixed],
    layers: stacked.map((layer) => layerAttributes(scene, layer)),
    style,
  };
}

export function toHtml(scene: Scene): string {
  const { tag, layers, style } = parts(scene);
  const escaped = (value: ParamValue): string => `${value}`.replace(/[&"<>\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const write = (attributes: Attributes): string =>
    attributes.map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
  const css = Object.entries(style)
    .map(([name, value]) => `${name.replace("R", "-r")}:${value}`)
    .join(";");
  const inside = layers.map((layer) => `\n  <mote-layer${write(layer)}></mote-layer>`).join("");
  return `<script type="module" src="${LIBRARY}motefx.js"></script>
<mote-fx${write([...tag, ["style", css]])}>${inside}${inside && "\n"}</mote-fx>`;
}

export function toReact(scene: Scene): string {
  const { tag, layers, style } = parts(scene);
  const prop = (value: ParamValue): string =>
    typeof value === "string" && /^[\w#./: -]*$/.test(value) ? `"${value}"` : `{${JSON.stringify(value)}}`;
  const write = (attributes: Attributes): string =>
    attributes.map(([name, value]) => ` ${name}=${prop(value)}`).join("");
  const css = Object.entries(style)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(", ");
  const inside = layers.map((layer) => `\n    <mote-layer${write(layer)} />`).join("");
  return `import "motefx";

export const Effect = () => (
  <mote-fx${write(tag)} style={{ ${css} }}${inside ? `>${inside}\n  </mote-fx>` : " />"}
);`;
}
