/* gcc writes its counters only when a program exits. Linked into a test, this writes them on a fatal signal too. */

#include <signal.h>
#include <stddef.h>

void __gcov_dump(void);

static void save(int number) {
    __gcov_dump();
    raise(number);
}

__attribute__((constructor)) static void catch_signals(void) {
    static const int fatal[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTERM};
    /* The program's own stack may have overflowed. */
    static char memory[1 << 18];
    stack_t stack = {.ss_sp = memory, .ss_size = sizeof memory};
    struct sigaction action = {.sa_handler = save, .sa_flags = SA_ONSTACK | SA_RESETHAND}, old;
    sigaltstack(&stack, NULL);
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) {
        /* A sanitizer's handler stays. */
        if (sigaction(fatal[index], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
            sigaction(fatal[index], &action, NULL);
        }
    }
}
