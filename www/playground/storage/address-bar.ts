// The address bar holds a link to the open scene, and the history's state holds its id. A reload or Back has both, and
// so finds the scene itself. A bookmark or a friend has only the link, and so gets a scene of their own.

import { openLink } from "./external-scenes.js";
import { adoptOldScenes } from "./format-1.js";
import { attempt } from "./journal.js";
import { fromFragment, linkedText, MAX_LENGTH, PREFIX, toFragment } from "./link.js";
import type { Session } from "./session.js";

/** Safari throws if the address changes too often. */
const DELAY_MS = 350;
/** A copy of the state, since Chromium drops that if the address changes just as a reload begins. */
const KEY = "motefx.place";

interface Place {
  state: { id?: string; name?: string } | null;
  fragment: string;
}

function here(): Place {
  return { state: history.state, fragment: location.hash.startsWith(PREFIX) ? location.hash : "" };
}

function startingPlace(): Place {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const copy = attempt(() => JSON.parse(sessionStorage.getItem(KEY) ?? "null"));
  return { ...here(), state: history.state ?? (navigation?.type === "reload" ? copy : null) };
}

function copyState(): void {
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(history.state)));
}

/** Returns false if this place in the history is not one of ours, or its scene is gone. */
async function reopen(session: Session, { state, fragment }: Place): Promise<boolean> {
  if (!state?.id) return false;
  if (await session.openListed(state.id)) return true;
  return !!fragment && session.openNew(await fromFragment(fragment), state.name ?? "Untitled", false);
}

/** Resolves once there is a scene to show. A link may then still have questions to ask. */
export function followAddress(session: Session): Promise<void> {
  const start = startingPlace();
  let link = "";
  const opened = session.queue(async () => {
    const old = await adoptOldScenes();
    const place = old ? { ...start, state: { id: old } } : start;
    if (!(await reopen(session, place).catch(() => false))) await session.openLatest();
    // Format 1 also kept its scene in the address, with no state.
    const isOld =
      old && (await fromFragment(start.fragment).then(linkedText, () => "")) === linkedText(session.store.scene);
    if (!start.state && !isOld) link = start.fragment;
    writeAddress(session, !link);
  });
  session.queue(async () => link && openLink(session, link));
  opened.then(() => session.checkStorage());
  addEventListener("popstate", () => {
    const place = here();
    copyState();
    session.queue(async () => (await reopen(session, place)) || (place.fragment && openLink(session, place.fragment)));
  });
  return opened;
}

/** A first visit keeps its plain address until something changes. Unless `isOurs`, so does a link that is yet to open. */
function writeAddress(session: Session, isOurs: boolean): void {
  let { id } = session.entry;
  let { scene } = session.store;
  let timer = 0;
  const write = (fragment: string): void => {
    const url = location.pathname + location.search + (fragment.length > MAX_LENGTH ? "" : fragment);
    history.replaceState({ id: session.entry.id, name: session.entry.name }, "", url);
    copyState();
  };
  const follow = (): void => {
    if (id === session.entry.id && scene === session.store.scene) return;
    const isUrgent = id !== session.entry.id || history.state?.id !== id;
    id = session.entry.id;
    scene = session.store.scene;
    clearTimeout(timer);
    if (isUrgent) write(toFragment(scene));
    else timer = window.setTimeout(() => write(toFragment(scene)), DELAY_MS);
  };
  if (isOurs) write(location.hash);
  else copyState();
  addEventListener("popstate", () => clearTimeout(timer));
  session.watch(follow);
  session.store.watch(follow);
}
