#define _GNU_SOURCE 1 /* memfd_create */

#include "smaps.h"
#include "lineas.h"

#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *const CLAVES[CAMPOS] = {
    [RSS] = "Rss",
    [PSS] = "Pss",
    [PRIVATE_CLEAN] = "Private_Clean",
    [PRIVATE_DIRTY] = "Private_Dirty",
    [SWAP] = "Swap",
    [SWAP_PSS] = "SwapPss",
    [ANONYMOUS] = "Anonymous",
    [ANON_HUGE_PAGES] = "AnonHugePages",
    [LAZY_FREE] = "LazyFree",
    [SHARED_HUGETLB] = "Shared_Hugetlb",
    [PRIVATE_HUGETLB] = "Private_Hugetlb",
};

struct uso uso_na(int causa)
{
    struct uso uso;
    for (int i = 0; i < CAMPOS; i++)
        uso.kib[i] = na(causa);
    return uso;
}

void uso_sumar(struct uso *total, const struct uso *parte)
{
    for (int i = 0; i < CAMPOS; i++)
        total->kib[i] = sumar(total->kib[i], parte->kib[i]);
}

cifra uso_uss(const struct uso *uso)
{
    return sumar(uso->kib[PRIVATE_CLEAN], uso->kib[PRIVATE_DIRTY]);
}

enum tipo_de_mapeo mapeo_tipo(const struct mapeo *mapeo)
{
    const char *nombre = mapeo->nombre;
    if (mapeo->permisos[3] == 's')
        return MAPEO_COMPARTIDO;
    if (strcmp(nombre, "[heap]") == 0)
        return MAPEO_HEAP;
    if (strncmp(nombre, "[stack", 6) == 0)
        return MAPEO_PILA;
    /* Mapear /dev/zero en privado es la forma antigua de pedir memoria anónima. */
    if (!*nombre || strncmp(nombre, "[anon:", 6) == 0 || strcmp(nombre, "/dev/zero") == 0)
        return MAPEO_ANONIMO;
    return *nombre == '[' ? MAPEO_OTRO : MAPEO_ARCHIVO;
}

const char *mapeo_nombre_del_tipo(enum tipo_de_mapeo tipo)
{
    static const char *const NOMBRES[TIPOS_DE_MAPEO] = {"heap",    "pila",       "anónima",
                                                        "archivo", "compartida", "otros"};
    return NOMBRES[tipo];
}

/* Una cabecera es «inicio-fin permisos desplazamiento dispositivo inodo nombre». */
static bool leer_cabecera(const char *linea, struct mapeo *mapeo)
{
    char *resto;
    if (!isxdigit((unsigned char)*linea))
        return false;
    mapeo->inicio = strtoull(linea, &resto, 16);
    if (*resto != '-')
        return false;
    mapeo->fin = strtoull(resto + 1, &resto, 16);
    resto += strspn(resto, " ");
    if (strcspn(resto, " ") != 4)
        return false;
    memcpy(mapeo->permisos, resto, 4);
    mapeo->permisos[4] = '\0';
    for (int columna = 0; columna < 4; columna++) {
        resto += strcspn(resto, " ");
        resto += strspn(resto, " ");
    }
    mapeo->nombre = resto;
    mapeo->uso = uso_na(CAUSA_AUSENTE);
    return true;
}

int mapeos_recorrer(int dir, const char *ruta, visita *visitar, void *datos)
{
    struct lineas archivo;
    struct mapeo actual = {0}, siguiente;
    char nombre[LINEA_MAX + 1];

    lineas_abrir(&archivo, dir, ruta);
    for (const char *linea; (linea = lineas_leer(&archivo));) {
        if (leer_cabecera(linea, &siguiente)) {
            if (actual.nombre)
                visitar(&actual, datos);
            actual = siguiente;
            actual.nombre = memcpy(nombre, siguiente.nombre, strlen(siguiente.nombre) + 1);
        } else {
            for (int i = 0; i < CAMPOS; i++)
                procfs_linea(linea, CLAVES[i], &actual.uso.kib[i]);
        }
    }
    if (lineas_cerrar(&archivo))
        return archivo.error;
    /* Todo proceso vivo tiene mapeos: un smaps vacío no es un proceso que ocupa cero. */
    if (!actual.nombre)
        return archivo.numero ? CAUSA_ILEGIBLE : ESRCH;
    visitar(&actual, datos);
    return 0;
}

int smaps_recorrer(int dir, visita *visitar, void *datos)
{
    return mapeos_recorrer(dir, dir == ESTE_PROCESO ? "/proc/self/smaps" : "smaps", visitar, datos);
}

static void sumar_mapeo(const struct mapeo *mapeo, void *total)
{
    uso_sumar(total, &mapeo->uso);
}

struct uso smaps_sumar(int dir)
{
    struct uso total = {0};
    int causa = smaps_recorrer(dir, sumar_mapeo, &total);
    return causa ? uso_na(causa) : total;
}

struct uso smaps_total(int dir)
{
    struct uso total;
    procfs_campos(dir, dir == ESTE_PROCESO ? "/proc/self/smaps_rollup" : "smaps_rollup", CAMPOS,
                  CLAVES, total.kib);
    return causa_de(total.kib[RSS]) == ENOENT ? smaps_sumar(dir) : total;
}

static void sumar_a_la_region(const struct mapeo *mapeo, void *datos)
{
    struct mapeo *region = datos;
    if (mapeo->fin <= region->inicio || mapeo->inicio >= region->fin)
        return;
    if (!region->permisos[0])
        memcpy(region->permisos, mapeo->permisos, sizeof region->permisos);
    if (mapeo->inicio < region->inicio || mapeo->fin > region->fin)
        region->uso = uso_na(CAUSA_FUNDIDA);
    uso_sumar(&region->uso, &mapeo->uso);
}

struct mapeo smaps_region(int dir, const void *inicio, size_t bytes)
{
    struct mapeo region = {.inicio = (uintptr_t)inicio, .fin = (uintptr_t)inicio + bytes};
    int causa = smaps_recorrer(dir, sumar_a_la_region, &region);
    if (causa)
        region.uso = uso_na(causa);
    return region;
}

bool smaps_reparte(void)
{
    size_t pagina = bytes_por_pagina();
    int fd = memfd_create("sonda", MFD_CLOEXEC);
    if (fd == -1)
        return true; /* sin prueba en contra */
    void *vistas[2];
    bool con_pagina = write(fd, "", 1) == 1;
    for (int i = 0; i < 2; i++)
        vistas[i] = mmap(NULL, pagina, PROT_READ, MAP_SHARED | MAP_POPULATE, fd, 0);
    struct uso uso = smaps_region(ESTE_PROCESO, vistas[0], pagina).uso;
    for (int i = 0; i < 2; i++)
        munmap(vistas[i], pagina);
    close(fd);
    return !con_pagina || uso.kib[RSS] <= 0 || uso.kib[PSS] < uso.kib[RSS];
}
