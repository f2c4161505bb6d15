// What is sine(1.41) to nine places? We cannot say, but we know laws that it obeys.
inputs({
  call: sine,
  count: 12,
  generate: (random) => [random.int(-700, 700) / 100],
});

const close = (a, b) => Math.abs(a - b) < 1e-9;

// sin(-x) = -sin(x)
relation("mirror", {
  followUps: ({ input: [x] }) => [[-x]],
  holds: (source, followUp) => close(followUp.output, -source.output),
});

// sin(3x) = 3 sin(x) - 4 sin(x)³
relation("triple", {
  followUps: ({ input: [x] }) => [[Number((3 * x).toFixed(2))]],
  holds: ({ output: s }, followUp) => close(followUp.output, 3 * s - 4 * s ** 3),
});
