// Keeps an element in step with the props that React does not handle for it.

import { type Ref, type RefObject, useImperativeHandle, useRef } from "react";
import type { Props } from "./attributes.js";
import { useCommitEffect } from "./use-commit-effect.js";

/** Returns the ref to give the element. */
export function useTag<Tag extends HTMLElement>(
  forwarded: Ref<Tag>,
  attributes: Props,
  objects: Props,
): RefObject<Tag | null> {
  const ref = useRef<Tag>(null);
  const last = useRef<{ attributes: Props; objects: Props }>({ attributes: {}, objects: {} });
  useImperativeHandle(forwarded, () => ref.current as Tag, []);
  useCommitEffect(() => {
    const tag = ref.current;
    if (!tag) return;
    const before = last.current;
    last.current = { attributes, objects };
    // React 19 clears a prop by assigning `undefined`, which leaves `title="undefined"`, or a server's `paused`.
    for (const name in before.attributes) if (!(name in attributes)) tag.removeAttribute(name);
    for (const name in { ...before.objects, ...objects }) {
      if (isEqual(before.objects[name], objects[name])) continue;
      // Assigning `null` would also remove a URL that has taken an object's place.
      Object.assign(tag, { [name]: objects[name] ?? attributes[name] ?? null });
    }
  });
  return ref;
}

/** Lists and plain objects are compared by what they hold, since a literal is new at each render. */
function isEqual(one: unknown, other: unknown): boolean {
  if (one instanceof URL && other instanceof URL) return one.href === other.href;
  if (!isLiteral(one) || !isLiteral(other)) return Object.is(one, other);
  return one === other || Object.keys({ ...one, ...other }).every((key) => isEqual(one[key], other[key]));
}

function isLiteral(value: unknown): value is Props {
  return Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
}
