import { useEffect, useLayoutEffect } from "preact/hooks";
import { Toasts } from "../ui";
import "./app.css";
import { StoreContext } from "./context";
import { Intake } from "./intake";
import { Boundary } from "./parts";
import { route } from "./router";
import { slot } from "./slots";
import type { Store } from "./store";
import { TaskBar } from "./task-bar";
import { TopBar } from "./top-bar";

export function App({ store }: { store: Store }) {
  const { screen: wanted, path } = route.value;
  // After a reload the address may name a workbench that has nothing in it.
  const id = wanted === "workbench" && !store.summary.value ? "" : wanted;
  const screens = slot("screens");
  const screen = screens.find((each) => each.id === id) ?? screens.find((each) => each.id === "");
  const inWorkbench = screen?.id === "workbench";
  const title = inWorkbench ? store.title.value : screen?.title;

  useEffect(() => {
    document.title = title ? `${title} · Suspectra` : "Suspectra";
  }, [title]);
  useLayoutEffect(() => void scrollTo(0, 0), [screen]);

  return (
    <StoreContext.Provider value={store}>
      <div class={inWorkbench ? "app fills-window" : "app"}>
        <Intake />
        <TopBar title={title} inWorkbench={inWorkbench} />
        <main>
          <Boundary key={screen?.id}>{screen && <screen.component path={path} />}</Boundary>
        </main>
        <TaskBar />
        <Toasts />
      </div>
    </StoreContext.Provider>
  );
}
