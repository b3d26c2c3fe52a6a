#include "carpeta.h"
#include "fallar.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ABIERTAS = 16 };

static char del_juez[PATH_MAX], del_programa[PATH_MAX + 16];
static void (*visita)(const struct stat *archivo); /* nftw no deja pasar un argumento */

const char *carpeta_del_juez(void)
{
    return del_juez;
}

const char *carpeta_del_programa(void)
{
    return del_programa;
}

void crear_carpetas(void)
{
    const char *base = getenv("TMPDIR");
    if (!base || !*base)
        base = "/tmp";
    char plantilla[PATH_MAX];
    snprintf(plantilla, sizeof plantilla, "%s/memlab.XXXXXX", base);
    if (!mkdtemp(plantilla) || !realpath(plantilla, del_juez))
        fallar_llamada("no se pudo crear una carpeta temporal en «%s»", base);
    snprintf(del_programa, sizeof del_programa, "%s/programa", del_juez);
}

static int borrar(const char *ruta, const struct stat *archivo, int tipo, struct FTW *lugar)
{
    (void)archivo, (void)tipo, (void)lugar;
    remove(ruta);
    return 0;
}

void borrar_carpetas(void)
{
    nftw(del_juez, borrar, MAX_ABIERTAS, FTW_DEPTH | FTW_PHYS);
}

void vaciar_carpeta_del_programa(void)
{
    nftw(del_programa, borrar, MAX_ABIERTAS, FTW_DEPTH | FTW_PHYS);
    if (mkdir(del_programa, 0700) == -1)
        fallar_llamada("no se pudo crear «%s»", del_programa);
}

static int ver(const char *ruta, const struct stat *archivo, int tipo, struct FTW *lugar)
{
    (void)ruta, (void)lugar;
    if (tipo == FTW_F)
        visita(archivo);
    return 0;
}

void visitar_archivos_del_programa(void (*visitar)(const struct stat *archivo))
{
    visita = visitar;
    nftw(del_programa, ver, MAX_ABIERTAS, FTW_PHYS);
}
