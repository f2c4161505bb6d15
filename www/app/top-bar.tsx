import { Moon, Sun } from "lucide-preact";
import icon from "../icon.svg";
import { IconButton, isDark, setDark } from "../ui";
import { Parts } from "./parts";
import { slot } from "./slots";

export function TopBar({ title, inWorkbench }: { title?: string; inWorkbench: boolean }) {
  const dark = isDark.value;
  return (
    <header class="top-bar">
      <a class="brand" href="#" aria-label="Suspectra: first screen">
        <img src={icon} alt="" />
        <span>Suspectra</span>
      </a>
      <span class="top-bar-title truncate grow">{title}</span>
      <IconButton
        icon={dark ? Sun : Moon}
        label={dark ? "Use light colours" : "Use dark colours"}
        onClick={() => setDark(!dark)}
      />
      {inWorkbench && <Parts of={slot("actions")} />}
    </header>
  );
}
