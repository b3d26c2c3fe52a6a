#define _GNU_SOURCE 1 /* AT_FDCWD */
#include "foto.h"
#include "calentar.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static bool con_pausas;
static int ultimo_mirado;

void preparar(int argc, char **argv, const char *ayuda, const struct opcion *opciones)
{
    char **resto = leer_opciones(argc, argv, ayuda, opciones);
    con_pausas = *resto && strcmp(*resto, "pausa") == 0;
    nada_mas(con_pausas ? resto + 1 : resto);
    calentar();
}

struct foto foto_tomar(void)
{
    struct rusage recursos;
    if (getrusage(RUSAGE_SELF, &recursos) == -1)
        fallar_llamada("getrusage");
    return (struct foto){
        .vmsize = procfs_status("VmSize"),
        .uso = smaps_total(ESTE_PROCESO),
        .maxrss = recursos.ru_maxrss,
        .minflt = recursos.ru_minflt,
        .majflt = recursos.ru_majflt,
    };
}

void foto_imprimir(struct foto foto)
{
    const cifra *kib = foto.uso.kib;
    linea(NULL, con_delta(en_kib("VmSize", foto.vmsize)), con_delta(en_kib("Rss", kib[RSS])),
          con_delta(en_kib("Pss", kib[PSS])));
    linea(NULL, con_delta(en_kib("Private_Clean", kib[PRIVATE_CLEAN])),
          con_delta(en_kib("Private_Dirty", kib[PRIVATE_DIRTY])),
          con_delta(en_kib("Swap", kib[SWAP])));
    linea(NULL, con_delta(en_kib("maxrss", foto.maxrss)), con_delta(cuenta("minflt", foto.minflt)),
          con_delta(cuenta("majflt", foto.majflt)));
}

/* Byte a byte: el búfer de stdin saldría del heap. */
static bool esperar_linea(void)
{
    char tecla;
    while (read(STDIN_FILENO, &tecla, 1) == 1)
        if (tecla == '\n')
            return true;
    return false;
}

void pausar_mirando(int pid)
{
    if (con_pausas && pid != ultimo_mirado)
        printf(
            "Abre una segunda terminal y, en cada pausa, mira el proceso desde fuera:\n"
            "    ps -o pid,vsz,rss,min_flt,maj_flt -p %d\n"
            "    pmap -x %d\n"
            "Con «make lab16» puedes también ver sus páginas:\n"
            "    lab16/mapa --seguir %d\n",
            pid, pid, pid);
    ultimo_mirado = pid;
    if (con_pausas)
        puts("Pulsa Enter para continuar.");
    volcar();
    if (con_pausas)
        con_pausas = esperar_linea();
}

void pausar(void)
{
    pausar_mirando(getpid());
}
