import { computed, signal } from "@preact/signals";
import { remembered } from "./remembered";

const query = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(query.matches);
query.addEventListener("change", () => (isSystemDark.value = query.matches));

/** Empty while the colours follow the system's. */
const scheme = remembered<"light" | "dark" | "">("colours", "");
scheme.subscribe((now) => (document.documentElement.style.colorScheme = now));

/** Whether the dark colours are in use. A canvas reads this to redraw when they change. */
export const isDark = computed(() => (scheme.value ? scheme.value === "dark" : isSystemDark.value));

export function setDark(dark: boolean): void {
  scheme.value = dark === isSystemDark.value ? "" : dark ? "dark" : "light";
}

/** The present colour of a token such as "--heat-3", for a canvas, which cannot use `var()`. */
export function resolveColor(token: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
