// Three ways to rewrite a pattern that must not change what it finds (Xie and others, 2011).
const BRACKETS = /\[(.*?)\]/;

inputs({
  call: grep,
  count: 16,
  generate(random) {
    const start = random.pick(["a", "a", "ab?", "a.", "c|a"]);
    const pattern = start + random.pick(["[1-3]", "[1-4]", "[abcd]", "[b13]", "3", "(2|4)", ""]);
    const line = () => random.pick(["a", "a", "ab", "c"]) + random.pick("bd23344");
    return [pattern, random.list(4, line)];
  },
});

// Puts rewrite(inside) in place of the brackets. With none, there is no follow-up.
function rewritten([pattern, lines], rewrite) {
  if (!BRACKETS.test(pattern)) return [];
  return [[pattern.replace(BRACKETS, (_, inside) => `(${rewrite(inside)})`), lines]];
}

const members = (inside) =>
  inside[1] === "-" ? [..."1234".slice(inside[0] - 1, inside[2])] : [...inside];

const sameLines = (source, followUp) => same(source.output, followUp.output);

// [1-3] becomes (1|2|3)
relation("decompose", {
  followUps: ({ input }) => rewritten(input, (inside) => members(inside).join("|")),
  holds: sameLines,
});

// [1-4] becomes ([1-2]|[3-4]), and [abcd] becomes ([ab]|[cd])
relation("split", {
  followUps: ({ input }) =>
    rewritten(input, (inside) => {
      const halves = [members(inside).slice(0, 2), members(inside).slice(2)];
      const write = (half) => (inside[1] === "-" ? `${half[0]}-${half.at(-1)}` : half.join(""));
      return halves.map((half) => `[${write(half)}]`).join("|");
    }),
  holds: sameLines,
});

// a becomes [a]
relation("bracket", {
  followUps: ({ input: [pattern, lines] }) => [[`[${pattern[0]}]${pattern.slice(1)}`, lines]],
  holds: sameLines,
});
