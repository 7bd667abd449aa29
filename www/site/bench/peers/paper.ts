// Paper Shaders, with the defaults of its React components, but for the picture covering the frame as ours does.

import * as paper from "@paper-design/shaders";
import { addBox, finisher, HEIGHT, loadPicture, type Side, WIDTH, yieldToPage } from "../harness/side.js";
import { color, MESH_GRADIENT, palette, SIZING } from "./paper-uniforms.js";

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
  "mesh gradient": [paper.meshGradientFragmentShader, MESH_GRADIENT],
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
  dithering: [
    paper.ditheringFragmentShader,
    {
      u_colorBack: color("#000000"),
      u_colorFront: color("#00b2ff"),
      u_shape: paper.DitheringShapes.sphere,
      u_type: paper.DitheringTypes["4x4"],
      u_pxSize: 2,
      u_scale: 0.6,
      u_fit: paper.ShaderFitOptions.none,
    },
  ],
} satisfies Record<string, [string, paper.ShaderMountUniforms]>;

export type PaperLook = keyof typeof LOOKS;

/** The others have a speed of 1. */
const SPEEDS: Partial<Record<PaperLook, number>> = { "god rays": 0.75, "fluted glass": 0 };

export interface PaperSide extends Side {
  gl: WebGL2RenderingContext;
  /** Runs its own loop, at the look's default speed. */
  play(): void;
  pause(): void;
}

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
): Promise<PaperSide> {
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
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  return {
    canvas,
    gl,
    play: () => mount.setSpeed(SPEEDS[look] ?? 1),
    pause: () => mount.setSpeed(0),
    frame: (timeS) => mount.setFrame(timeS * 1000),
    finish: finisher(gl),
    dispose() {
      mount.dispose();
      box.remove();
    },
  };
}

export async function paperSide(look: PaperLook): Promise<PaperSide> {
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
