// The workbench and its panes, for screens that mount them over a store of their own.
export { Answer, Toolbar } from "./answer";
export { ComparePane } from "./compare/compare-pane";
export { DetailPane } from "./detail/detail-pane";
export { MapPane } from "./map/map-pane";
export { MatrixPane } from "./matrix/matrix-pane";
export { PagedList } from "./paged-list";
export { placeLabel, PlaceLink } from "./place";
export { RankingPane } from "./ranking-pane";
export { SourcePane } from "./source/source-pane";
export { Workbench } from "./workbench";
