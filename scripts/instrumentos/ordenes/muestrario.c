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

/*
 * Una página por casilla: las ocho primeras, copiadas al escribir; las demás, del archivo. Como
 * en una biblioteca, queda de solo lectura, y sus ocho últimas páginas están también en otro mapeo.
 */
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
    if (mprotect(region, bytes, PROT_READ) == -1)
        fallar_llamada("mprotect");
    char *otro = mmap(NULL, bytes / 4, PROT_READ, MAP_SHARED, fd, (off_t)(bytes / 4 * 3));
    region_leer(region_aislar(otro, bytes / 4), bytes / 4);
    return region;
}

static char *mapear_con_huecos(size_t pagina)
{
    size_t casilla = POR_CASILLA * pagina, bytes = CASILLAS * casilla;
    char *region = mmap(NULL, bytes, RW, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    region_aislar(region, bytes);
    region_escribir(region + 2 * casilla, pagina);          /* la primera tras un lote vacío */
    region_escribir(region + 9 * casilla - pagina, pagina); /* la última de su casilla */
    region_escribir(region + 16 * casilla, casilla);
    region_leer(region + 17 * casilla, 2 * casilla);
    region_escribir(region + 17 * casilla + casilla / 2, casilla / 4); /* entre más ceros */
    region_escribir(region + 18 * casilla, casilla / 4 * 3);           /* y junto a menos */
    region_escribir(region + 29 * casilla, pagina); /* tras su lote queda menos de otro */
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
