// Paper Shaders, with the defaults of its React components, but for the picture covering the frame as ours does.

import * as paper from "@paper-design/shaders";
import { addBox, finisher, HEIGHT, loadPicture, type Side, WIDTH, yieldToPage } from "../harness/side.js";

const color = paper.getShaderColorFromString;
const palette = (...colors: string[]): paper.ShaderMountUniforms => ({
  u_colors: colors.map(color),
  u_colorsCount: colors.length,
});
const SIZING = { u_fit: paper.ShaderFitOptions.cover, u_scale: 1, u_originX: 0.5, u_originY: 0.5 };

const LOOKS = {
  water: [
    paper.waterFragmentShader,
    {
      u_colorBack: color("#909090"),
      u_colorHighlight: color("#ffffff"),
      u_highlights: 0.07,
      u_layering: 0.5,
      u_edges: 0.8,
      u_waves: 0.3,
      u_caustic: 0.1,
      u_size: 1,
    },
  ],
  "mesh gradient": [
    paper.meshGradientFragmentShader,
    { ...palette("#e0eaff", "#241d9a", "#f75092", "#9f50d3"), u_distortion: 0.8, u_swirl: 0.1 },
  ],
  "god rays": [
    paper.godRaysFragmentShader,
    {
      ...palette("#a600ff6e", "#6200fff0", "#ffffff", "#33fff5"),
      u_colorBack: color("#000000"),
      u_colorBloom: color("#0000ff"),
      u_density: 0.3,
      u_spotty: 0.3,
      u_midIntensity: 0.4,
      u_midSize: 0.2,
      u_intensity: 0.8,
      u_bloom: 0.4,
      u_offsetY: -0.55,
      u_fit: paper.ShaderFitOptions.contain,
    },
  ],
  "pulsing border": [
    paper.pulsingBorderFragmentShader,
    {
      ...palette("#0dc1fd", "#d915ef", "#ff3f2ecc"),
      u_colorBack: color("#000000"),
      u_roundness: 0.25,
      u_thickness: 0.1,
      u_softness: 0.75,
      u_intensity: 0.2,
      u_bloom: 0.25,
      u_spots: 5,
      u_spotSize: 0.5,
      u_pulse: 0.25,
      u_smoke: 0.3,
      u_smokeSize: 0.6,
      u_fit: paper.ShaderFitOptions.contain,
    },
  ],
  "fluted glass": [
    paper.flutedGlassFragmentShader,
    {
      u_colorShadow: color("#000000"),
      u_colorHighlight: color("#ffffff"),
      u_shadows: 0.25,
      u_size: 0.5,
      u_highlights: 0.1,
      u_distortion: 0.5,
      u_edges: 0.25,
      u_shape: paper.GlassGridShapes.lines,
      u_distortionShape: paper.GlassDistortionShapes.prism,
    },
  ],
} satisfies Record<string, [string, paper.ShaderMountUniforms]>;

export type PaperLook = keyof typeof LOOKS;

export async function imageOf(picture: HTMLCanvasElement): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: picture.toDataURL() });
  await image.decode();
  return image;
}

/** Resolves once it has its size, which it learns from the page. */
export async function mountPaper(
  look: PaperLook,
  pictures: paper.ShaderMountUniforms,
  width = WIDTH,
  height = HEIGHT,
): Promise<Side> {
  const [shader, uniforms] = LOOKS[look];
  const box = addBox(width, height);
  const mount = new paper.ShaderMount(
    box,
    shader,
    { ...SIZING, ...uniforms, ...pictures },
    undefined,
    0,
    0,
    1,
    undefined,
    ["u_image"],
  );
  const canvas = mount.canvasElement;
  while (canvas.width !== width) await yieldToPage();
  return {
    canvas,
    frame: (timeS) => mount.setFrame(timeS * 1000),
    finish: finisher(canvas.getContext("webgl2") as WebGL2RenderingContext),
    dispose() {
      mount.dispose();
      box.remove();
    },
  };
}

export async function paperSide(look: PaperLook): Promise<Side> {
  const noise = paper.getShaderNoiseTexture();
  await noise?.decode();
  const takesPicture = look === "water" || look === "fluted glass";
  return mountPaper(
    look,
    takesPicture
      ? { u_image: await imageOf(await loadPicture()) }
      : look === "god rays" || look === "pulsing border"
        ? { u_noiseTexture: noise }
        : {},
  );
}
