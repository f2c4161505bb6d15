import { StoreContext } from "../../app/context";
import { HiddenParts } from "../../app/parts";
import type { Bench } from "./bench";
import { ProgramEditor, TestsEditor } from "./editors";
import { Results } from "./results";

/** Parts of the workbench that are for large programs and long investigations. */
const NOT_FOR_CLASS = ["level", "note", "marks"];

/** The two editors beside the product's own views of their run. */
export function BenchView({ bench, hidden = [] }: { bench: Bench; hidden?: string[] }) {
  return (
    <StoreContext.Provider value={bench.store}>
      <HiddenParts.Provider value={[...NOT_FOR_CLASS, ...hidden]}>
        <div class="classroom-bench">
          <ProgramEditor bench={bench} hidden={hidden} />
          <TestsEditor bench={bench} hidden={hidden} />
          <Results bench={bench} hidden={hidden} />
        </div>
      </HiddenParts.Provider>
    </StoreContext.Provider>
  );
}
