import pytest
from payslip import payslip

# Hours, rate, years, children and miles, then the pay that is due.
STAFF = {
    "ada": ((40, 1500, 1, 0, 0), 47_040),
    "ben": ((46, 1800, 2, 1, 30), 67_966),
    "cleo": ((20, 1200, 0, 2, 0), 22_320),
    "dev": ((40, 2000, 5, 0, 12), 63_356),
    "eve": ((50, 3000, 9, 4, 140), 114_142),
    "finn": ((38, 1650, 6, 1, 0), 50_983),
    "gus": ((44, 2600, 5, 2, 120), 90_284),
    "hana": ((10, 1100, 3, 0, 8), 10_810),
    "ivo": ((40, 3200, 4, 3, 0), 88_160),
    "jo": ((35, 1900, 5, 1, 60), 56_370),
    "kim": ((42, 1400, 12, 0, 101), 53_225),
    "lou": ((0, 1500, 1, 0, 0), 0),
}


@pytest.mark.parametrize("name", STAFF)
def test_pay(name):
    week, due = STAFF[name]
    assert payslip(*week) == due
