/** www/build.mjs fills this in. */
declare const PACKED_HOOKS: string;

/** Each hook by its file's name. */
export const packedHooks = JSON.parse(PACKED_HOOKS) as Record<string, string>;
