// What all widgets on a page answer to: tab visibility, pixel ratio, fonts, preferences, printing, the network, and pauseAll.

export interface PageMember {
  pageChanged(): void;
  retry(): void;
  setPaused(paused: boolean, byUser: boolean): void;
}

/** Sent through the document, so that it also reaches the widgets of another copy of the library. */
const PAUSE_EVENT = "motefx:pause";

const members = new Set<PageMember>();
export let allPaused = false;
let queries: Record<"reducedMotion" | "forcedColors" | "print", MediaQueryList> | undefined;
/** The page is laid out for paper before its media query says so. */
let isAboutToPrint = false;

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
  return listen().reducedMotion.matches;
}

export function hasForcedColors(): boolean {
  return listen().forcedColors.matches;
}

export function isPrinting(): boolean {
  return isAboutToPrint || listen().print.matches;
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
function listen(): NonNullable<typeof queries> {
  if (queries) return queries;
  queries = {
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)"),
    forcedColors: matchMedia("(forced-colors: active)"),
    print: matchMedia("print"),
  };
  // A theme's values may depend on these.
  const themes = ["(prefers-color-scheme: dark)", "(prefers-contrast: more)"].map((query) => matchMedia(query));
  for (const query of [...Object.values(queries), ...themes]) query.addEventListener("change", notify);
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      isAboutToPrint = type === "beforeprint";
      notify();
    });
  }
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
  return queries;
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
