#include "discos.h"
#include "base/texto.h"
#include "causas.h"

#include <ctype.h>

/* Todas las muestras reutilizan esta lista, así que la memoria no crece con ellas. */
static struct disco *lista;

/* Están en la RAM, o montados sobre otros discos cuyas lecturas repiten. */
static bool es_virtual(const char *nombre)
{
    static const char *const PREFIJOS[] = {"loop",   "ram",  "zram", "dm-", "md",
                                           "bcache", "drbd", "zd",   NULL};
    for (const char *const *prefijo = PREFIJOS; *prefijo; prefijo++)
        if (empieza(nombre, *prefijo))
            return true;
    return false;
}

/* sda1 lo es de sda, y nvme0n1p1, de nvme0n1. En cambio, sdaa y nvme0n10 son otros discos. */
static bool es_particion(const char *nombre, const char *disco)
{
    size_t n = strlen(disco);
    if (n == 0 || !empieza(nombre, disco))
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
    if (!empieza(nombre, "nvme"))
        return false;
    size_t comun = 4 + strspn(nombre + 4, DIGITOS);
    if (nombre[comun] != 'c' || strncmp(nombre, disco, comun) != 0)
        return false;
    const char *controlador = nombre + comun + 1;
    return strcmp(controlador + strspn(controlador, DIGITOS), disco + comun) == 0;
}

static bool tiene_caminos(const struct disco *disco, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (es_camino(lista[i].nombre, disco->nombre))
            return true;
    return false;
}

void discos_apuntar(struct discos *discos, struct disco disco)
{
    if (es_virtual(disco.nombre))
        return;
    /* Las particiones van detrás de su disco. */
    if (discos->n > 0 && es_particion(disco.nombre, lista[discos->n - 1].nombre))
        return;
    AGREGAR(lista, discos->n, disco);
}

struct disco discos_sumar_fisicos(const struct discos *discos, int error)
{
    struct disco total = {0};
    for (size_t i = 0; i < discos->n; i++) {
        const struct disco *disco = &lista[i];
        if (tiene_caminos(disco, discos->n))
            continue;
        total.lecturas = sumar(total.lecturas, disco->lecturas);
        total.bytes = sumar(total.bytes, disco->bytes);
        total.ms = sumar(total.ms, disco->ms);
    }
    if (error || discos->n == 0)
        total.lecturas = total.bytes = total.ms = na(error ? error : SIN_DISCOS);
    return total;
}
