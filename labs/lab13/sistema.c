#include "sistema.h"
#include "causas.h"
#include "lineas.h"
#include "procfs.h"
#include "vector.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SECTOR = 512 }; /* en diskstats, sea cual sea el del disco */
static const char DIGITOS[] = "0123456789";

struct disco {
    char nombre[64];
    cifra lecturas, sectores, ms;
};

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

/*
 * nvme0c1n2 es un camino hacia nvme0n2. Se suman los caminos, que siempre cuentan sus lecturas: el
 * disco las repite o las deja a cero, según el kernel.
 */
static bool es_camino(const char *nombre, const char *disco)
{
    if (strncmp(nombre, "nvme", 4) != 0)
        return false;
    size_t comun = 4 + strspn(nombre + 4, DIGITOS);
    if (nombre[comun] != 'c' || strncmp(nombre, disco, comun) != 0)
        return false;
    const char *controlador = nombre + comun + 1;
    return strcmp(controlador + strspn(controlador, DIGITOS), disco + comun) == 0;
}

static bool tiene_caminos(const struct disco *disco, const struct disco *todos, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (es_camino(todos[i].nombre, disco->nombre))
            return true;
    return false;
}

/* Cada línea es «mayor menor nombre lecturas fundidas sectores ms…». */
static bool leer_disco(const char *linea, struct disco *disco)
{
    cifra_leer(&linea);
    cifra_leer(&linea);
    linea += strspn(linea, " ");
    size_t largo = strcspn(linea, " ");
    if (largo == 0 || largo >= sizeof disco->nombre)
        return false;
    memcpy(disco->nombre, linea, largo);
    disco->nombre[largo] = '\0';
    linea += largo;
    disco->lecturas = cifra_leer(&linea);
    cifra_leer(&linea);
    disco->sectores = cifra_leer(&linea);
    disco->ms = cifra_leer(&linea);
    return true;
}

static void sumar_discos(int proc, struct sistema *sistema)
{
    struct lineas archivo;
    struct disco *discos = NULL, disco;
    size_t n = 0;
    lineas_abrir(&archivo, proc, "diskstats");
    for (const char *linea; (linea = lineas_leer(&archivo));) {
        if (!leer_disco(linea, &disco) || es_virtual(disco.nombre))
            continue;
        if (n > 0 && es_particion(disco.nombre, discos[n - 1].nombre)) /* van tras su disco */
            continue;
        discos = vector_crecer(discos, n, sizeof *discos);
        discos[n++] = disco;
    }
    for (size_t i = 0; i < n; i++) {
        if (tiene_caminos(&discos[i], discos, n))
            continue;
        sistema->lecturas = sumar(sistema->lecturas, discos[i].lecturas);
        sistema->bytes = sumar(sistema->bytes, multiplicar(discos[i].sectores, SECTOR));
        sistema->ms = sumar(sistema->ms, discos[i].ms);
    }
    free(discos);
    if (lineas_cerrar(&archivo) || n == 0)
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
