def test_1_2_3():
    assert triangle(1, 2, 3) == "impossible"

def test_5_5_5():
    assert triangle(5, 5, 5) == "equilateral"

def test_5_8_5():
    assert triangle(5, 8, 5) == "isosceles"

def test_7_7_2():
    assert triangle(7, 7, 2) == "isosceles"

def test_3_4_5():
    assert triangle(3, 4, 5) == "right"

def test_6_4_5():
    assert triangle(6, 4, 5) == "acute"

def test_7_8_9():
    assert triangle(7, 8, 9) == "acute"

def is_right(call):
    x, y, z = sorted(call.input)
    if x + y <= z:
        return call.output == "impossible"
    excess = x * x + y * y - z * z
    by_angle = "acute" if excess > 0 else "obtuse" if excess < 0 else "right"
    return call.output == ["equilateral", "isosceles", by_angle][len({x, y, z}) - 1]

inputs(
    call=triangle,
    generate=lambda random: [random.randint(2, 9) for _ in range(3)],
    check=is_right,
)

relation(
    "reorder",
    follow_ups=lambda source: [source.input[2:] + source.input[:2]],
    holds=lambda source, follow_up: follow_up.output == source.output,
)

def enlarged(source, random):
    factor = random.randint(2, 5)
    return [[side * factor for side in source.input]]

relation(
    "enlarge",
    follow_ups=enlarged,
    holds=lambda source, follow_up: follow_up.output == source.output,
)
