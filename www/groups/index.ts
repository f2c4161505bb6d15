// The views of groups, for screens that mount them over a store of their own.
export { GroupsPane } from "./groups-pane";
export { OracleControl } from "./oracle-control";
export { Relations } from "./relations";
