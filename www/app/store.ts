import { batch, computed, signal } from "@preact/signals";
import {
  DurableSession,
  type Journal,
  type Mutation,
  type RemoteSession,
} from "../engine/durable-session";
import { engine } from "../engine/engine";
import { Cancelled, Crashed } from "../engine/errors";
import type {
  Arrival,
  Choices,
  RunChange,
  SelectionNames,
  Summary,
} from "../generated/suspectra.js";
import { attempt, toast } from "../ui";
import { describeStep } from "./changes";
import { History, type Direction, type Step } from "./history";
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

/** What Undo calls a change, where the change itself does not say. */
type Naming = Partial<Pick<Step, "label" | "series">>;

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

  readonly history = new History();
  /** The run that the present one replaced. */
  readonly earlierRun = signal<DurableSession | null>(null);

  /** Changes whenever the inputs do, and with them the ids of elements and tests. */
  inputsId = "";
  onNavigate?: (previous: View, push: boolean) => void;

  #session = this.newSession();
  #changes: Promise<unknown> = Promise.resolve();

  /** Asks the core once. Components use `useQuery`, which keeps the answer current. */
  async query<T>(ask: (session: RemoteSession) => T): Promise<Awaited<T>> {
    return await ask(await this.#session.get());
  }

  /** Edits a copy of the choices and applies it. If the core refuses it, nothing changes. */
  updateChoices(edit: (choices: Choices) => void, naming?: Naming): Promise<void> {
    return this.changeChoices(async (session) => {
      const choices = await session.choices();
      edit(choices);
      await session.setChoices(choices);
    }, naming);
  }

  /** Runs a call that changes only the choices. It waits its turn, so no change undoes another. */
  changeChoices<T>(change: (session: RemoteSession) => Promise<T>, naming?: Naming): Promise<T> {
    return this.#inTurn(async () => {
      const before = await this.#present();
      const result = await this.query(change);
      await this.#publish(this.#session);
      const label = describeStep(before.choices, this.choices.peek() ?? before.choices);
      if (label) this.history.record({ ...before, label, ...naming });
      return result;
    });
  }

  /** Reads files into another session, and says what they are to this one. Changes wait meanwhile. */
  examine(other: DurableSession, load: Mutation): Promise<Arrival> {
    return this.#inTurn(async () => {
      await other.mutate(load);
      return this.query(async (own) => (await other.get()).arrivalAt(own));
    });
  }

  /** Adds files to the run. If their results overrule an outcome that a person gave, it says so. */
  join(load: Mutation, label: string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const [before, findSelection] = [await this.#present(), await this.#rememberSelection()];
      const entered = await this.query((session) => session.openEntries());
      await this.#session.mutate(load);
      const conflict = await this.query((session) => session.giveWayToResults(entered));
      await this.#publish(this.#session, findSelection);
      this.history.record({ ...before, label });
      return conflict;
    });
  }

  /** Puts a new run in the present one's place, with its settings and work. The store then owns it. */
  renew(run: DurableSession, label: string): Promise<RunChange> {
    return this.#inTurn(async () => {
      const [before, earlier] = [await this.#present(), this.#session];
      const change = await (await run.get()).follow(await earlier.get());
      const read = this.element.peek();
      await this.#publish(run, async (session) => {
        // A ranking starts again from its top. A green run stays on the line that was being read.
        const stays = read !== null && !(await session.summary()).answer;
        const element = stays ? await session.counterpart(await earlier.get(), read) : undefined;
        return { ...this.view.peek(), element: element ?? null, test: null };
      });
      this.#setEarlierRun(earlier);
      this.history.record({ ...before, label });
      return change;
    });
  }

  /** Takes one step back or forth, and returns its label. Settings stay as they are. */
  travel(direction: Direction): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const step = this.history[direction].peek().at(-1);
      if (!step) return undefined;
      const [present, left] = [await this.#present(), this.#session];
      const target = this.#sessionWith(step.journal);
      // A chosen relation may have had no group then.
      const hasSameGroups = step.choices.groups.length === present.choices.groups.length;
      const { relations } = (hasSameGroups ? present : step).choices.settings;
      const settings = { ...present.choices.settings, relations };
      await (await target.get()).setChoices({ ...step.choices, settings });
      const selected = () => ({ ...this.view.peek(), element: step.element, test: null });
      await this.#publish(target, target === left ? undefined : selected);
      if (target === left) {
        this.navigate({ element: step.element }, { replace: true });
      } else {
        left.free();
        if (target === this.earlierRun.peek()) this.earlierRun.value = null;
      }
      this.history.travelled(direction, { ...present, label: step.label });
      return step.label;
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
      let discarded = this.newSession();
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
        this.history.clear();
        this.#setEarlierRun(null);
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

  /** A session that can become this store's. */
  newSession(journal?: Journal): DurableSession {
    const check = () => attempt(() => this.#inTurn(() => this.#checkReplay()));
    return new DurableSession(check, journal);
  }

  #sessionWith(journal: Journal): DurableSession {
    const atHand = [this.#session, this.earlierRun.peek()].find((it) => it?.journal === journal);
    return atHand ?? this.newSession(journal);
  }

  #setEarlierRun(run: DurableSession | null): void {
    this.earlierRun.peek()?.free();
    this.earlierRun.value = run;
  }

  async #present(): Promise<Omit<Step, "label">> {
    const choices = this.choices.peek() ?? (await this.query((session) => session.choices()));
    return { journal: this.#session.journal, choices, element: this.view.peek().element };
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
