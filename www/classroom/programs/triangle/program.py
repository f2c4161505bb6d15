# The kind of triangle that three sides make.
def triangle(a, b, c):
    short = min(a, b, c)
    long = max(a, b, c)
    medium = a + b + c - short - long
    if short + medium <= long:
        return "impossible"
    if short == long:
        return "equilateral"
    if short == medium or medium == long:
        return "isosceles"
    first = short * 2
    second = medium * medium
    third = long * long
    excess = first + second - third
    if excess == 0:
        return "right"
    return "acute" if excess > 0 else "obtuse"
