test("1, 2, 3", () => assertEqual(triangle(1, 2, 3), "impossible"));
test("5, 5, 5", () => assertEqual(triangle(5, 5, 5), "equilateral"));
test("5, 8, 5", () => assertEqual(triangle(5, 8, 5), "isosceles"));
test("7, 7, 2", () => assertEqual(triangle(7, 7, 2), "isosceles"));
test("3, 4, 5", () => assertEqual(triangle(3, 4, 5), "right"));
test("6, 4, 5", () => assertEqual(triangle(6, 4, 5), "acute"));
test("7, 8, 9", () => assertEqual(triangle(7, 8, 9), "acute"));

inputs({
  call: triangle,
  generate: (random) => random.list(3, () => random.int(2, 9)),
  check({ input, output }) {
    const [x, y, z] = input.toSorted((p, q) => p - q);
    if (x + y <= z) return output === "impossible";
    const byEqualSides = ["equilateral", "isosceles"][new Set(input).size - 1];
    const byAngle = ["obtuse", "right", "acute"][Math.sign(x * x + y * y - z * z) + 1];
    return output === (byEqualSides ?? byAngle);
  },
});

relation("reorder", {
  followUps: ({ input: [a, b, c] }) => [[c, a, b]],
  holds: (source, followUp) => followUp.output === source.output,
});

relation("enlarge", {
  followUps: ({ input }, random) => {
    const factor = random.int(2, 5);
    return [input.map((side) => side * factor)];
  },
  holds: (source, followUp) => followUp.output === source.output,
});
