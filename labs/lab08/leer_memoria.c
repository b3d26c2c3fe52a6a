/*
 * RSS, PSS y USS de otro proceso, leídos de /proc/PID/smaps_rollup. Dos reglas: una lectura fallida
 * no es un cero, y los RSS de un grupo no se suman para saber cuánta RAM ocupa.
 */
#define _GNU_SOURCE 1 /* openat */
#include "grupo.h"
#include "opciones.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: leer_memoria [--arbol] [--mapeos] [--proc DIR] PID...\n"
    "Muestra RSS, PSS, USS y Swap de cada proceso y, si son varios, su total.\n"
    "  --arbol     incluye a todos sus descendientes\n"
    "  --mapeos    desglosa cada proceso por mapeo y por tipo\n"
    "  --proc DIR  lee una copia de /proc, o un /proc montado en otro sitio\n";

/* dir es /proc/PID, ya abierto. Cada fila es como «Pss:   1234 kB», y esos «kB» son KiB. */
static struct uso leer_rollup(int dir)
{
    int fd = openat(dir, "smaps_rollup", O_RDONLY);
    if (fd == -1 && errno == ENOENT) /* antes de Linux 4.14 no existe: es la suma de smaps */
        return smaps_sumar(dir);
    if (fd == -1)
        return uso_na(errno);

    char filas[4 * KIB] = "";
    ssize_t leidos = read(fd, filas, sizeof filas - 1); /* el kernel recorre aquí sus páginas */
    struct uso uso = uso_na(leidos == -1 ? errno : CAUSA_AUSENTE);
    close(fd);

    for (char *fila = strtok(filas, "\r\n"); fila; fila = strtok(NULL, "\r\n")) {
        procfs_linea(fila, "Rss", &uso.kib[RSS]);
        procfs_linea(fila, "Pss", &uso.kib[PSS]);
        procfs_linea(fila, "Private_Clean", &uso.kib[PRIVATE_CLEAN]);
        procfs_linea(fila, "Private_Dirty", &uso.kib[PRIVATE_DIRTY]);
        procfs_linea(fila, "Swap", &uso.kib[SWAP]);
        procfs_linea(fila, "SwapPss", &uso.kib[SWAP_PSS]);
        procfs_linea(fila, "Shared_Hugetlb", &uso.kib[SHARED_HUGETLB]);
        procfs_linea(fila, "Private_Hugetlb", &uso.kib[PRIVATE_HUGETLB]);
    }
    return uso;
}

static struct uso medir(const struct proceso *proceso, bool de_este_kernel)
{
    int dir = proceso_abrir_memoria(proceso);
    if (dir == -1)
        return uso_na(proceso_explicar(proceso, errno));
    struct uso uso = leer_rollup(dir);
    close(dir);

    /* El mismo errno puede ser un zombi, un hilo del kernel o un proceso que acaba de irse. */
    if (es_na(uso.kib[RSS]))
        return uso_na(proceso_explicar(proceso, causa_de(uso.kib[RSS])));
    /* No compartir ni una página es raro: antes de creerlo, se pone a prueba al kernel. */
    if (de_este_kernel && uso.kib[PSS] == uso.kib[RSS] && !smaps_reparte())
        uso.kib[PSS] = uso.kib[PRIVATE_DIRTY] = na(SIN_REPARTO);
    return uso;
}

/* El USS no viene dado: son las páginas privadas. Swap y HugeTLB no entran en RSS, PSS ni USS. */
static void imprimir(const char *sujeto, const struct uso *uso, const struct medida otras[3])
{
    const cifra *kib = uso->kib;
    cifra uss = sumar(kib[PRIVATE_CLEAN], kib[PRIVATE_DIRTY]);
    cifra hugetlb = sumar(kib[SHARED_HUGETLB], kib[PRIVATE_HUGETLB]);
    linea(sujeto, en_kib("RSS", kib[RSS]), en_kib("PSS", kib[PSS]), en_kib("USS", uss),
          en_kib("Swap", kib[SWAP]), otras[0],
          solo_si(kib[SWAP_PSS] > 0, en_kib("SwapPss", kib[SWAP_PSS])),
          solo_si(hugetlb > 0, en_kib("HugeTLB", hugetlb)), otras[1], otras[2]);
}

int main(int argc, char **argv)
{
    causa_definir(PID_INVALIDO, "no es un PID válido");
    causa_definir(SIN_REPARTO, "este kernel no reparte las páginas compartidas");
    struct grupo grupo = {.medir = medir, .imprimir = imprimir};
    char **pids =
        leer_opciones(argc, argv, AYUDA,
                      OPCIONES(BANDERA("arbol", &grupo.arbol), BANDERA("mapeos", &grupo.mapeos),
                               TEXTO("proc", &grupo.otro_proc)));
    if (!*pids)
        fallar("falta el PID; mira --ayuda");

    grupo_recorrer(&grupo, pids); /* mide e imprime cada proceso, una sola vez */

    const char *aviso = "usa el PSS, porque el RSS es una suma que repite las páginas compartidas";
    if (grupo.arbol || pids[1])
        imprimir("total", &grupo.total,
                 OTRAS(cuenta("procesos", grupo.leidos),
                       solo_si(grupo.parcial, cuenta("parcial", 1)), nota(aviso)));
    volcar();
    return grupo.con_fallos ? EXIT_FAILURE : EXIT_SUCCESS;
}
