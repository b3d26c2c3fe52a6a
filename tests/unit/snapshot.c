#include "foto.h"
#include "region.h"
#include "unit.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { FAULTED = 2, HEAP_GREW = 3 };

/* Runs in a fresh process, where nothing has been warmed by cmocka. */
static int take_snapshots(int argc, char **argv)
{
    preparar(argc, argv, "", NULL);
    size_t heap = mallinfo2().arena;
    struct foto first = foto_tomar(), last = first;
    for (int i = 0; i < 4; i++) {
        fase("%d", i);
        foto_imprimir(last);
        region_imprimir("región", &first, 0);
        pausar();
        last = foto_tomar();
    }
#ifdef SANITIZED /* the sanitizers fault in memory of their own */
    return heap != mallinfo2().arena ? HEAP_GREW : last.uso.kib[RSS] <= 0;
#else
    if (last.minflt != first.minflt || last.majflt != first.majflt)
        return FAULTED;
    return heap != mallinfo2().arena || last.vmsize != first.vmsize ? HEAP_GREW : 0;
#endif
}

static void assert_undisturbed(const char *mode)
{
    for (int round = 0; round < 20; round++) {
        const char *input = file_with("a word\n\n", 8);
        pid_t child = fork();
        if (child == 0) {
            dup2(open(input, O_RDONLY), STDIN_FILENO);
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
            execl("/proc/self/exe", "subject", mode, NULL);
            _exit(1);
        }
        int status;
        waitpid(child, &status, 0);
        assert_int_equal(status, 0);
    }
}

TEST(snapshots_cost_no_fault_and_no_heap)
{
    assert_undisturbed(NULL);
}

TEST(pauses_cost_no_fault_and_no_heap)
{
    assert_undisturbed("pausa");
}

int main(int argc, char **argv)
{
    if (strcmp(argv[0], "subject") == 0)
        return take_snapshots(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_cost_no_fault_and_no_heap),
        cmocka_unit_test(pauses_cost_no_fault_and_no_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
