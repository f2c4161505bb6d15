import { wrap, type Remote } from "comlink";
import { spawn } from "../../engine/embedded";
import type { Mutant } from "../instrument/mutants";
import { ProblemError, type Job, type Problem, type Reply, type Run } from "./protocol";
import type { SandboxApi } from "./sandbox.worker";
import script from "./sandbox.worker.ts?worker";

/** QuickJS cannot be interrupted inside every built-in, so a silent worker is ended. */
const SILENCE_MILLISECONDS = 3_000;

const SILENT: Problem = {
  kind: "limit",
  message: "Stopped: a built-in function ran for several seconds without returning.",
};
const CANCELLED: Problem = { kind: "limit", message: "Stopped." };

/** The page's handle on a sandbox worker, which starts at first use. Jobs run one at a time. */
export class Sandbox {
  private started?: { worker: Worker; api: Remote<SandboxApi> };
  private queue: Promise<unknown> = Promise.resolve();
  private interrupt?: (problem: Problem) => void;

  /** Rejects with a `ProblemError` when the code cannot run. */
  run(job: Job): Promise<Run> {
    return this.ask((api) => api.run(job));
  }

  mutants(program: string, count: number, seed: number): Promise<Mutant[]> {
    return this.ask((api) => api.mutants(program, count, seed));
  }

  /** Ends the worker, and with it the job that is running. */
  stop(problem = CANCELLED): void {
    this.started?.worker.terminate();
    this.started = undefined;
    this.interrupt?.(problem);
  }

  private ask<T>(call: (api: Remote<SandboxApi>) => Promise<Reply<T>>): Promise<T> {
    const answer = this.queue.then(() => this.watched(call));
    this.queue = answer.catch(() => {});
    return answer;
  }

  private async watched<T>(call: (api: Remote<SandboxApi>) => Promise<Reply<T>>): Promise<T> {
    if (!this.started) {
      const worker = spawn(script);
      this.started = { worker, api: wrap<SandboxApi>(worker) };
    }
    const { worker, api } = this.started;
    let timer: number | undefined;
    const rewind = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.stop(SILENT), SILENCE_MILLISECONDS);
    };
    const reply = await new Promise<Reply<T>>((resolve, reject) => {
      this.interrupt = (problem) => resolve({ problem });
      const watchAndCall = () => {
        worker.onmessage = rewind;
        rewind();
        return call(api);
      };
      api.ready().then(watchAndCall).then(resolve, reject);
    }).finally(() => {
      clearTimeout(timer);
      worker.onmessage = null;
      this.interrupt = undefined;
    });
    const problems = reply.problem
      ? [reply.problem]
      : ((reply.value as Partial<Run>).problems ?? []);
    if (problems.some(({ spoilsEngine }) => spoilsEngine)) this.stop();
    if (reply.problem) throw new ProblemError(reply.problem);
    return reply.value;
  }
}
