import { MoteFx } from "motefx/react";

const colors = ["var(--sky)", "var(--rose)", "var(--sand)", "var(--mint)", "var(--lilac)"];
export function Hero() {
  return (
    <MoteFx effect="gradient" colors={colors} tween={0.3} className="hero">
      <h1>Ship it today</h1>
    </MoteFx>
  );
}
