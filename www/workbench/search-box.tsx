import { Search } from "lucide-preact";

interface SearchBoxProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  id?: string;
}

export function SearchBox({ label, value, onChange, id }: SearchBoxProps) {
  return (
    <span class="search-box grow">
      <Search />
      <input
        id={id}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key !== "Enter" && key !== "ArrowDown") return;
          const list = currentTarget.closest(".pane, .dialog-body")?.querySelector(".virtual-list");
          (list as HTMLElement | null)?.focus();
        }}
      />
    </span>
  );
}
