/* Prints two short words, the same for the same seed. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    srandom(argc > 1 ? atoi(argv[1]) : 1);
    for (int word = 0; word < 2; word++) {
        for (int length = 2 + random() % 4; length > 0; length--)
            putchar('a' + random() % 3);
        putchar(word == 0 ? ' ' : '\n');
    }
    return 0;
}
