import type { Choices, Session } from "../generated/suspectra.js";
import { engine, type Remote } from "./engine";

export type RemoteSession = Remote<Session>;

/** Changes a session's inputs. It may be run again, on a new session, to the same effect. */
export type Mutation<T = unknown> = (session: RemoteSession) => Promise<T>;

export type Journal = readonly Mutation[];

/**
 * A session that outlives its worker. Cancelling and running out of memory both end the worker, so
 * every finished mutation is kept and replayed on the next one.
 */
export class DurableSession {
  /** The choices to restore after a replay. */
  choices?: Choices;

  #session?: Promise<RemoteSession>;
  readonly #stopListening = engine.onRestart(() => (this.#session = undefined));

  /** `onReplayed` is called whenever a new worker has been given what the last one had. */
  constructor(
    private readonly onReplayed?: () => void,
    /** The mutations so far. It is never changed in place, so an earlier one stands for earlier inputs. */
    public journal: Journal = [],
  ) {}

  get(): Promise<RemoteSession> {
    return (this.#session ??= this.#replay());
  }

  async mutate<T>(mutation: Mutation<T>): Promise<T> {
    const session = await this.get();
    const result = await mutation(session);
    // The core works lazily. A mutation that is cancelled or crashes in that work must not be kept.
    await session.summary();
    this.journal = [...this.journal, mutation];
    return result;
  }

  free(): void {
    this.#stopListening();
    // This fails only if the worker has ended, which has freed everything.
    this.#session?.then((session) => session.free()).catch(() => {});
  }

  async #replay(): Promise<RemoteSession> {
    const session = await engine.create("Session");
    for (const mutation of this.journal) await mutation(session);
    if (this.choices) await session.setChoices(this.choices);
    if (this.journal.length > 0) this.onReplayed?.();
    return session;
  }
}
