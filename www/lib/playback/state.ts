// Where a player stands, as a function of what is known about it. It touches neither the page nor the engine.

import { failure, type MoteFxError } from "../common/errors.js";
import type { EffectInfo } from "../common/types.js";

type Fault = MoteFxError | undefined;

export interface Facts {
  /** Nothing can be drawn, whatever the source: the player, the engine or the context is gone, or a limit is passed. */
  fatal: Fault;
  /** The bottom layer's effect, if any can be drawn. */
  bottom: { name: string; info: Pick<EffectInfo, "needsPicture"> } | undefined;
  /** Some layer can draw a model. */
  takesModel: boolean;
  /** Some layer is clipped to the source. With none it shows unclipped. */
  isClippedToSource?: boolean;
  /** A name, a shader or a clip is wrong. The last good one may still show. */
  layerProblem: Fault;
  source: "picture" | "model" | "loading" | "none";
  /** Of the source itself, and of any of the pictures. */
  sourceFailure: Fault;
  pictureFailure: Fault;
  /** Words or HTML that it draws are not displayed. Like a player that is out of sight, it is ready undrawn. */
  notDisplayed?: Fault;
  drawFailure: Fault;
  /** An effect or a picture is on its way; and one of those has nothing older to stand in for it. */
  isLoading: boolean;
  isFirstLoad: boolean;
  hasContext: boolean;
  isAttached: boolean;
  /** `undefined` until the browser has said. */
  inSight: boolean | undefined;
  isPageHidden: boolean;
  /** Some frame is showing; and the latest change has been drawn. */
  hasFrame: boolean;
  isDrawn: boolean;
}

export type ContentFacts = Omit<
  Facts,
  "fatal" | "drawFailure" | `has${string}` | "isAttached" | "inSight" | "isPageHidden" | "isDrawn"
>;

export interface State {
  /** Why nothing at all can be drawn. */
  obstacle: Fault;
  /** What the page is told. */
  error: Fault;
  /** When false, the fallback shows. */
  canDraw: boolean;
  isSeen: boolean;
  isReady: boolean;
}

export function stateOf(facts: Facts): State {
  const obstacle = obstacleOf(facts);
  const isWaiting = !facts.bottom || (facts.isFirstLoad && !facts.hasFrame) || lacksPicture(facts);
  const canDraw = !obstacle && facts.hasContext && !isWaiting;
  const isOwedFrame = facts.isAttached && !facts.isPageHidden && facts.inSight !== false && !facts.isDrawn;
  return {
    obstacle,
    error: obstacle ?? facts.drawFailure ?? facts.layerProblem ?? facts.pictureFailure ?? missingClip(facts),
    canDraw,
    isSeen: !!facts.inSight && !facts.isPageHidden,
    isReady: !facts.isLoading && (!!facts.notDisplayed || (canDraw && !isOwedFrame)),
  };
}

function lacksPicture({ bottom, source }: Facts): boolean {
  return !!bottom?.info.needsPicture && (source === "none" || source === "loading");
}

function missingClip({ isClippedToSource, source }: Facts): Fault {
  if (isClippedToSource && source === "none")
    return failure("source-missing", 'clip="source" needs words or a picture. Put them in the tag, or give it a src.');
}

function obstacleOf(facts: Facts): Fault {
  const { fatal, bottom, source, sourceFailure } = facts;
  if (fatal || !bottom) return fatal ?? facts.layerProblem;
  if (source === "model" && bottom.info.needsPicture && !facts.takesModel) {
    return failure(
      "source-format",
      `${bottom.name} needs a picture. A model can only be the source of explode or swarm.`,
    );
  }
  if (source !== "none") return;
  if (sourceFailure || !lacksPicture(facts)) return sourceFailure;
  return failure("source-missing", `${bottom.name} needs a picture. Give it a child <img>, a src, text or a source.`);
}
