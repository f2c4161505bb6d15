import { batch, computed, signal } from "@preact/signals";
import { DurableSession, type Mutation, type RemoteSession } from "../engine/durable-session";
import { engine } from "../engine/engine";
import { Cancelled, Crashed } from "../engine/errors";
import type { Choices, SelectionNames, Summary } from "../generated/suspectra.js";
import { attempt, toast } from "../ui";
import { overviewOf } from "./overview";
import { INITIAL_VIEW, type View } from "./view";

/** Long work, which the page shows with a progress bar and a Cancel button. */
export interface Task {
  label: string;
  /** From 0 to 1, when known. */
  progress?: number;
  detail?: string;
  cancel?: () => void;
}

export type Report = (progress?: number, detail?: string) => void;

interface ReplaceOptions {
  /** Carries the choices and the selection over to the new inputs. */
  keep?: boolean;
  /** Looks at the new analysis first. If it returns false, the old one stays. */
  accept?: (summary: Summary) => boolean;
}

const FILES_CHANGED =
  "Some files had to be read again, and have changed on disk. Add them again; your marks and notes are kept.";

/** One analysis as the page sees it: a session in the worker, and signals that mirror it. */
export class Store {
  readonly summary = signal<Summary | null>(null);
  readonly choices = signal<Choices | null>(null);
  /** Goes up whenever any answer of the core may have changed. */
  readonly revision = signal(0);
  /** Goes up whenever another analysis takes the open one's place. */
  readonly openings = signal(0);
  readonly view = signal<View>(INITIAL_VIEW);
  readonly task = signal<Task | null>(null);
  readonly title = signal("");
  /** Whether the inputs are a built-in example, and so none of the user's own. */
  readonly isExample = signal(false);
  readonly overview = computed(() => overviewOf(this.summary.value, this.choices.value));
  /** The selected line's element: the one chosen, or else the first of the ranking. */
  readonly element = computed(() => {
    const { element } = this.view.value;
    const summary = this.summary.value;
    const exists = element !== null && element >= 0 && element < (summary?.lines ?? 0);
    return exists ? element : (summary?.answer?.start ?? null);
  });

  /** Changes whenever the inputs do, and with them the ids of elements and tests. */
  inputsId = "";
  onNavigate?: (previous: View, push: boolean) => void;

  #session = this.#newSession();
  #changes: Promise<unknown> = Promise.resolve();

  /** Asks the core once. Components use `useQuery`, which keeps the answer current. */
  async query<T>(ask: (session: RemoteSession) => T): Promise<Awaited<T>> {
    return await ask(await this.#session.get());
  }

  /** Edits a copy of the choices and applies it. If the core refuses it, nothing changes. */
  updateChoices(edit: (choices: Choices) => void): Promise<void> {
    return this.changeChoices(async (session) => {
      const choices = await session.choices();
      edit(choices);
      await session.setChoices(choices);
    });
  }

  /** Runs a call that changes only the choices. It waits its turn, so no change undoes another. */
  changeChoices<T>(change: (session: RemoteSession) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const result = await this.query(change);
      await this.#publish(this.#session);
      return result;
    });
  }

  /** Runs a call that changes the inputs. It is kept, to be replayed if the worker ends. */
  mutate<T>(mutation: Mutation<T>): Promise<T> {
    return this.#inTurn(async () => {
      const findSelection = await this.#rememberSelection();
      const result = await this.#session.mutate(mutation);
      await this.#publish(this.#session, findSelection);
      return result;
    });
  }

  /** Fills a new session and swaps it in. The old one is shown until then, and stays on failure. */
  replace(mutation: Mutation, { keep, accept }: ReplaceOptions = {}): Promise<boolean> {
    return this.#inTurn(async () => {
      let discarded = this.#newSession();
      const fresh = discarded;
      try {
        await fresh.mutate(mutation);
        const session = await fresh.get();
        const choices = this.choices.peek();
        if (keep && choices) await session.setChoices(choices);
        if (accept && !accept(await session.summary())) return false;
        const previous = this.#session;
        await this.#publish(fresh, keep ? await this.#rememberSelection() : () => INITIAL_VIEW);
        if (!keep) this.openings.value++;
        discarded = previous;
        return true;
      } finally {
        discarded.free();
      }
    });
  }

  /** Shows progress while `work` runs. Cancelling restarts the worker and rejects with `Cancelled`. */
  async withTask<T>(label: string, work: (report: Report) => Promise<T>): Promise<T> {
    const task = { label, cancel: () => engine.restart() };
    let running = true;
    this.task.value = task;
    try {
      return await work((progress, detail) => {
        if (running) this.task.value = { ...task, progress, detail };
      });
    } catch (error) {
      running = false;
      if (error instanceof Cancelled || error instanceof Crashed) await this.#restore();
      throw error;
    } finally {
      running = false;
      this.task.value = null;
    }
  }

  /** Changes the view, and the `panes` that are named. Unless `replace` is set, Back undoes it. */
  navigate(change: Partial<View>, { replace = false } = {}): void {
    const previous = this.view.peek();
    const view = { ...previous, ...change, panes: { ...previous.panes, ...change.panes } };
    if (JSON.stringify(view) === JSON.stringify(previous)) return;
    this.view.value = view;
    this.onNavigate?.(previous, !replace);
  }

  selectElement(element: number, options?: { replace?: boolean }): void {
    this.navigate({ element, test: null }, options);
  }

  selectTest(test: number, options?: { replace?: boolean }): void {
    this.navigate({ test }, options);
  }

  selectionNames(): Promise<SelectionNames> {
    const { element, test } = this.view.peek();
    return this.query((session) =>
      session.selectionNames({ element: element ?? undefined, test: test ?? undefined }),
    );
  }

  /** Frees the session. A store that a screen made is disposed of when the screen closes. */
  dispose(): void {
    void this.#inTurn(() => Promise.resolve(this.#session.free()));
  }

  #newSession(): DurableSession {
    return new DurableSession(() => attempt(() => this.#inTurn(() => this.#checkReplay())));
  }

  /** Large files are read again from the disk, where they may have changed. */
  async #checkReplay(): Promise<void> {
    const summary = await this.query((session) => session.summary());
    if (JSON.stringify(summary) === JSON.stringify(this.summary.peek())) return;
    toast(FILES_CHANGED, "warning");
    await this.#publish(this.#session);
  }

  async #restore(): Promise<void> {
    this.task.value = { label: "Restoring what was loaded" };
    await this.query((session) => session.summary());
  }

  #inTurn<T>(change: () => Promise<T>): Promise<T> {
    const result = this.#changes.then(change);
    this.#changes = result.catch(() => {});
    return result;
  }

  /** Ids shift when inputs change, so the selection is carried over by name. */
  async #rememberSelection(): Promise<(session: RemoteSession) => Promise<View>> {
    const names = await this.selectionNames();
    return async (session) => {
      const ids = await session.selectionIds(names);
      return {
        ...this.view.peek(),
        element: ids.element ?? null,
        test: ids.test ?? null,
      };
    };
  }

  async #publish(
    durable: DurableSession,
    findView?: (session: RemoteSession) => View | Promise<View>,
  ): Promise<void> {
    const session = await durable.get();
    const [summary, choices, view] = await Promise.all([
      session.summary(),
      session.choices(),
      findView?.(session),
    ]);
    this.#session = durable;
    durable.choices = choices;
    if (view) this.inputsId = String(Math.random());
    batch(() => {
      this.summary.value = summary;
      this.choices.value = choices;
      if (view) this.view.value = view;
      this.revision.value++;
    });
  }
}
