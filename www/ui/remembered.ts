// Small values that outlast the tab, in localStorage. Any local HTML file can read it in Chromium, so
// nothing of a user's project belongs here.
import { signal, type Signal } from "@preact/signals";

/** A value whose shape changes needs a new key. */
const PREFIX = "suspectra.";

const signals = new Map<string, Signal<unknown>>();

/** The keys whose latest value the browser has refused to store. */
export const unstored = signal<string[]>([]);

function read<T>(name: string, initial: T): T {
  try {
    return (JSON.parse(localStorage.getItem(name) ?? "null") as T | null) ?? initial;
  } catch {
    return initial;
  }
}

function write(name: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
    return true;
  } catch {
    return text === undefined;
  }
}

/** The one signal for `key`. It follows other tabs, and is stored while it differs from `initial`. */
export function remembered<T>(key: string, initial: T): Signal<T> {
  const known = signals.get(key);
  if (known) return known as Signal<T>;

  const name = PREFIX + key;
  let stored = read(name, initial);
  const value = signal(stored);
  signals.set(key, value);
  value.subscribe((now) => {
    if (now === stored && !unstored.value.includes(key)) return;
    const text = JSON.stringify(now);
    const isStored = write(name, text === JSON.stringify(initial) ? undefined : text);
    if (isStored) stored = now;
    unstored.value = unstored.value.filter((other) => other !== key).concat(isStored ? [] : key);
  });
  addEventListener("storage", (event) => {
    if (event.key === name) value.value = stored = read(name, initial);
  });
  return value;
}

/** Deletes from storage the values whose keys start with `start`. */
export function forgetRemembered(start: string): void {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(PREFIX + start)) localStorage.removeItem(name);
  }
}
