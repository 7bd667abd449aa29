import "motefx";

export const bare = <mote-fx effect="orb" onerror={({ detail }) => detail.code} onready={() => {}} />;
