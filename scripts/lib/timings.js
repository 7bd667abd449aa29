// Says where the time of a run went.

const SLOWEST_SHOWN = 15;

/** `rows` holds `{ name, ms }`. */
export function printTimes(title, rows) {
  console.error(`\n${title}`);
  for (const { name, ms } of rows) console.error(`${(ms / 1000).toFixed(1).padStart(8)} s  ${name}`);
}

/** A Playwright reporter. */
export default class SlowestTests {
  #tests = [];

  onTestEnd(test, { duration }) {
    this.#tests.push({ name: test.titlePath().slice(2).join(" › "), ms: duration });
  }

  onExit() {
    const slow = this.#tests.filter(({ ms }) => ms >= 1000).sort((a, b) => b.ms - a.ms);
    if (slow.length > 1) printTimes("Slowest tests", slow.slice(0, SLOWEST_SHOWN));
  }
}
