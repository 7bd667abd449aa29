// Only compiled, with the types of React 18 and of React 19.

import type { EffectName } from "motefx";
import { MoteFx, type MoteFxElement, type MoteFxProps, MoteLayer, type MoteLayerElement } from "motefx/react";
import { useRef, useState } from "react";

export function Right({ effect, size, rest }: { effect: EffectName; size?: number; rest: MoteFxProps<"orb"> }) {
  const any = useRef<MoteFxElement>(null);
  const orb = useRef<MoteFxElement<"orb">>(null);
  const layer = useRef<MoteLayerElement>(null);
  const [, setTag] = useState<MoteFxElement | null>(null);
  return (
    <>
      <MoteFx effect="orb" preset="atom" size={size} count="var(--count)" speed="var(--speed)" ref={any} />
      <MoteFx effect="orb" colors={["teal"]} color8="gold" keyframes={[{ time: 1, size: 0.1 }]} ref={orb} />
      <MoteFx effect="haze" blur={0.01} labelPause="Anhalten" poster="a.jpg" className="a" ref={setTag} />
      <MoteFx effect={effect} onError={({ detail }) => detail.code === "csp"} onChange={({ detail }) => detail + 1} />
      <MoteFx {...rest} onReady={({ currentTarget }) => currentTarget.pause()} />
      <MoteFx shader="a.fs" params={{ strength: size, center: [0, 1], lit: true }} />
      <MoteFx scene={{ motefx: 3, layers: [] }} layers={[{ effect: "orb", params: { size: 1 } }]} period={4}>
        <MoteLayer effect="bokeh" preset="dust" blend="screen" opacity="var(--faint)" ref={layer} />
        <MoteLayer
          effect="orb"
          box={[0.6, 0, 0.4, 0.4]}
          keyframes={[{ time: 1, box: "0 0 1 1" }]}
          clip="a.svg"
          clipInvert
        />
      </MoteFx>
      <mote-fx effect="aurora" box="0 0 1 0.5" clip="source" clip-invert />
      <mote-fx effect="orb" colors="teal, gold" count="var(--count)" label-pause="Anhalten" poster="a.jpg" class="a" />
    </>
  );
}

export const wrong = [
  // @ts-expect-error: no such effect
  <MoteFx key={0} effect="fog" />,
  // @ts-expect-error: a preset of another effect
  <MoteFx key={1} effect="orb" preset="city" />,
  // @ts-expect-error: a parameter of another effect
  <MoteFx key={2} effect="orb" amplitude={1} />,
  // @ts-expect-error: an option of another effect
  <MoteFx key={3} effect="gradient" pattern="heat" />,
  // @ts-expect-error: haze has no colours
  <MoteFx key={4} effect="haze" colors="teal" />,
  // @ts-expect-error: a keyframe with a parameter of another effect
  <MoteFx key={5} effect="orb" keyframes={[{ time: 0, amplitude: 1 }]} />,
  // @ts-expect-error: a shader's inputs go in params
  <MoteFx key={6} shader="a.fs" strength={1} />,
  // @ts-expect-error: no such code
  <MoteFx key={7} effect="orb" onError={({ detail }) => detail.code === "oops"} />,
  // @ts-expect-error: a preset of another effect
  <MoteLayer key={8} effect="orb" preset="city" />,
  // @ts-expect-error: a parameter of another effect
  <MoteLayer key={9} effect="orb" amplitude={1} />,
  // @ts-expect-error: React never calls it for the bare tag
  <mote-fx key={10} effect="orb" onError={() => {}} />,
  // @ts-expect-error: nor this
  <mote-fx key={11} effect="orb" onPlay={() => {}} />,
  // @ts-expect-error: a box has four numbers
  <MoteLayer key={12} effect="orb" box={[0.5, 0.5]} />,
];
