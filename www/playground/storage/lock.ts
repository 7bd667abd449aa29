// A scene is open in one tab at a time.

/** After a reload, the page that has just gone may hold its lock a moment longer. */
const SECOND_TRY_MS = 400;

export type Release = () => Promise<unknown>;

/** Resolves with nothing if another tab has it. A page on plain http has no locks, and relies on `Entry.writer`. */
export function tryLock(id: string): Promise<Release | undefined> {
  return new Promise((resolve) => {
    const unguarded = (): void => resolve(async () => {});
    const request: Promise<unknown> | undefined = navigator.locks?.request(
      `motefx.${id}`,
      { ifAvailable: true },
      (lock) => {
        if (!lock) return resolve(undefined);
        return new Promise<void>((end) =>
          resolve(async () => {
            end();
            await request;
          }),
        );
      },
    );
    if (request) request.catch(unguarded);
    else unguarded();
  });
}

export async function lock(id: string): Promise<Release | undefined> {
  return (await tryLock(id)) ?? new Promise((resolve) => setTimeout(() => resolve(tryLock(id)), SECOND_TRY_MS));
}
