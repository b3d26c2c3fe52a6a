#include "registro.h"
#include "base/orden/orden.h"
#include "cgroup.h"
#include "desvio.h"
#include "procfs.h"
#include "salida.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VERSION = 1, MAX_ARGUMENTOS = 40, MAX_ARGUMENTO = 400 };

static const char *ruta_del_registro;
static cifra muertes_previas;

/* El kernel solo cuenta a cuántos ha matado por falta de memoria, y no dice a quiénes. */
static cifra muertes_por_memoria(void)
{
    return procfs_campo(AT_FDCWD, "/proc/vmstat", "oom_kill");
}

void registro_preparar(void)
{
    ruta_del_registro = ruta_temporal("registro-de-memoria");
    muertes_previas = muertes_por_memoria();
}

/* Con esto se puede sugerir el mismo comando. Uno muy largo no se podría pegar, y no se apunta. */
static void imprimir_comando(const char *const *orden)
{
    size_t n = 0;
    for (; orden && orden[n]; n++)
        if (n == MAX_ARGUMENTOS || strlen(orden[n]) > MAX_ARGUMENTO)
            return;
    for (size_t i = 0; i < n; i++)
        linea(quien("argumento %zu", i), texto("texto", orden[i]));

    char ruta[PATH_MAX];
    struct stat entrada;
    if (n > 0 && fstat(STDIN_FILENO, &entrada) == 0 && S_ISFIFO(entrada.st_mode))
        linea("entrada", cuenta("tubería", 1));
    else if (n > 0 && realpath("/proc/self/fd/0", ruta) && stat(ruta, &entrada) == 0 &&
             S_ISREG(entrada.st_mode))
        linea("entrada", texto("archivo", ruta));
}

/* «recurso» debe caber en el enum sin signo de glibc y en el int de musl. */
static struct medida limite(const char *clave, unsigned char recurso)
{
    struct rlimit tope;
    bool hay = getrlimit(recurso, &tope) == 0 && tope.rlim_cur != RLIM_INFINITY;
    return hay ? en_kib(clave, (cifra)(tope.rlim_cur / KIB)) : NADA;
}

static void imprimir_limites(void)
{
    struct cgroup grupo = cgroup_buscar("/sys/fs/cgroup", AT_FDCWD, "/proc/self/cgroup");
    cifra del_grupo = cgroup_limite(&grupo);
    fase("límites");
    linea(NULL, limite("direcciones", RLIMIT_AS), limite("datos", RLIMIT_DATA),
          limite("pila", RLIMIT_STACK),
          solo_si(!es_na(del_grupo) && del_grupo != SIN_LIMITE, en_kib("cgroup", del_grupo / KIB)),
          cuenta("muertes_por_memoria", restar(muertes_por_memoria(), muertes_previas)));
}

void registro_empezar(const struct ajustes *ajustes)
{
    static const char *const METODOS[] = {"sonda", "kernel", "memcheck"};
    desviar_salida(ruta_del_registro);
    printf("registro: %d; página: %zu\n", VERSION, bytes_por_pagina());
    fase("orden");
    linea(NULL, texto("método", METODOS[ajustes->metodo]),
          solo_si(!ajustes->orden || !*ajustes->orden, cuenta("ya_existía", 1)),
          solo_si(ajustes->duracion_us,
                  cociente("plazo", ajustes->duracion_us / 1000, 1000, 3, "s")));
    imprimir_comando(ajustes->orden);
    imprimir_limites();
}

void registro_entregar(const struct ajustes *ajustes, int estado)
{
    puts("\nFIN");
    desviar_salida(NULL);
    orden_seguir(NUCLEO,
                 LISTA("diagnosticar", "-", "--destino", ajustes->destino, "--estado",
                       componer("%d", estado), ajustes->con_duenos ? "--quien" : NULL),
                 ruta_del_registro);
}

void registro_releer(const char *ruta, bool con_duenos)
{
    orden_seguir(NUCLEO,
                 con_duenos ? LISTA("diagnosticar", "--quien", "--", ruta)
                            : LISTA("diagnosticar", "--", ruta),
                 NULL);
}
