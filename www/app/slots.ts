// How a feature adds itself to the page. The shell draws these slots and knows no feature by name.
import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { InputFile } from "./files";
import type { Store } from "./store";

interface Entry {
  id: string;
  /** Entries of one slot are shown from low to high. The default is 50. */
  order?: number;
}

export interface Part<Props = object> extends Entry {
  component: ComponentType<Props>;
  /** Whether the part applies. It may read the store's signals. */
  when?: (store: Store) => boolean;
}

export interface Tab extends Part {
  label: string;
  /** A single key that opens the tab. */
  key?: string;
}

/** A whole page at `#id` or `#id/path`. */
export interface Screen extends Entry {
  title: string;
  component: ComponentType<{ path: string }>;
  /** Lists the screen on the first screen. */
  entrance?: { icon: LucideIcon; description: string };
}

export interface Example extends Entry {
  title: string;
  /** The tools or the paper behind it, in two or three words. */
  origin: string;
  description: string;
  files: () => Promise<InputFile[]>;
  /** Runs once the files are loaded, to open a tab or change a choice. */
  prepare?: (store: Store) => void | Promise<void>;
}

export interface Shortcut extends Entry {
  /** A `KeyboardEvent.key`. */
  key: string;
  label: string;
  run: (store: Store) => void | Promise<void>;
}

/** Gets the first look at files that are dropped, picked or pasted. */
export interface Opener extends Entry {
  /** Returns true if it took the files, which are then not loaded as a test run. */
  open: (files: InputFile[], store: Store) => Promise<boolean>;
}

/** Is asked before the open analysis is closed or replaced. */
export interface Guard extends Entry {
  mayClose: (store: Store) => boolean | Promise<boolean>;
}

export interface Slots {
  /** Buttons at the right of the top bar. */
  actions: Part[];
  /** Controls beside the answer that change the ranking. */
  toolbar: Part[];
  /** Short sentences under the answer. */
  answer: Part[];
  /** Notices between the answer and the panes. Also shown when the input gives no ranking. */
  notices: Part[];
  /** Above the ranking's rows. */
  rankingHeader: Part[];
  /** Small marks in a row of the ranking. */
  rankingBadges: Part<{ element: number }>[];
  tabs: Tab[];
  /** Sections beside the selected line. */
  linePanels: Part<{ element: number }>[];
  /** Sections of the selected test's view. */
  testPanels: Part<{ test: number }>[];
  /** Sections of the first screen, under the examples. */
  startSections: Part[];
  screens: Screen[];
  examples: Example[];
  shortcuts: Shortcut[];
  openers: Opener[];
  guards: Guard[];
}

export interface Feature extends Partial<Slots> {
  /** Runs before the first screen is drawn, with the page's main store. */
  start?: (store: Store) => void | Promise<void>;
  /** Runs whenever files have been loaded, into a new analysis or the open one. */
  loaded?: (store: Store, how: { fresh: boolean }) => void | Promise<void>;
}

const DEFAULT_ORDER = 50;

let installed: Feature[] = [];

export function install(features: Feature[]): void {
  installed = features;
}

export async function announceLoaded(store: Store, fresh: boolean): Promise<void> {
  for (const feature of installed) await feature.loaded?.(store, { fresh });
}

/** What the features put in a slot, in order. */
export function slot<Name extends keyof Slots>(name: Name): Slots[Name] {
  return installed
    .flatMap((feature): Entry[] => feature[name] ?? [])
    .sort((a, b) => (a.order ?? DEFAULT_ORDER) - (b.order ?? DEFAULT_ORDER)) as Slots[Name];
}
