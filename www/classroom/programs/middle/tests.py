def test_1_2_3():
    assert middle(1, 2, 3) == 2

def test_5_8_2():
    assert middle(5, 8, 2) == 5

def test_1_9_4():
    assert middle(1, 9, 4) == 4

def test_2_1_3():
    assert middle(2, 1, 3) == 2

def test_7_3_5():
    assert middle(7, 3, 5) == 5

def test_4_2_4():
    assert middle(4, 2, 4) == 4

def test_6_4_9():
    assert middle(6, 4, 9) == 6

# Random inputs, for relations, feedback and mutants.
inputs(
    call=middle,
    generate=lambda random: [random.randint(1, 9) for _ in range(3)],
    check=lambda call: call.output == sorted(call.input)[1],
)

relation(
    "rotate",
    follow_ups=lambda source: [source.input[1:] + source.input[:1]],
    holds=lambda source, follow_up: follow_up.output == source.output,
)

relation(
    "negate",
    follow_ups=lambda source: [[-x for x in source.input]],
    holds=lambda source, follow_up: follow_up.output == -source.output,
)
