import Hero from "docs-example";
import Image from "next/image";
import { Suspense, use } from "react";

/** A part that streams in is hydrated late, when its effects are already running. */
function Late({ when }) {
  if (when) use(when);
  return (
    <>
      <Hero />
      <mote-fx effect="haze" trigger="click">
        <Image src="/road.jpg" alt="Sized" width={150} height={100} />
      </mote-fx>
      <div style={{ position: "relative", height: 200 }}>
        <mote-fx effect="haze">
          <Image src="/road.jpg" alt="Filling" fill style={{ objectFit: "cover" }} />
        </mote-fx>
      </div>
    </>
  );
}

export const page = (when) => (
  <Suspense>
    <Late when={when} />
  </Suspense>
);
