import { signal } from "@preact/signals";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Whether the dark colours are in use. A canvas reads this to redraw when they change. */
export const isDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", () => setDark(prefersDark.matches));

export function setDark(dark: boolean): void {
  document.documentElement.style.colorScheme = dark ? "dark" : "light";
  isDark.value = dark;
}

/** The present colour of a token such as "--heat-3", for a canvas, which cannot use `var()`. */
export function resolveColor(token: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
