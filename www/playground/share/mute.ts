// A recording takes the sound of every video, so a step that is muted is recorded from a copy that has none.

import { loadScript } from "../common/messages.js";
import type { Scene } from "../document/scene.js";
import { shownVideo } from "../document/shown.js";

/** Lends the scene as it should be recorded. */
export async function withMutedVideos<Result>(scene: Scene, use: (scene: Scene) => Promise<Result>): Promise<Result> {
  const muted = structuredClone(scene);
  const copies: string[] = [];
  try {
    for (const [index, step] of muted.steps.entries()) {
      const video = step.isMuted && shownVideo(scene, index);
      if (!video) continue;
      const { withoutSound } = await loadScript("The video tools", () => import("../common/video-tracks.js"));
      const response = await fetch(video);
      const url = URL.createObjectURL(await withoutSound(await response.blob()));
      copies.push(url);
      step.picture = { kind: "url", url, medium: "video" };
    }
    return await use(muted);
  } finally {
    for (const url of copies) URL.revokeObjectURL(url);
  }
}
