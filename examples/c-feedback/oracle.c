/* Given a date as arguments and the program's answer on stdin, exits with 0 if the C library
   agrees and with 1 if it does not. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    struct tm date = {.tm_year = atoi(argv[1]) - 1900, .tm_mon = atoi(argv[2]) - 1, .tm_mday = atoi(argv[3])};
    timegm(&date);
    int answer;
    if (scanf("%d", &answer) == 1 && answer == date.tm_yday + 1)
        return 0;
    printf("expected day %d\n", date.tm_yday + 1);
    return 1;
}
