export const SAMPLE = new URL("../../art/balloons.svg", import.meta.url).href;
export const SAMPLE_NAME = "balloons.svg";
export const SAMPLE_ALT = "Balloons over a lake at sunset";
