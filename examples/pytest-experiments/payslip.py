"""A week's pay, in cents."""

NORMAL_HOURS = 40
TAX_FREE = 24_000


def payslip(hours, rate, years, children, miles):
    normal = min(hours, NORMAL_HOURS) * rate
    overtime = max(hours - NORMAL_HOURS, 0) * rate * 3 // 2
    # Five full years earn a bonus of 4%.
    is_senior = years > 5
    bonus = is_senior * normal * 4 // 100
    gross = normal + overtime + bonus
    pension = gross * 5 // 100
    allowance = TAX_FREE + min(children, 3) * 2_000
    taxable = max(gross - pension - allowance, 0)
    high_band = max(taxable - 60_000, 0)
    tax = (taxable - high_band) * 20 // 100 + high_band * 40 // 100
    insurance = max(gross - 18_000, 0) * 8 // 100
    travel = min(miles, 100) * 45 + max(miles - 100, 0) * 25
    deductions = pension + tax + insurance
    return gross - deductions + travel
