def is_leap(year):
    if year % 400 == 0:
        return True
    if year % 100 == 0:
        return False
    return year % 4 == 0


def days_in(year, month):
    if month == 2:
        if is_leap(year):
            return 29
        return 28
    if month in (4, 6, 9, 11):
        return 30
    return 31


def forward(year, month, day, days):
    while days > 0:
        left = days_in(year, month) - day
        if days <= left:
            day = day + days
            days = 0
        else:
            days = days - left - 1
            day = 1
            if month == 12:
                month = 1
                year = year + 1
            else:
                month = month + 1
    return year, month, day


def back(year, month, day, days):
    while days > 0:
        if days < day:
            day = day - days
            days = 0
        else:
            days = days - day
            if month == 1:
                month = 12
                year = year - 1
            else:
                month = month - 1
            day = days_in(year, month)
    return year, month, day


def main(date, days):
    year, month, day = date
    if month < 1 or month > 12:
        return None
    if days < 0:
        return back(year, month, day, -days)
    return forward(year, month, day, days)
