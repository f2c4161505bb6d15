// The harness that runs inside QuickJS, beside the student's code. machine.ts drives it.
import { ProblemError, type Batch, type Job, type Reply, type Request } from "../protocol";
import { vocabulary } from "./declarations";
import { attempt, instantiate, print, programs, type Factory } from "./execute";
import { probeFor } from "./probes";
import { serve } from "./requests";

let declareTests: Factory | undefined;

function answer(request: Request): Reply<Batch> {
  const { failure } = attempt(() => {
    instantiate(programs.probed);
    declareTests?.(probeFor("tests.js"));
  });
  if (failure) {
    const { message, problem = { kind: "exception", message, file: "tests.js" } } = failure;
    return { problem };
  }
  try {
    return { value: serve(request) };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem };
    throw error;
  }
}

Object.assign(globalThis, vocabulary, {
  console: { log: print, info: print, warn: print, error: print },
  $$harness: {
    programs,
    setTests: (factory: Factory) => void (declareTests = factory),
    answer(request: Request, slices: Job["slices"]): string {
      programs.slices = slices;
      return JSON.stringify(answer(request));
    },
  },
});
