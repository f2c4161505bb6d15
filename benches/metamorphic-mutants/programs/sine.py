PI = 3.141592653589793


def cosine_series(x):
    term = 1.0
    total = 1.0
    for k in range(1, 12):
        term = -term * x * x / ((2 * k - 1) * (2 * k))
        total = total + term
    return total


def sine_series(x):
    if x < 0.000001:
        return x
    term = x
    total = x
    for k in range(1, 12):
        term = -term * x * x / ((2 * k + 1) * (2 * k))
        total = total + term
    return total


def main(x):
    sign = 1
    if x < 0:
        x = 0 - x
        sign = 0 - sign
    if x > 2 * PI:
        turns = x // (2 * PI)
        x = x - turns * 2 * PI
    if x > PI:
        x = x - PI
        sign = 0 - sign
    if x > PI / 2:
        x = PI - x
    if x > PI / 4:
        magnitude = cosine_series(PI / 2 - x)
    else:
        magnitude = sine_series(x)
    return sign * magnitude
