/* La carpeta temporal, que no debe sobrevivir al programa. */
#include "interno.h"

#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char temporal[PATH_MAX];
static pid_t dueno;

/* Llama a rm porque también sirve en un manejador de señal, donde nftw y malloc no valen. */
void lanzador_borrar(const char *ruta)
{
    const char *const *orden = LISTA("rm", "-rf", "--", ruta);
    sigset_t antes = lanzador_aplazar(); /* rm hereda la máscara, y así nadie lo deja a medias */
    pid_t rm;
    if (rmdir(ruta) == -1 &&
        posix_spawnp(&rm, *orden, NULL, NULL, (char **)orden, (char *[]){NULL}) == 0)
        waitpid(rm, NULL, 0);
    lanzador_atender(antes);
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
    sigset_t antes = lanzador_aplazar(); /* que nunca exista sin quien la borre */
    const char *nueva = mkdtemp(componer("%s/memlab.XXXXXX", base && *base ? base : "/tmp"));
    if (nueva && realpath(nueva, temporal)) {
        dueno = getpid();
        atexit(lanzador_borrar_temporal);
    }
    lanzador_atender(antes);
    return dueno ? temporal : NULL;
}
