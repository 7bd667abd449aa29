import "motefx";

// @ts-expect-error: React 18 attaches no listener to a custom element
export const bare = <mote-fx effect="orb" onready={() => {}} />;
