import { useStore } from "../../app/context";
import { Empty } from "../../ui";
import "./detail.css";
import { LineDetail } from "./line-detail";
import { TestDetail } from "./test-detail";

/** The open test or, when there is none, the selected line. */
export function DetailPane() {
  const store = useStore();
  const { test } = store.view.value;
  const element = store.element.value;
  return (
    <section class="pane detail-pane" aria-label="Details">
      {test !== null ? (
        <TestDetail test={test} />
      ) : element !== null ? (
        <LineDetail element={element} />
      ) : (
        <Empty title="Nothing is selected">Select a line or a test to see it here.</Empty>
      )}
    </section>
  );
}
