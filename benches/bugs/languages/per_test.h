/* Included ahead of every file of a C project, so that one test can be run and measured alone. */
#include <signal.h>
#include <stdlib.h>

#define IS_CHOSEN_TEST(line) (atoi(getenv("TEST_LINE")) == (line))

#ifdef MEASURED
void __gcov_dump(void);

/* gcov writes its counters at exit, which a crash or a timeout skips. */
static void save_coverage_and_die(int number)
{
    __gcov_dump();
    signal(number, SIG_DFL);
    raise(number);
}

__attribute__((constructor)) static void save_coverage_on_signals(void)
{
    signal(SIGABRT, save_coverage_and_die);
    signal(SIGFPE, save_coverage_and_die);
    signal(SIGSEGV, save_coverage_and_die);
    signal(SIGTERM, save_coverage_and_die);
}
#endif
