// A widget's stand-in, from what it has been asked to show.

import type { MoteFxError } from "../common/errors.js";
import { resolveOnPage } from "../common/page-value.js";
import { joinList } from "../common/values.js";
import type { LayerState } from "../layers/layer-state.js";
import { standInImage } from "../stand-in/stand-in.js";
import type { Content } from "./content.js";

/** `obstacle` is why the effect cannot run, if that is so. */
export function standInOf({ layerList, settings }: Content, obstacle: MoteFxError | undefined): string {
  const { own, all } = layerList;
  const bottom = all.find(({ isBlank }) => !isBlank) ?? own;
  const isAlwaysOn = obstacle && (settings.trigger === "visible" || settings.trigger === "scroll");
  const isInput = own.attributes.some(([attribute]) => attribute === "poster");
  const ofWidget: Record<string, string | undefined> = {
    effect: bottom.mixing.opacity < 1 || bottom.has("box") || bottom.has("clip") ? "" : bottom.name,
    trigger: isAlwaysOn ? "loop" : settings.trigger,
    overlay: own.has("overlay") ? "" : undefined,
    poster: isInput ? "" : `${own.motion.poster ?? ""}`,
  };
  return standInImage((attribute) => (attribute in ofWidget ? ofWidget[attribute] : textOf(bottom, attribute)));
}

function textOf(layerState: LayerState, attribute: string): string | undefined {
  const value = layerState.asked(attribute.replace("-", "")) ?? "";
  try {
    return resolveOnPage(`${joinList(attribute, value)}`, layerState.styled);
  } catch {
    // The layer reports it, and has the preset's value too.
    return undefined;
  }
}
