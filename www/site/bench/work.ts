// What a frame asks of any GPU: passes, shaded pixels and uploaded bytes. Unlike times, these carry over from one to another.

import type { EffectName, MountOptions } from "motefx";
import effects from "motefx/parameters.json" with { type: "json" };
import { HEIGHT, WIDTH } from "./harness/side.js";
import { ours } from "./ours.js";

export interface Work {
  effect: string;
  passes: number;
  /** In whole frames. */
  shaded: number;
  uploadedBytes: number;
}

const FRAMES = 4;
const COUNTER = "#version 300 es\nprecision highp float;out vec4 one;void main(){one=vec4(1);}";

export async function countWork(names = Object.keys(effects)): Promise<Work[]> {
  const all: Work[] = [];
  for (const effect of names) all.push({ effect, ...(await workOf({ effect: effect as EffectName }, 1.5)) });
  return all;
}

export async function workOf(options: MountOptions, startS: number): Promise<Omit<Work, "effect">> {
  const side = await ours(options, startS);
  let frame = 0;
  const drawFrame = (): void => side.frame(++frame / 60);
  drawFrame();
  const work = workOfFrame(side.gl, drawFrame);
  side.dispose();
  return work;
}

/** The mean of a few frames. */
export function workOfFrame(gl: WebGL2RenderingContext, drawFrame: () => void): Omit<Work, "effect"> {
  const work = { passes: 0, shaded: 0, uploadedBytes: 0 };
  const { drawArrays, texSubImage2D } = gl;
  const counter = new Counter(gl);
  gl.drawArrays = (...args) => {
    drawArrays.apply(gl, args);
    work.passes += 1 / FRAMES;
    work.shaded += counter.count(() => drawArrays.apply(gl, args)) / (FRAMES * WIDTH * HEIGHT);
  };
  gl.texSubImage2D = (...args: unknown[]): void => {
    const canvas = args[6] as HTMLCanvasElement;
    const columns = args[4] as number;
    const rows = args[5] as number;
    work.uploadedBytes += (args.length > 7 ? columns * rows * 16 : canvas.width * canvas.height * 4) / FRAMES;
    Reflect.apply(texSubImage2D, gl, args);
  };
  for (let frame = 0; frame < FRAMES; frame++) drawFrame();
  Object.assign(gl, { drawArrays, texSubImage2D });
  return work;
}

/** WebGL cannot count fragments, so a draw is repeated with its own vertex shader and one that adds 1 to each pixel. */
class Counter {
  readonly #countingPrograms = new Map<WebGLProgram, WebGLProgram>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  count(draw: () => void): number {
    const { gl } = this;
    const [program, target, [, , width, height]] = [gl.CURRENT_PROGRAM, gl.FRAMEBUFFER_BINDING, gl.VIEWPORT].map(
      (name) => gl.getParameter(name),
    );
    const framebuffer = gl.createFramebuffer();
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA16F, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
    this.#bindCountingProgram(program);
    // Every pass sets its own blending.
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, gl.ONE);
    draw();
    const counts = new Float32Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, counts);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(renderbuffer);
    return counts.reduce((sum, count) => sum + count, 0) / 4;
  }

  #bindCountingProgram(program: WebGLProgram): void {
    const { gl } = this;
    const countingProgram = this.#countingPrograms.get(program) ?? this.#makeCountingProgram(program);
    // biome-ignore lint/correctness/useHookAtTopLevel: This is WebGL's, and no hook.
    gl.useProgram(countingProgram);
    for (let index = 0; index < gl.getProgramParameter(countingProgram, gl.ACTIVE_UNIFORMS); index++) {
      const { name, size } = gl.getActiveUniform(countingProgram, index) as WebGLActiveInfo;
      for (let at = 0; at < size; at++) {
        const [from, to] = [program, countingProgram].map((each) =>
          gl.getUniformLocation(each, name.replace("[0]", `[${at}]`)),
        );
        const value = from && gl.getUniform(program, from);
        // Ours are all vec4s, or samplers.
        if (typeof value === "number") gl.uniform1i(to ?? null, value);
        else if (value) gl.uniform4fv(to ?? null, value);
      }
    }
  }

  #makeCountingProgram(program: WebGLProgram): WebGLProgram {
    const { gl } = this;
    const countingProgram = gl.createProgram();
    const fragment = gl.createShader(gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(fragment, COUNTER);
    gl.compileShader(fragment);
    const vertex = gl
      .getAttachedShaders(program)
      ?.find((shader) => gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER);
    for (const shader of [vertex as WebGLShader, fragment]) gl.attachShader(countingProgram, shader);
    gl.linkProgram(countingProgram);
    this.#countingPrograms.set(program, countingProgram);
    return countingProgram;
  }
}
