// Tries a shader on a context of its own, so that a broken one never replaces one that works.

import { failure } from "../element/errors.js";

/** As the engine starts every shader. */
const HEADER = "#version 300 es\nprecision highp float;precision highp int;precision highp sampler2D;";
const COMPLETION_STATUS = 0x91b1;

let tester: WebGL2RenderingContext | null;

export async function checkCompiles(name: string, vertex: string, fragment: string): Promise<void> {
  if (!tester || tester.isContextLost())
    tester = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("webgl2");
  const gl = tester;
  // With no context the widget has its own error to report.
  if (!gl) return;
  const program = gl.createProgram();
  const shaders = [fragment, vertex].map((code, index) => {
    const shader = gl.createShader(index ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, HEADER + code);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  while (gl.getExtension("KHR_parallel_shader_compile") && !gl.getProgramParameter(program, COMPLETION_STATUS)) {
    await new Promise((resume) => setTimeout(resume, 4));
  }
  const isBroken = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const [inFragment, inVertex] = shaders.map((shader, index) =>
    explain(gl.getShaderInfoLog(shader), index ? " of the vertex shader" : ""),
  );
  const log = inFragment || inVertex || gl.getProgramInfoLog(program);
  for (const shader of shaders) gl.deleteShader(shader);
  gl.deleteProgram(program);
  if (isBroken) throw failure("shader", `${name}: ${log}`);
}

/** The first few errors, in the user's own lines and names. */
function explain(log: string | null, where: string): string {
  const errors = [...(log ?? "").matchAll(/ERROR: \d+:(\d+): (.*)/g)].slice(0, 3);
  const text = errors.map(([, line, cause]) => `Line ${line}${where}: ${cause}`).join("\n");
  return text.replaceAll("mfx_main", "main").replaceAll("mfx_color", "gl_FragColor");
}
