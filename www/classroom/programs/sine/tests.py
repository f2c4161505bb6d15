# What is sine(1.41) to nine places? We cannot say, but we know laws that it obeys.
inputs(call=sine, count=12, generate=lambda random: [random.randint(-700, 700) / 100])

def close(a, b):
    return abs(a - b) < 1e-9

# sin(-x) = -sin(x)
relation(
    "mirror",
    follow_ups=lambda source: [[-source.input[0]]],
    holds=lambda source, follow_up: close(follow_up.output, -source.output),
)

# sin(3x) = 3 sin(x) - 4 sin(x)³
relation(
    "triple",
    follow_ups=lambda source: [[round(3 * source.input[0], 2)]],
    holds=lambda one, three: close(three.output, 3 * one.output - 4 * one.output**3),
)
