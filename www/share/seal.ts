// Chromium gives all local HTML files one storage. What is stored from there is therefore encrypted,
// with a key that only this tab's history holds: it survives a reload, and no other page can read it.
import { setTabState, tabState } from "../app/router";

export const isStorageShared = location.protocol === "file:";

export interface Sealed {
  nonce: Uint8Array<ArrayBuffer>;
  bytes: ArrayBuffer;
}

const ALGORITHM = "AES-GCM";

function random(length: number) {
  return crypto.getRandomValues(new Uint8Array(length));
}

function tabKey(): Promise<CryptoKey> {
  if (!tabState.storageKey) setTabState({ storageKey: random(32) });
  const key = tabState.storageKey as BufferSource;
  return crypto.subtle.importKey("raw", key, ALGORITHM, false, ["encrypt", "decrypt"]);
}

export async function seal(text: string): Promise<Sealed> {
  const nonce = random(12);
  const plain = new TextEncoder().encode(text);
  const bytes = await crypto.subtle.encrypt({ name: ALGORITHM, iv: nonce }, await tabKey(), plain);
  return { nonce, bytes };
}

/** The text, unless another tab sealed it. */
export async function unseal(stored: Sealed | string): Promise<string | undefined> {
  if (typeof stored === "string") return stored;
  return crypto.subtle
    .decrypt({ name: ALGORITHM, iv: stored.nonce }, await tabKey(), stored.bytes)
    .then(
      (plain) => new TextDecoder().decode(plain),
      () => undefined,
    );
}

export function randomId(): string {
  return random(12).join("-");
}
