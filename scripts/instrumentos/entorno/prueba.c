#include "prueba.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void prueba_informar(const char *capacidad, bool la_tiene, const char *causa)
{
    linea(NULL, cuenta(capacidad, la_tiene), solo_si(!la_tiene, texto("causa", causa)));
}

long prueba_buscar(const char *ruta, const void *mapeo, const char *clave)
{
    FILE *archivo = fopen(ruta, "r");
    char fila[512], *resto;
    long valor = -1;
    bool dentro = !mapeo;
    while (archivo && valor == -1 && fgets(fila, sizeof fila, archivo)) {
        if (strtoull(fila, &resto, 16) == (uintptr_t)mapeo && *resto == '-')
            dentro = true;
        else if (dentro && strncmp(fila, clave, strlen(clave)) == 0)
            valor = strtol(fila + strlen(clave), NULL, 10);
    }
    if (archivo)
        fclose(archivo);
    return valor;
}

long prueba_en_smaps(const void *mapeo, const char *clave)
{
    return prueba_buscar("/proc/self/smaps", mapeo, clave) * KIB;
}

struct rusage prueba_recursos(void)
{
    struct rusage uso = {0};
    getrusage(RUSAGE_SELF, &uso);
    return uso;
}

char *prueba_mapear(size_t longitud, size_t alineada, int tipo)
{
    char *zona = mmap(NULL, longitud + 2 * alineada, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zona != MAP_FAILED)
        zona = mmap(zona + alineada - (uintptr_t)zona % alineada, longitud, PROT_READ | PROT_WRITE,
                    tipo | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    if (zona == MAP_FAILED)
        fallar_llamada("mmap");
    return zona;
}

char *prueba_escrita(int tipo)
{
    char *region = prueba_mapear(BYTES, PAGINA, tipo);
    madvise(region, BYTES, MADV_NOHUGEPAGE);
    return memset(region, 1, BYTES);
}

void prueba_leer(const volatile char *region)
{
    for (size_t i = 0; i < BYTES; i += PAGINA)
        (void)region[i];
}
