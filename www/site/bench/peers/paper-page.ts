// The whole script of a page that shows Paper Shaders' mesh gradient. scripts/lib/cold-bench.js bundles it.

import { meshGradientFragmentShader, ShaderMount } from "@paper-design/shaders";
import { MESH_GRADIENT, SIZING } from "./paper-uniforms.js";

const box = document.getElementById("effect") as HTMLElement;
new ShaderMount(box, meshGradientFragmentShader, { ...SIZING, ...MESH_GRADIENT }, undefined, 1);
