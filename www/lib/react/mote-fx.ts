import { createElement, Fragment, forwardRef, type ReactElement, type Ref, useMemo, useSyncExternalStore } from "react";
import type { EffectName, MoteFxElement } from "../common/types.js";
import { sceneAsText, splitProps } from "./attributes.js";
import { earlyStyle } from "./early-style.js";
import { layerElements } from "./mote-layer.js";
import type { MoteFxProps } from "./props.js";
import { styleWithStandIn } from "./stand-in.js";
import { useEvents } from "./use-events.js";
import { useTag } from "./use-tag.js";

const subscribeToNothing = () => (): void => {};
const isTagDefined = (): boolean => !!globalThis.customElements?.get("mote-fx");

const Tag = forwardRef((props: Omit<MoteFxProps<never>, "ref">, forwarded: Ref<MoteFxElement>): ReactElement => {
  const { onReady, onPlay, onPause, onEnded, onChange, onError, children, layers, ...rest } = props;
  const scene = useMemo(() => sceneAsText(props.scene), [props.scene]);
  const { attributes, objects } = splitProps({ ...rest, scene });
  const ref = useTag(forwarded, attributes, objects);
  useEvents(ref, { ready: onReady, play: onPlay, pause: onPause, ended: onEnded, change: onChange, error: onError });
  // It is false on a server and while hydrating. Afterwards the tag has its own rules and its own stand-in.
  const isDefined = useSyncExternalStore(subscribeToNothing, isTagDefined, () => false);

  const content = [children, layers && layerElements(layers)];
  const style = isDefined ? props.style : styleWithStandIn(attributes, content);
  const tag = createElement("mote-fx", { ...attributes, style, ref }, ...content);
  return createElement(Fragment, null, !isDefined && earlyStyle(), tag);
});
Tag.displayName = "MoteFx";

/** The `<mote-fx>` tag. Its props are the attributes and the effect's parameters, in camelCase. */
export const MoteFx = Tag as <E extends EffectName = never>(props: MoteFxProps<E>) => ReactElement;
