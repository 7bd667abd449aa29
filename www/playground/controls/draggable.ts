// A button that is dragged about in a box, or moved with the arrow keys.

/** From 0 to 1 across the box, from its top left. */
export type Point = readonly [x: number, y: number];

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** With `keepsGrip`, what it moves stays as far from the pointer as it was at the press. */
export function makeDraggable(
  button: HTMLElement,
  box: () => DOMRect,
  place: () => Point,
  moveTo: (to: Point) => void,
  keepsGrip = false,
): void {
  let grip: Point = [0, 0];
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    if (keepsGrip) grip = difference(pointIn(box(), event), place());
  };
  button.onpointermove = (event) => {
    if (button.hasPointerCapture(event.pointerId)) moveTo(difference(pointIn(box(), event), grip));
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

export function pointIn({ x, y, width, height }: DOMRect, { clientX, clientY }: MouseEvent): Point {
  return [(clientX - x) / width, (clientY - y) / height];
}

export function difference(one: Point, other: Point): Point {
  return [one[0] - other[0], one[1] - other[1]];
}

export function percent(share: number): string {
  return `${share * 100}%`;
}
