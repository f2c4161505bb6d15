// The flags among a runner's arguments. `--watch-all` and `--watchAll` are the same flag.

/** @param {string} word */
const nameOf = (word) =>
  word.startsWith("-") ? word.replace(/=.*/s, "").replace(/(?<=\w)-|^--no-|^--/g, "") : "";

/**
 * Whether a word is one of these flags, or its `--no-` form.
 * @param {string} word
 * @param {string[]} flags
 */
const isAmong = (word, flags) =>
  flags.some((flag) => nameOf(flag).toLowerCase() === nameOf(word).toLowerCase());

/**
 * @param {string[]} words
 * @param {...string} flags
 */
const has = (words, ...flags) => words.some((word) => isAmong(word, flags));

/**
 * Removes flags with their values. A switch may have `true` or `false` after it, a valued flag has
 * one word, and a list has all up to the next flag.
 * @param {string[]} words
 * @param {{ switches?: string[], valued?: string[], lists?: string[] }} flags
 */
function without(words, { switches = [], valued = [], lists = [] }) {
  const rest = [...words];
  const kept = [];
  for (let word; (word = rest.shift()) !== undefined;) {
    if (!isAmong(word, [...switches, ...valued, ...lists])) kept.push(word);
    else if (word.includes("=")) continue;
    else if (isAmong(word, lists)) while (rest[0]?.startsWith("-") === false) rest.shift();
    else if (isAmong(word, valued) || rest[0] === "true" || rest[0] === "false") rest.shift();
  }
  return kept;
}

module.exports = { isAmong, has, without };
