/* Prints a date, the same for the same seed. Round years come up often. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    srandom(argc > 1 ? atoi(argv[1]) : 1);
    long year = 1600 + random() % 100 * 10;
    long month = 1 + random() % 12;
    printf("%ld %ld %ld\n", year, month, 1 + random() % 28);
    return 0;
}
