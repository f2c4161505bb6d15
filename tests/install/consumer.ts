// A page of someone else's that uses the npm package through a bundler.
import init, { Session, type Entry } from "suspectra";

declare const WASM: string;

async function rank(files: File[]): Promise<Entry[]> {
  await init({ module_or_path: Uint8Array.from(atob(WASM), (byte) => byte.charCodeAt(0)) });
  const session = new Session();
  for (const file of files) session.loadBytes(file.name, new Uint8Array(await file.arrayBuffer()));
  return session.ranking(0, 1);
}

document.querySelector("input")?.addEventListener("change", (event) => {
  void rank([...((event.target as HTMLInputElement).files ?? [])]).then(([first]) => {
    const list = Object.assign(document.createElement("ul"), {
      role: "listbox",
      ariaLabel: "Ranking",
    });
    list.append(
      Object.assign(document.createElement("li"), { role: "option", textContent: first?.element }),
    );
    document.body.append(list);
  });
});
