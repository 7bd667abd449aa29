import { MoteFx, MoteLayer } from "motefx/react";
import { createElement, StrictMode, version } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const root = createRoot(document.querySelector("main"));

Object.assign(window, {
  MoteFx,
  MoteLayer,
  version,
  h: createElement,
  render: (element) => flushSync(() => root.render(createElement(StrictMode, null, element))),

  /** Renders a small tag with these props, and returns it. */
  show(props, ...children) {
    render(createElement(MoteFx, { style: { width: 60, height: 40 }, ...props }, ...children));
    return one();
  },

  attributesOf: (tag) => Object.fromEntries([...tag.attributes].map(({ name, value }) => [name, value])),
});
