import "../ui";
import { render } from "preact";
import { feature as changes } from "../changes/feature";

import { pagePart } from "../engine/embedded";
import { engine } from "../engine/engine";
import { feature as experiments } from "../experiments/feature";
import { feature as feedback } from "../feedback/feature";
import { feature as groups } from "../groups/feature";
import { feature as imports } from "../imports/feature";
import { feature as landing } from "../landing/feature";
import { feature as ranking } from "../ranking/feature";
import { feature as share } from "../share/feature";

import { showError } from "../ui";
import { feature as workbench } from "../workbench/feature";
import { App } from "./app";
import { followHistory } from "./router";
import { install, type Feature } from "./slots";
import { Store } from "./store";

const FEATURES: Feature[] = [
  landing,
  workbench,
  imports,
  changes,
  ranking,
  experiments,
  groups,
  feedback,
  share,
];

async function start() {
  engine.warmUp();
  const extras = pagePart("extras") ? (await import("./extras")).features : [];
  const features = [...FEATURES, ...extras];
  install(features);
  const store = new Store();
  followHistory(store);
  for (const feature of features) {
    try {
      await feature.start?.(store);
    } catch (error) {
      showError(error);
    }
  }
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  render(<App store={store} />, root);
}

addEventListener("unhandledrejection", (event) => {
  showError(event.reason);
});

void start();
