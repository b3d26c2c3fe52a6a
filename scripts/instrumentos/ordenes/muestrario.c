/*
 * Un proceso con páginas de cada clase en sitios conocidos, para que labs/lab16/medir.sh compare
 * con él lo que dibuja mapa. expected/lab16.txt repite el dibujo.
 */
#include "foto.h"
#include "region.h"
#include "temporal.h"

#include <stdio.h>
#include <sys/mman.h>

static const char AYUDA[] = "Uso: muestrario [pausa]\n";

enum { CASILLAS = 32, POR_CASILLA = 256, RW = PROT_READ | PROT_WRITE };

/* Una página por casilla: las ocho primeras, copiadas al escribir; las demás, del archivo. */
static char *mapear_un_archivo(size_t pagina)
{
    size_t bytes = CASILLAS * pagina;
    int fd = temporal_crear();
    if (fd == -1)
        fallar_llamada("no se pudo crear un archivo temporal");
    temporal_llenar(fd, bytes);
    char *region = region_aislar(mmap(NULL, bytes, RW, MAP_PRIVATE, fd, 0), bytes);
    region_leer(region, bytes);
    region_escribir(region, bytes / 4);
    return region;
}

static char *mapear_con_huecos(size_t pagina)
{
    size_t casilla = POR_CASILLA * pagina, bytes = CASILLAS * casilla;
    char *region = mmap(NULL, bytes, RW, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    region_aislar(region, bytes);
    region_escribir(region + 9 * casilla - pagina, pagina); /* la última página de su casilla */
    region_escribir(region + 16 * casilla, casilla);
    region_leer(region + 17 * casilla, 2 * casilla);
    region_escribir(region + 17 * casilla, casilla / 4);     /* más ceros que exclusivas */
    region_escribir(region + 18 * casilla, casilla / 4 * 3); /* y al revés */
    region_escribir(region + bytes - pagina, pagina);
    return region;
}

int main(int argc, char **argv)
{
    preparar(argc, argv, AYUDA, NULL);
    size_t pagina = bytes_por_pagina();
    char *archivo = mapear_un_archivo(pagina), *con_huecos = mapear_con_huecos(pagina);
    fase("listo");
    printf("  archivo=\"%p\"; huecos=\"%p\"\n", (void *)archivo, (void *)con_huecos);
    linea(NULL, en_kib("VmSize", procfs_status("VmSize")));
    pausar();

    region_escribir(con_huecos, pagina); /* una sola, para que ningún cuadro la pille a medias */
    fase("una más");
    pausar();
    return fin();
}
