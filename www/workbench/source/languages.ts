import { StreamLanguage, type StreamParser } from "@codemirror/language";
import { c, cpp, csharp, java, kotlin, scala } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { javascript, typescript } from "@codemirror/legacy-modes/mode/javascript";
import { python } from "@codemirror/legacy-modes/mode/python";
import { ruby } from "@codemirror/legacy-modes/mode/ruby";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import type { Extension } from "@codemirror/state";

const stream = (parser: StreamParser<unknown>) => () => StreamLanguage.define(parser);

const LANGUAGES: [RegExp, () => Extension][] = [
  [/\.[cm]?jsx?$/i, stream(javascript)],
  [/\.[cm]?tsx?$/i, stream(typescript)],
  [/\.py[iwx]?$/i, stream(python)],
  [/\.[ch]$/i, stream(c)],
  [/\.(cc|[ch]pp|[ch]xx|hh)$/i, stream(cpp)],
  // PHP has no small grammar of its own, and Java's colours most of it.
  [/\.(java|groovy|php)$/i, stream(java)],
  [/\.kts?$/i, stream(kotlin)],
  [/\.scala$/i, stream(scala)],
  [/\.cs$/i, stream(csharp)],
  [/\.go$/i, stream(go)],
  [/\.rs$/i, stream(rust)],
  [/\.rb$/i, stream(ruby)],
];

/** Syntax colours for a file, by its name. */
export function languageOf(path: string): Extension {
  return LANGUAGES.find(([pattern]) => pattern.test(path))?.[1]() ?? [];
}
