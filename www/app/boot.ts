// The page's only script tag. The rest of the code is packed, which takes a fifth off the file.
import { unpack } from "../engine/embedded";

/** www/build.mjs fills this in, and names the hash of what it holds in the page's policy. */
declare const PACKED_MAIN: string;

void unpack(PACKED_MAIN).then((bytes) => {
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(bytes);
  document.head.appendChild(script).remove();
});
