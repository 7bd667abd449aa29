import { MoteFx, MoteLayer } from "motefx/react";
import { StrictMode, Suspense } from "react";
import Image from "./image.jsx";

const BOX = { height: 40 };

function BareTags() {
  return (
    <>
      <mote-fx id="bare" effect="haze" trigger="hover" style={{ display: "block", position: "relative", ...BOX }}>
        <Image src="/chart.png" alt="Filling its tag" fill style={{ objectFit: "cover" }} />
        <mote-layer effect="bokeh" preset="dust" blend="screen" />
      </mote-fx>
      <mote-fx effect="haze" trigger="click" style={{ display: "block" }}>
        <Image src="/chart.png" alt="Sized" width={60} height={40} />
      </mote-fx>
      <div style={{ position: "relative", ...BOX }}>
        <mote-fx effect="haze" style={{ display: "block" }}>
          <Image src="/chart.png" alt="Filling the tag's parent" fill style={{ objectFit: "cover" }} />
        </mote-fx>
      </div>
    </>
  );
}

function Components() {
  const note = ({ type, currentTarget, detail }) => heard.push([currentTarget.id, type, detail?.code].join(" ").trim());
  const tag = (id) => ({ id, paused: true, controls: false, style: BOX, onReady: note, onError: note });
  return (
    <>
      <MoteFx {...tag("plain")} effect="bokeh" top="red" bottom="red" keyframes={[{ time: 0, size: 0.1 }]} aria-hidden>
        <p>Words</p>
      </MoteFx>
      <MoteFx {...tag("grid")} className="grid">
        <p>Words</p>
        <MoteLayer effect="bokeh" top="lime" bottom="lime" />
      </MoteFx>
      <MoteFx {...tag("layers")} layers={[{ effect: "bokeh", params: { top: "blue", bottom: "blue" } }]} />
      <MoteFx {...tag("scene")} scene={{ motefx: 3, layers: [{ effect: "orb" }] }} />
      <MoteFx {...tag("hidden")} effect="bokeh" hidden />
      <MoteFx {...tag("picture")} effect="bokeh">
        <Image src="/chart.png" alt="A chart" width={60} height={40} />
      </MoteFx>
      <MoteFx {...tag("own")} effect="bokeh" style={{ ...BOX, background: "navy" }} />
      <MoteFx {...tag("steps")} effect="explode" count={100} sequence style={undefined}>
        <Image src="/red.png" alt="Red" width={60} height={40} />
        <Image src="/blue.png" alt="Blue" width={60} height={40} />
      </MoteFx>
      <MoteFx {...tag("failed")} effect="fog" />
      <MoteFx {...tag("mistaken")} effect="bokeh" size="huge" />
    </>
  );
}

/** A part that streams in is hydrated late, when its effects are already running. */
function Late({ gate }) {
  if (gate?.promise) throw gate.promise;
  return (
    <>
      <BareTags />
      <Components />
    </>
  );
}

export const page = (gate) => (
  <StrictMode>
    <Suspense>
      <Late gate={gate} />
    </Suspense>
  </StrictMode>
);
