import { attachingEffects } from "../../generated/catalogue.js";

/** A selector for a tag that is round a control in a line of text. No style sheet of ours may make that a block. */
export const AROUND_CONTROL: string = `:is(${attachingEffects.map((name) => `[effect=${name}]`)}):has(>:is(a,button,input,label,select,span):only-child)`;
