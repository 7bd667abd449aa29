// The public members of a player, written once for the tag and for mount().

import { FIXED_ATTRIBUTES, FLAGS, isSetting } from "../attributes.js";
import type { EffectInfo, LayerOptions, SnapshotOptions, Source, Values } from "../types.js";
import { REEL, type Reel } from "./reel.js";
import type { Resize } from "./snapshot.js";
import type { Widget } from "./widget.js";

export const widgetOf: unique symbol = Symbol();

/** Where a player keeps its attributes: the DOM for the tag, and a map for mount(). */
export interface Host {
  readonly [widgetOf]: Widget;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
}

const members: ThisType<Host> = {
  get ready(): Promise<void> {
    return this[widgetOf].ready;
  },
  get info(): EffectInfo | undefined {
    return this[widgetOf].content.stack.own.info;
  },
  get params(): Values {
    return this[widgetOf].paramsOf(this[widgetOf].content.stack.own);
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
    return this[widgetOf].content.stack.described;
  },
  set layers(layers: readonly LayerOptions[] | null) {
    this[widgetOf].setLayers(layers ?? null);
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
  set(changes: unknown): void {
    this[widgetOf].set(changes);
  },
  [REEL](options: SnapshotOptions, adjust: Resize, signal?: AbortSignal): Promise<Reel> {
    return this[widgetOf].camera.openReel(options, adjust, signal);
  },
  snapshot(options?: SnapshotOptions): Promise<Blob> {
    return this[widgetOf].camera.snapshot(options ?? {});
  },
};

export const WRITABLE_MEMBERS: readonly string[] = [...FIXED_ATTRIBUTES, "source", "layers", "currentTime"];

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
      else this.setAttribute(name, isFlag ? "" : String(value));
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

/** Gives each attribute a property of the same name. */
export function reflect(prototype: object, names: readonly string[]): void {
  for (const name of names) Object.defineProperty(prototype, name, reflected(name));
}

export function addPlayerMembers(prototype: Host): void {
  reflect(prototype, FIXED_ATTRIBUTES);
  for (const name of ["to", "mask"] as const) Object.defineProperty(prototype, name, secondPicture(name));
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
}

/** A property that was set on an element before the script arrived hides the one on the prototype. */
export function adoptEarlyProperties(element: HTMLElement, names: readonly string[]): void {
  const own = element as unknown as Record<string, unknown>;
  for (const name of names.filter((name) => Object.hasOwn(own, name))) {
    const value = own[name];
    delete own[name];
    own[name] = value;
  }
}
