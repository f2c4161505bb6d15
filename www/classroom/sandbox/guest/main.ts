// The harness that runs inside QuickJS, beside the student's code. machine.ts drives it.
import { ProblemError, type Batch, type Reply, type Request } from "../protocol";
import { serve } from "../requests";
import { studentConsole } from "./console";
import { vocabulary } from "./declarations";
import { attempt } from "./execute";
import { suite } from "./suite";
import { copy } from "./values";
import { code, load } from "./world";

function answer(request: Request): Reply<Batch> {
  const { failure } = attempt(() => load(code.probed));
  if (failure) {
    const { message, problem = { kind: "exception", message, file: "tests.js" } } = failure;
    return { problem };
  }
  try {
    return { value: serve(suite, request, code.reference !== undefined) };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem };
    throw error;
  }
}

const privateKeys: Record<string, symbol> = {};

Object.assign(globalThis, vocabulary, {
  console: studentConsole,
  structuredClone: (value: unknown) => copy(value),
  $$private: (name: string, owner: string) => (privateKeys[name + " " + owner] ??= Symbol(name)),
  $$harness: { code, answer: (request: Request) => JSON.stringify(answer(request)) },
});
