// The ranking's controls and panels, for screens that mount them over a store of their own.
export { FormulaMistake } from "./formula-dialog";
export { FormulaPicker } from "./formula-picker";
export { LevelSwitch } from "./level-switch";
export { Problems } from "./problems";
export { ScorePanel } from "./score-panel";
