/* `tests --list` names the tests, and `tests NAME` runs one. */
#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

int roman(const char *numeral);
void __gcov_dump(void);

static const struct {
    const char *name, *numeral;
    int value;
} tests[] = {
    {"one", "I", 1},
    {"four", "IV", 4},
    {"forty", "XL", 40},
    {"sixty-six", "LXVI", 66},
    {"ninety", "XC", 90},
    {"a year (1666)", "MDCLXVI", 1666},
    {"a year (1984)", "MCMLXXXIV", 1984},
    {"not a numeral", "X?", -1},
};

/* gcov writes its counters at exit, which a failed assertion, a crash or a timeout skips. */
static void save_coverage(int number)
{
    __gcov_dump();
    signal(number, SIG_DFL);
    raise(number);
}

int main(int argc, char **argv)
{
    signal(SIGABRT, save_coverage);
    signal(SIGSEGV, save_coverage);
    signal(SIGTERM, save_coverage);
    for (size_t i = 0; argc == 2 && i < sizeof tests / sizeof *tests; i++) {
        if (strcmp(argv[1], "--list") == 0)
            puts(tests[i].name);
        else if (strcmp(argv[1], tests[i].name) == 0)
            assert(roman(tests[i].numeral) == tests[i].value);
    }
    return 0;
}
