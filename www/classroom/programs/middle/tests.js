test("1, 2, 3", () => assertEqual(middle(1, 2, 3), 2));
test("5, 8, 2", () => assertEqual(middle(5, 8, 2), 5));
test("1, 9, 4", () => assertEqual(middle(1, 9, 4), 4));
test("2, 1, 3", () => assertEqual(middle(2, 1, 3), 2));
test("7, 3, 5", () => assertEqual(middle(7, 3, 5), 5));
test("4, 2, 4", () => assertEqual(middle(4, 2, 4), 4));
test("6, 4, 9", () => assertEqual(middle(6, 4, 9), 6));

// Random inputs, for relations, feedback and mutants.
inputs({
  call: middle,
  generate: (random) => random.list(3, () => random.int(1, 9)),
  check: ({ input, output }) => output === input.toSorted((x, y) => x - y)[1],
});

relation("rotate", {
  followUps: ({ input: [a, b, c] }) => [[b, c, a]],
  holds: (source, followUp) => followUp.output === source.output,
});

relation("negate", {
  followUps: ({ input }) => [input.map((x) => -x)],
  holds: (source, followUp) => followUp.output === -source.output,
});
