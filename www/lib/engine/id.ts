let lastId = 0;

/** For the engine's surfaces, widgets and layers. */
export function newId(): number {
  return ++lastId;
}
