import { MoteFx } from "motefx/react";
import { useState } from "react";
import "./hero.css";

export default function Hero({ startsDark = false }) {
  const [isDark, setIsDark] = useState(startsDark);
  return (
    <MoteFx
      effect="aurora"
      preset="silk"
      colors="var(--palette)"
      background="var(--ground)"
      y={0.88}
      direction={4}
      tween={0.3}
      className={isDark ? "hero dark" : "hero"}
    >
      <div className="top">
        <b>Loom & Line</b>
        <button type="button" role="switch" aria-checked={isDark} onClick={() => setIsDark(!isDark)}>
          Dark mode
        </button>
      </div>
      <section>
        <h1>Every thread in one place</h1>
        <p>Mail, chat and calls, woven into a single inbox that your whole team can follow.</p>
        <a href="#start">Start for free</a>
      </section>
    </MoteFx>
  );
}
