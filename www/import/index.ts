// dist/import.js: users' shaders and models, compiled by a wasm of its own to the data that the engine takes.

export { loadModel } from "./model.js";
export { loadShader } from "./shader.js";
