// The shared components. Importing this module also brings in the page's styles.
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import "./styles/content.css";

export * from "./ask";
export * from "./button";
export * from "./content";
export * from "./dialog";
export * from "./download";
export * from "./fields";
export * from "./format";
export * from "./heat";
export * from "./notice";
export * from "./remembered";
export * from "./size";
export * from "./table";
export * from "./tabs";
export * from "./theme";
export * from "./virtual-list";
