#define _GNU_SOURCE 1 /* PATH_MAX y AT_FDCWD */
#include "cgroup.h"
#include "lineas.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

static cifra leer_limite(const char *directorio, size_t longitud, const char *nombre)
{
    char ruta[2 * PATH_MAX];
    snprintf(ruta, sizeof ruta, "%.*s/%s", (int)longitud, directorio, nombre);

    struct lineas archivo;
    lineas_abrir(&archivo, AT_FDCWD, ruta);
    const char *linea = lineas_leer(&archivo);
    if (lineas_cerrar(&archivo) || !linea)
        return na(archivo.error ? archivo.error : CAUSA_ILEGIBLE);
    /* «Sin límite» es una palabra en v2; en v1, un número enorme que cambia con el kernel. */
    if (strcmp(linea, "max") == 0)
        return SIN_LIMITE;
    cifra bytes = cifra_leer(&linea);
    return bytes >= 1LL << 62 || causa_de(bytes) == CAUSA_DESBORDE ? SIN_LIMITE : bytes;
}

struct cgroup cgroup_buscar(const char *montaje, int dir, const char *archivo)
{
    struct cgroup grupo = {0};
    struct lineas lista;
    lineas_abrir(&lista, dir, archivo);
    /* En un sistema mixto salen los dos, y la memoria la lleva v1. */
    for (const char *linea; grupo.version != 1 && (linea = lineas_leer(&lista));) {
        const char *v1 = strstr(linea, ":memory:");
        if (!v1 && strncmp(linea, "0::", 3) != 0)
            continue;
        const char *controlador = "", *nombre = linea + strlen("0::");
        grupo.version = 2;
        if (v1) {
            controlador = "/memory";
            nombre = v1 + strlen(":memory:");
            grupo.version = 1;
        }
        grupo.raiz = strlen(montaje) + strlen(controlador);
        snprintf(grupo.ruta, sizeof grupo.ruta, "%s%s%s", montaje, controlador, nombre);
    }
    lineas_cerrar(&lista);
    return grupo;
}

cifra cgroup_limite(const struct cgroup *grupo)
{
    cifra menor = na(CAUSA_AUSENTE);
    for (size_t fin = strlen(grupo->ruta); grupo->version && fin >= grupo->raiz; fin--) {
        if (grupo->ruta[fin] && grupo->ruta[fin] != '/')
            continue;
        cifra limite = leer_limite(grupo->ruta, fin,
                                   grupo->version == 1 ? "memory.limit_in_bytes" : "memory.max");
        if (es_na(menor) || (!es_na(limite) && limite < menor))
            menor = limite;
    }
    return menor;
}
