// The public members of a player, written once for the tag and for mount().

import { effectsByAttribute } from "../../generated/catalogue.js";
import { checkOptions } from "../common/arguments.js";
import {
  BUDGET_ATTRIBUTES,
  FIXED_ATTRIBUTES,
  FLAGS,
  isSetting,
  PAGE_FLAGS,
  YIELDING_ATTRIBUTES,
} from "../common/attributes.js";
import type { EffectInfo, GlideOptions, LayerOptions, SnapshotOptions, Source, Values } from "../common/types.js";
import { joinList, toAttributeName, toCamelCase } from "../common/values.js";
import { type LayerState, layerStateOf } from "../layers/layer-state.js";
import { type OffscreenRender, OPEN_RENDER } from "../playback/offscreen-render.js";
import type { Resize } from "../playback/snapshot.js";
import type { Widget } from "./widget.js";

export const widgetOf: unique symbol = Symbol();

/** Where a player keeps its attributes: the DOM for the tag, and a map for mount(). */
export interface Host {
  readonly [widgetOf]: Widget;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
}

/** A player or a `<mote-layer>`. */
export interface LayerHost extends Omit<Host, typeof widgetOf> {
  readonly [widgetOf]: Widget | undefined;
  readonly [layerStateOf]: LayerState;
  set(changes: unknown): unknown;
}

/** What those that are numbers read as until they are set. */
const MOTION_NUMBERS: Record<string, number> = { tween: 0, step: 0, interval: 3 };
export const MOTION_MEMBERS: readonly string[] = [...YIELDING_ATTRIBUTES, "sources"].map(toCamelCase);

const members: ThisType<Host> = {
  get [layerStateOf](): LayerState {
    return this[widgetOf].content.layerList.own;
  },
  get ready(): Promise<void> {
    return this[widgetOf].ready;
  },
  get currentTime(): number {
    return this[widgetOf].currentTime;
  },
  set currentTime(seconds: number) {
    this[widgetOf].currentTime = seconds;
  },
  get source(): Source | null {
    return this[widgetOf].content.sources.given.source;
  },
  set source(source: Source | null) {
    this[widgetOf].setSource("source", source ?? null);
  },
  get layers(): readonly LayerOptions[] | null {
    return this[widgetOf].content.layerList.described;
  },
  set layers(layers: readonly LayerOptions[] | null) {
    this[widgetOf].setLayers(layers || null);
  },
  get paused(): boolean {
    return this[widgetOf].playback.paused;
  },
  set paused(paused: unknown) {
    this[widgetOf].setPaused(isOn(paused), false);
  },
  async play(): Promise<void> {
    this[widgetOf].setPaused(false, true);
  },
  pause(): void {
    this[widgetOf].setPaused(true, true);
  },
  set(changes: unknown, options?: GlideOptions): Promise<void> | undefined {
    const widget = this[widgetOf];
    return widget.set(widget.content.layerList.own, widget.events, changes, options);
  },
  next(): Promise<void> {
    return this[widgetOf].motionLoader.ask((controller) => controller.turn(1));
  },
  previous(): Promise<void> {
    return this[widgetOf].motionLoader.ask((controller) => controller.turn(-1));
  },
  goTo(step: unknown): Promise<void> {
    return this[widgetOf].motionLoader.ask((controller) => controller.goTo(step));
  },
  [OPEN_RENDER](options: SnapshotOptions, adjust: Resize, signal?: AbortSignal): Promise<OffscreenRender> {
    return this[widgetOf].snapshotter.openRender(options, adjust, signal);
  },
  async snapshot(options?: SnapshotOptions): Promise<Blob> {
    return this[widgetOf].snapshotter.snapshot(checkOptions("snapshot", options));
  },
};

export const WRITABLE_MEMBERS: readonly string[] = [
  ...FIXED_ATTRIBUTES,
  ...MOTION_MEMBERS,
  "source",
  "layers",
  "currentTime",
];

/** Frameworks pass a bare attribute on as an empty string. */
function isOn(value: unknown): boolean {
  return value === "" || !!value;
}

function reflected(name: string): PropertyDescriptor & ThisType<Host> {
  const isFlag = FLAGS.includes(name);
  return {
    configurable: true,
    get(): unknown {
      if (isSetting(name)) return this[widgetOf].content.settings[name];
      return isFlag ? this.getAttribute(name) !== null : this.getAttribute(name);
    },
    set(value: unknown): void {
      if (isFlag ? !isOn(value) : value === null || value === undefined) this.removeAttribute(name);
      else this.setAttribute(name, isFlag ? "" : `${joinList(name, value)}`);
    },
  };
}

/** A URL goes to the attribute, and anything else is kept as `source` is. */
function secondPicture(name: "to" | "mask"): PropertyDescriptor & ThisType<Host> {
  return {
    get(): Source | string | null {
      return this[widgetOf].content.sources.given[name] ?? this.getAttribute(name);
    },
    set(value: Source | string | URL | null | undefined): void {
      const isUrl = typeof value === "string" || value instanceof URL;
      if (isUrl) this.setAttribute(name, `${value}`);
      else this.removeAttribute(name);
      this[widgetOf].setSource(name, isUrl ? null : (value ?? null));
    },
  };
}

/** Text, numbers and flags go to the attribute, and anything else is kept as it is. */
function motionMember(member: string): PropertyDescriptor & ThisType<LayerHost> {
  const name = toAttributeName(member);
  const isFlag = ["sequence", "clip-invert", ...PAGE_FLAGS].includes(name);
  return {
    get(): unknown {
      const layerState = this[layerStateOf];
      const controller = this[widgetOf]?.motionLoader.controller;
      const value = controller ? controller.accepted(layerState, name) : layerState.motion[name];
      if (isFlag) return value !== undefined;
      if (BUDGET_ATTRIBUTES.includes(name)) return Number(value) || (value ?? "auto");
      return name in MOTION_NUMBERS ? Number(value ?? MOTION_NUMBERS[name]) : (value ?? null);
    },
    set(given: unknown): void {
      const written =
        name === "box" || (name === "clip" && given instanceof URL) ? given && `${joinList(name, given)}` : given;
      const value = isFlag ? (isOn(given) ? "" : null) : written;
      const isText = value !== undefined && typeof value !== "object" && name !== "sources";
      if (isText) this.setAttribute(name, `${value}`);
      else this.removeAttribute(name);
      // A list or a scene may be changed in place and given again.
      if (!isText) this[layerStateOf].motion[name] = Array.isArray(value) ? [...value] : (value ?? undefined);
      if (name === "scene") (this[widgetOf] as Widget).sceneLoader.mayDiffer = true;
      if (name === "clip") this[widgetOf]?.retry();
      this[widgetOf]?.sceneChanged();
    },
  };
}

/** The values at this moment, whose members can be written to. */
function paramsOf(host: LayerHost): Values {
  const read = (): Values => host[widgetOf]?.paramsOf(host[layerStateOf]) ?? host[layerStateOf].values();
  const values = read();
  const params = {};
  for (const name in values) {
    Object.defineProperty(params, name, {
      enumerable: true,
      configurable: true,
      // A GSAP timeline marks its targets, and asks where each tween starts only when it gets there.
      get: () => ("_gsap" in params ? read() : values)[name],
      set(value) {
        host.set({ [name]: value });
        values[name] = value;
      },
    });
  }
  return params;
}

/** Those that a player and a layer both have. `motion` is some of `MOTION_MEMBERS`. */
export function addLayerMembers(prototype: object, motion: readonly string[]): void {
  for (const name of motion) Object.defineProperty(prototype, name, motionMember(name));
  Object.defineProperties(prototype, {
    info: {
      get(this: LayerHost): EffectInfo | undefined {
        return this[layerStateOf].info;
      },
    },
    params: {
      get(this: LayerHost): Values {
        return paramsOf(this);
      },
    },
  });
}

/** Gives each attribute a property of the same name. */
export function reflect(prototype: object, names: readonly string[]): void {
  for (const name of names) Object.defineProperty(prototype, name, reflected(name));
}

/** Parameters that have the name of a member of every element, as `blur` does. A server has no elements. */
const HIDDEN_PARAMS = Object.keys(effectsByAttribute).filter(
  (name) => name in (globalThis.HTMLElement?.prototype ?? {}),
);

/** React and Vue assign a prop to any member of its name, which must set the parameter. Reading it still gives the member. */
export function allowHiddenParams(prototype: HTMLElement): void {
  for (const name of HIDDEN_PARAMS) {
    Object.defineProperty(prototype, name, {
      ...reflected(name),
      get(): unknown {
        return Reflect.get(HTMLElement.prototype, name, this);
      },
    });
  }
}

export function addPlayerMembers(prototype: Host): void {
  reflect(prototype, FIXED_ATTRIBUTES);
  addLayerMembers(prototype, MOTION_MEMBERS);
  for (const name of ["to", "mask"] as const) Object.defineProperty(prototype, name, secondPicture(name));
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
}

/** A property that was set on an element before the script arrived hides the one on the prototype. */
export function adoptEarlyProperties(element: HTMLElement, names: readonly string[]): void {
  const own = element as unknown as Record<string, unknown>;
  for (const name of [...names, ...HIDDEN_PARAMS].filter((name) => Object.hasOwn(own, name))) {
    const value = own[name];
    delete own[name];
    own[name] = value;
  }
}
