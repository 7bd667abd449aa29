// Says before an export starts that its sound may not play, and offers a format in which it will.

import type { Format } from "motefx/export";
import { isVideo } from "../../lib/export/options.js";
import { hasUsualSound } from "../../lib/export/sound-codec.js";
import { byId, setText } from "../common/dom.js";
import type { Scene } from "../document/scene.js";
import { shownPicture } from "../document/shown.js";
import { mediaTraitsOf } from "../document/uploads.js";

/** Those whose sound this browser can make so that it plays anywhere. */
export async function audibleFormats(formats: Format[]): Promise<Format[]> {
  const answers = await Promise.all(formats.map((format) => isVideo(format) && hasUsualSound(format)));
  return formats.filter((_, index) => answers[index]);
}

function mayHaveSound(scene: Scene): boolean {
  const pictures = scene.steps.flatMap(({ isMuted }, index) => (!isMuted && shownPicture(scene, index)) || []);
  return !!scene.sound || pictures.some((picture) => mediaTraitsOf(picture).medium === "video");
}

export function warnOfSound(scene: Scene, format: Format, audible: Format[]): void {
  const isAtRisk = mayHaveSound(scene) && isVideo(format) && !audible.includes(format);
  const [other] = audible;
  const warning =
    other === "webm"
      ? "This browser cannot make an MP4's usual sound, AAC, so some players will leave it silent. A WebM keeps its sound."
      : `This browser cannot make sound for ${format}, so it will be silent.`;
  byId("export-sound").hidden = !isAtRisk;
  setText(byId("export-sound-note"), isAtRisk ? warning : "");
  const offer = byId("export-audible");
  offer.hidden = !other;
  setText(offer, other ? `Use ${other}` : "");
  offer.onclick = () => {
    const radio = byId("format").querySelector(`[value=${other}]`) as HTMLElement;
    radio.focus();
    radio.click();
  };
}
