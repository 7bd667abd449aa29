// A button that is dragged about in a box, or moved with the arrow keys.

/** From 0 to 1 across the box, from its top left. */
export type Point = readonly [x: number, y: number];

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function makeDraggable(
  button: HTMLElement,
  box: () => DOMRect,
  place: () => Point,
  moveTo: (to: Point) => void,
): void {
  button.onpointerdown = ({ pointerId }) => button.setPointerCapture(pointerId);
  button.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!button.hasPointerCapture(pointerId)) return;
    const { x, y, width, height } = box();
    moveTo([(clientX - x) / width, (clientY - y) / height]);
  };
  button.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const [x, y] = place();
    const distance = event.shiftKey ? 0.1 : 0.02;
    moveTo([x + arrow[0] * distance, y + arrow[1] * distance]);
  };
}

export function percent(share: number): string {
  return `${share * 100}%`;
}
