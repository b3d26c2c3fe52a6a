/* La carpeta temporal. La borra también un manejador de señal, donde no valen nftw ni malloc. */
#define _GNU_SOURCE 1

#include "interno.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_NIVELES = 500 };

struct entrada { /* de getdents64(2) */
    uint64_t inodo, siguiente;
    unsigned short bytes;
    unsigned char tipo;
    char nombre[];
};

static char temporal[PATH_MAX];
static pid_t dueno;

static void borrar_en(int padre, const char *nombre, int nivel)
{
    if (strcmp(nombre, ".") == 0 || strcmp(nombre, "..") == 0 || unlinkat(padre, nombre, 0) == 0)
        return;
    int carpeta = openat(padre, nombre, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    _Alignas(struct entrada) char lote[1024];
    long n;
    while (nivel < MAX_NIVELES && (n = syscall(SYS_getdents64, carpeta, lote, sizeof lote)) > 0) {
        for (long i = 0; i < n;) {
            const struct entrada *entrada = (const void *)(lote + i);
            borrar_en(carpeta, entrada->nombre, nivel + 1);
            i += entrada->bytes;
        }
    }
    if (carpeta != -1)
        close(carpeta);
    unlinkat(padre, nombre, AT_REMOVEDIR);
}

void lanzador_borrar(const char *ruta)
{
    borrar_en(AT_FDCWD, ruta, 0);
}

void lanzador_borrar_temporal(void)
{
    if (getpid() == dueno)
        lanzador_borrar(temporal);
}

const char *lanzador_temporal(void)
{
    if (dueno)
        return temporal;
    const char *base = getenv("TMPDIR");
    char absoluta[PATH_MAX];
    if (!realpath(base && *base ? base : "/tmp", absoluta))
        return NULL;
    if (snprintf(temporal, sizeof temporal, "%s/memlab.XXXXXX", absoluta) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    sigset_t antes = lanzador_aplazar(); /* que nunca exista sin quien la borre */
    if (mkdtemp(temporal)) {
        dueno = getpid();
        atexit(lanzador_borrar_temporal);
    }
    lanzador_atender(antes);
    return dueno ? temporal : NULL;
}
