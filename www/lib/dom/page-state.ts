// What all widgets on a page answer to: tab visibility, pixel ratio, fonts, preferences, the network, and pauseAll.

export interface PageMember {
  pageChanged(): void;
  retry(): void;
  setPaused(paused: boolean, byUser: boolean): void;
}

/** Sent through the document, so that it also reaches the widgets of another copy of the library. */
const PAUSE_EVENT = "motefx:pause";

const members = new Set<PageMember>();
export let allPaused = false;
let reducedMotion: MediaQueryList | undefined;

/** Pauses every widget, and any that is added before `playAll`. */
export function pauseAll(): void {
  broadcast(true);
}

/** Plays every widget. */
export function playAll(): void {
  broadcast(false);
}

function broadcast(paused: boolean): void {
  allPaused = paused;
  globalThis.document?.dispatchEvent(new CustomEvent(PAUSE_EVENT, { detail: paused }));
}

export function prefersReducedMotion(): boolean {
  return listen().matches;
}

export function joinPage(member: PageMember): void {
  listen();
  members.add(member);
  if (allPaused) member.setPaused(true, false);
}

export function leavePage(member: PageMember): void {
  members.delete(member);
}

/** One set of listeners serves the page for its whole life. */
function listen(): MediaQueryList {
  if (reducedMotion) return reducedMotion;
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  reducedMotion.addEventListener("change", notify);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", notify);
  addEventListener("online", () => {
    for (const member of [...members]) member.retry();
  });
  document.addEventListener("visibilitychange", notify);
  document.fonts.addEventListener("loadingdone", notify);
  document.addEventListener(PAUSE_EVENT, (event) => {
    allPaused = (event as CustomEvent<boolean>).detail;
    for (const member of [...members]) member.setPaused(allPaused, true);
  });
  watchPixelRatio();
  return reducedMotion;
}

function watchPixelRatio(): void {
  const onChange = (): void => {
    watchPixelRatio();
    notify();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
}

function notify(): void {
  for (const member of [...members]) member.pageChanged();
}
