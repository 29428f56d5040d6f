// Pictures: cameos, the scene's banner and the town's map. The hub chooses every drawing and says
// where it goes. This folder only fits them to a screen.

export { loadArt } from "./art";
export { SceneBanner } from "./banner";
export { TownMap } from "./map";
export { Portrait } from "./portrait";
