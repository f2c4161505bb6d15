/* Prints the edit distance of two words, with one fault. An edit adds, removes or changes a
   letter, or exchanges two neighbours. */
#include <stdio.h>
#include <string.h>

#define LONGEST 32

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int distance(const char *a, const char *b)
{
    int d[LONGEST + 1][LONGEST + 1];
    int n = strlen(a), m = strlen(b);
    for (int i = 0; i <= n; i++)
        d[i][0] = i;
    for (int j = 0; j <= m; j++)
        d[0][j] = j;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            int best = least(d[i - 1][j], d[i][j - 1]) + 1;
            if (a[i - 1] == b[j - 1])
                best = least(best, d[i - 1][j - 1]);
            else
                best = least(best, d[i - 1][j - 1] + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, d[i - 2][j - 1]); /* The fault: d[i - 2][j - 2] + 1 is right. */
            d[i][j] = best;
        }
    }
    return d[n][m];
}

int main(int argc, char **argv)
{
    if (argc != 3 || strlen(argv[1]) > LONGEST || strlen(argv[2]) > LONGEST)
        return 2;
    printf("%d\n", distance(argv[1], argv[2]));
    return 0;
}
