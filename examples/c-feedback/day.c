/* Reads a year, a month and a day, and prints the day of the year, with one fault. */
#include <stdio.h>

static int is_leap(int year)
{
    if (year % 4 != 0)
        return 0;
    if (year % 100 != 0)
        return 1;
    return year % 200 == 0; /* The fault: it should be 400. */
}

static int days_in(int year, int month)
{
    if (month == 2)
        return 28 + is_leap(year);
    if (month == 4 || month == 6 || month == 9 || month == 11)
        return 30;
    return 31;
}

int main(void)
{
    int year, month, day;
    if (scanf("%d %d %d", &year, &month, &day) != 3)
        return 2;
    for (int earlier = 1; earlier < month; earlier++)
        day += days_in(year, earlier);
    printf("%d\n", day);
    return 0;
}
