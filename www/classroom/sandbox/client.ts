import type { Remote } from "comlink";
import { drawMutants, type Mutant } from "./mutants";
import {
  ProblemError,
  type Change,
  type Code,
  type Job,
  type Problem,
  type Reply,
  type Run,
  type SandboxApi,
} from "./protocol";
import { startRuntime, type Runtime } from "./runtimes";

type Question<T> = (api: Remote<SandboxApi>) => Promise<Reply<T>>;

/** An engine cannot be interrupted inside every built-in, so a silent worker is ended. */
const SILENCE_MILLISECONDS = 3_000;

const SILENT: Problem = {
  kind: "limit",
  message: "Stopped: a built-in function ran for several seconds without returning.",
};
const CANCELLED: Problem = { kind: "limit", message: "Stopped." };

/** The page's handle on a sandbox worker, which starts at first use. Jobs run one at a time. */
export class Sandbox {
  private started?: { language: Code["language"]; runtime: Promise<Runtime> };
  private queue: Promise<unknown> = Promise.resolve();
  private interrupt?: (problem: Problem) => void;

  /** Rejects with a `ProblemError` when the code cannot run. */
  run(job: Job): Promise<Run> {
    return this.ask(job, (api) => api.run(job));
  }

  changes(code: Code): Promise<Change[]> {
    return this.ask(code, (api) => api.changes(code.program));
  }

  async mutants(code: Code, count: number, seed: number): Promise<Mutant[]> {
    return drawMutants(code.program, await this.changes(code), count, seed);
  }

  /** Ends the job that is running, if one is. A worker that is only starting is left to start. */
  abandon(): void {
    if (this.interrupt) this.stop();
  }

  /** Ends the worker, and with it the job that is running. */
  stop(problem = CANCELLED): void {
    this.started?.runtime.then(({ worker }) => worker.terminate()).catch(() => {});
    this.started = undefined;
    this.interrupt?.(problem);
  }

  private ask<T>({ language }: Code, call: Question<T>): Promise<T> {
    const answer = this.queue.then(() => this.watched(language, call));
    this.queue = answer.catch(() => {});
    return answer;
  }

  private async watched<T>(language: Code["language"], call: Question<T>): Promise<T> {
    if (this.started?.language !== language) this.stop();
    const starting = (this.started ??= { language, runtime: startRuntime(language) });
    const { worker, api } = await starting.runtime;
    if (this.started !== starting) throw new ProblemError(CANCELLED);
    let timer: number | undefined;
    const rewind = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.stop(SILENT), SILENCE_MILLISECONDS);
    };
    const reply = await new Promise<Reply<T>>((resolve, reject) => {
      this.interrupt = (problem) => resolve({ problem });
      worker.onmessage = rewind;
      rewind();
      call(api).then(resolve, reject);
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
