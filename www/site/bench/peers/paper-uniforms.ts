// What the benchmark's page shares with the bundle of Paper Shaders that has only the mesh gradient.

import { getShaderColorFromString, ShaderFitOptions, type ShaderMountUniforms } from "@paper-design/shaders";

export const color: typeof getShaderColorFromString = getShaderColorFromString;

export function palette(...colors: string[]): ShaderMountUniforms {
  return { u_colors: colors.map(color), u_colorsCount: colors.length };
}

export const SIZING: ShaderMountUniforms = {
  u_fit: ShaderFitOptions.cover,
  u_scale: 1,
  u_originX: 0.5,
  u_originY: 0.5,
};

export const MESH_GRADIENT: ShaderMountUniforms = {
  ...palette("#e0eaff", "#241d9a", "#f75092", "#9f50d3"),
  u_distortion: 0.8,
  u_swirl: 0.1,
};
