#include "carpeta.h"
#include "base/lanzador/lanzador.h"
#include "fallar.h"

#include <ftw.h>
#include <stdio.h>

enum { MAX_ABIERTAS = 16 };

static void (*visita)(const struct stat *archivo); /* nftw no deja pasar un argumento */

const char *carpeta_del_juez(void)
{
    const char *carpeta = lanzador_temporal();
    if (!carpeta)
        fallar_llamada("no se pudo crear una carpeta temporal; mira TMPDIR");
    return carpeta;
}

const char *carpeta_del_programa(void)
{
    static char ruta[PATH_MAX + 16];
    snprintf(ruta, sizeof ruta, "%s/programa", carpeta_del_juez());
    return ruta;
}

void vaciar_carpeta_del_programa(void)
{
    lanzador_borrar(carpeta_del_programa());
    if (mkdir(carpeta_del_programa(), 0700) == -1)
        fallar_llamada("no se pudo crear «%s»", carpeta_del_programa());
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
    nftw(carpeta_del_programa(), ver, MAX_ABIERTAS, FTW_PHYS);
}
