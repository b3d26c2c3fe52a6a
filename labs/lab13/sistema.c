#include "sistema.h"
#include "causas.h"
#include "lineas.h"
#include "procfs.h"

#include <ctype.h>
#include <string.h>

enum { SECTOR = 512 }; /* en diskstats, sea cual sea el del disco */

/* Están en la RAM, o montados sobre otros discos cuyas lecturas repiten. */
static bool es_virtual(const char *nombre)
{
    static const char *const PREFIJOS[] = {"loop",   "ram",  "zram", "dm-", "md",
                                           "bcache", "drbd", "zd",   NULL};
    for (const char *const *prefijo = PREFIJOS; *prefijo; prefijo++)
        if (strncmp(nombre, *prefijo, strlen(*prefijo)) == 0)
            return true;
    return false;
}

/* sda1 lo es de sda, y nvme0n1p1, de nvme0n1. En cambio, sdaa y nvme0n10 son otros discos. */
static bool es_particion(const char *nombre, const char *disco)
{
    size_t n = strlen(disco);
    if (n == 0 || strncmp(nombre, disco, n) != 0)
        return false;
    return isdigit((unsigned char)disco[n - 1]) ? nombre[n] == 'p'
                                                : isdigit((unsigned char)nombre[n]);
}

/* Cada línea es «mayor menor nombre lecturas fundidas sectores ms…», y un disco precede a sus
 * particiones. */
static void sumar_discos(int proc, struct sistema *sistema)
{
    struct lineas archivo;
    char disco[64] = "";
    lineas_abrir(&archivo, proc, "diskstats");
    for (const char *linea; (linea = lineas_leer(&archivo));) {
        cifra_leer(&linea);
        cifra_leer(&linea);
        linea += strspn(linea, " ");
        size_t largo = strcspn(linea, " ");
        if (largo == 0 || largo >= sizeof disco || es_virtual(linea) || es_particion(linea, disco))
            continue;
        memcpy(disco, linea, largo);
        disco[largo] = '\0';
        linea += largo;
        sistema->lecturas = sumar(sistema->lecturas, cifra_leer(&linea));
        cifra_leer(&linea);
        sistema->bytes = sumar(sistema->bytes, multiplicar(cifra_leer(&linea), SECTOR));
        sistema->ms = sumar(sistema->ms, cifra_leer(&linea));
    }
    if (lineas_cerrar(&archivo) || !disco[0])
        sistema->lecturas = sistema->bytes = sistema->ms =
            na(archivo.error ? archivo.error : SIN_DISCOS);
}

struct sistema sistema_leer(int proc)
{
    static const char *const MEMINFO[] = {"MemFree", "MemTotal", "Slab", "Cached"};
    static const char *const VMSTAT[] = {"pgfault", "pgmajfault", "workingset_refault_file"};
    cifra m[4], v[3];
    procfs_campos(proc, "meminfo", 4, MEMINFO, m);
    procfs_campos(proc, "vmstat", 3, VMSTAT, v);
    if (es_na(v[2])) /* su nombre antes de Linux 5.9 */
        v[2] = procfs_campo(proc, "vmstat", "workingset_refault");

    struct sistema sistema = {
        .libre = m[0], .total = m[1], .slab = m[2], .cache = m[3], .fallos = v[0], .mayores = v[1]};
    sistema.relecturas = v[2];
    sumar_discos(proc, &sistema);
    return sistema;
}
