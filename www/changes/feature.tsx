import type { Feature } from "../app/slots";
import "./changes.css";
import { NewsNotice } from "./news";
import { travel, UndoButtons } from "./undo";

export const feature: Feature = {
  actions: [{ id: "undo", order: 30, component: UndoButtons }],
  notices: [{ id: "news", order: 5, component: NewsNotice }],
  shortcuts: [
    { id: "undo", key: "u", label: "Undo the last step", run: (store) => travel(store, "undo") },
  ],
};
