# The arguments are: kilos, abroad, express, member.
def test_light():
    assert postage(1, False, False, False) == 300

def test_heavy():
    assert postage(7, False, False, False) == 800

def test_member():
    assert postage(2, False, False, True) == 250

def test_abroad():
    assert postage(1, True, False, False) == 600

def test_abroad_4_kilos():
    assert postage(4, True, False, True) == 950

def test_express():
    assert postage(1, False, True, False) == 500

def test_express_3_kilos():
    assert postage(3, False, True, False) == 600

def test_express_member():
    assert postage(2, False, True, True) == 450

def test_express_1_kilo_member():
    assert postage(1, False, True, True) == 450

def test_express_2_kilos():
    assert postage(2, False, True, False) == 500

def test_abroad_6_kilos():
    assert postage(6, True, False, False) == 1550

def test_abroad_9_kilos():
    assert postage(9, True, False, False) == 2150

def is_right(call):
    kilos, abroad, express, member = call.input
    home = 100 * max(3, kilos + 1) + 200 * express
    price = home + abroad * (home + 150 * (kilos > 5)) - 50 * member
    return abs(call.output - price) < 1e-6

inputs(
    call=postage,
    generate=lambda random: [random.randint(1, 9), *(random.random() < p for p in (0.5, 0.3, 0.5))],
    check=is_right,
)

def sent_abroad(source):
    kilos, abroad, express, member = source.input
    return [] if abroad or member else [[kilos, True, express, member]]

relation("send abroad", sent_abroad, lambda home, abroad: abroad.output >= 2 * home.output)

def sent_express(source):
    kilos, abroad, express, member = source.input
    return [] if abroad or express else [[kilos, abroad, True, member]]

relation("add express", sent_express, lambda slow, fast: fast.output == slow.output + 200)
