import { useEffect, useLayoutEffect } from "react";

/** Runs before the tag acts on a render's changes. React 18 warns of a layout effect on a server, where neither runs. */
export const useCommitEffect: typeof useEffect = typeof document === "undefined" ? useEffect : useLayoutEffect;
