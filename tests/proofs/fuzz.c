/* libFuzzer entry point for the kit's parsers. FUZZ names one; fuzz.sh prepares the folder. */
#include "../../labs/lab15/claves.h"
#include "base/arena.h"
#include "cgroup.h"
#include "escapar.h"
#include "instrumentos/massif/lectura.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int leer_massif(int argc, char **argv);

/* Whole, because its readers are static. */
#include "../../labs/lab13/muestra.c" /* NOLINT(bugprone-suspicious-include) */

/* Every file under ./proc is a link to the input. The second census follows up the first. */
static void fuzz_proc(void)
{
    static struct grupo tree;
    tree.proc = proc_abrir("proc");
    tree.raiz = proceso_abrir(tree.proc, 1);
    tree.con_pss = true;
    tree.n = 0;
    grupo_censar(&tree);
    grupo_censar(&tree);
    smaps_region(tree.raiz.dir, (void *)0x1000, 0x2000);
    procfs_numero(tree.raiz.dir, "stat", 1);
    struct cgroup group = cgroup_buscar("proc", tree.raiz.dir, "stat");
    cgroup_limite(&group);
    leer_sistema(tree.proc);
    proceso_cerrar(&tree.raiz);
    close(tree.proc);
}

static void fuzz_massif(void)
{
    struct arena run = {0}, *previous = arena_usar(&run);
    optind = 0;
    if (!*perfil_leer("input").error)
        leer_massif(2, (char *[]){"leer_massif", "input", NULL});
    analizado_leer("input");
    arena_usar(previous);
    arena_vaciar(&run);
}

static void fuzz_keys(size_t size)
{
    struct claves keys = claves_leer("input", (cifra)(size % 5), (cifra)(size % 3));
    for (const struct tabla *table = keys.tabla; table < keys.tabla + VERSIONES; table++)
        if (table->en_array + table->en_hash != keys.distintas || table->en_array > table->huecos ||
            table->en_hash > table->nodos)
            abort();
}

static void fuzz_numbers(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    const char *rest = text;
    cifra first = cifra_leer(&rest);
    if (!es_na(first) && first != strtoll(text, NULL, 10))
        abort();
    restar(multiplicar(first, cifra_leer(&rest)), cifra_leer(&rest));
    escapar(stdout, text, "\"\\");
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("FUZZ");
    int fd = open("input", O_WRONLY | O_CREAT, 0600);
    if (!target || write(fd, data, size) != (ssize_t)size || ftruncate(fd, (off_t)size) == -1)
        abort();
    close(fd);
    if (strcmp(target, "proc") == 0)
        fuzz_proc();
    else if (strcmp(target, "massif") == 0)
        fuzz_massif();
    else if (strcmp(target, "keys") == 0)
        fuzz_keys(size);
    else
        fuzz_numbers(data, size);
    return 0;
}
