from math import pi

# The sine of an angle in radians.
def sine(angle):
    sign = 1
    x = angle
    if x < 0:
        sign = -sign
        x = -x
    if x >= 2 * pi:
        x = x % (2 * pi)
    if x > pi:
        sign = -sign
        x = x - pi
    if x > pi / 2:
        x = pi - x
    if x > 1.3:
        # Near the peak, the series for the cosine is quicker.
        return sign * series(1.57 - x, 0)
    return sign * series(x, 1)

# The Taylor series that starts at x to the given power.
def series(x, power):
    term = x**power
    total = 0
    for n in range(power, 20, 2):
        total += term
        term *= -x * x / ((n + 1) * (n + 2))
    return total
