// The second of the page's two scripts. A seat plays Now without it, so it comes after the first.

export { Television } from "../../television";
export { Clues } from "../clues/clues";
export { Threads } from "../clues/threads";
export { Night } from "../night/night";
export { Stage } from "../now/stage";
export { OpenSheet } from "../sheets/open";
export { Town } from "../town/town";
