/*
 * La vida de una región anónima: se reserva, se abre, se escribe, se descarta y se desmapea. Las
 * fotos ya están puestas; entre una y otra faltan los pasos.
 */
#include "foto.h"
#include "region.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: fases [--mib N] [pausa]\n"
    "Reserva, escribe, descarta y desmapea una región, y mide cada paso.\n"
    "  --mib N  tamaño de la región, en MiB (64)\n"
    "  pausa    espera un Enter tras cada fase\n";

static void observar(const char *nombre, char *region, size_t bytes)
{
    fase("%s", nombre);
    foto_imprimir(foto_tomar());
    region_imprimir("región", region, bytes);
    pausar();
}

/* Cambia cada llamada a esta función por el paso que pide. Al final, bórrala. */
static void falta(const char *paso)
{
    fallar("falta un paso: %s", paso);
}

int main(int argc, char **argv)
{
    cifra mib = 64;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, MAX_MIB)));
    size_t bytes = exigir_memoria(mib);
    printf("PID: %d; página: %zu; región: %zu bytes\n", getpid(), bytes_por_pagina(), bytes);

    observar("inicio", NULL, 0);

    char *region = MAP_FAILED;
    falta("reservar en «region» tantos bytes como dice «bytes»: privados, anónimos y sin acceso");
    region_aislar(region, bytes); /* comprueba el resultado, y la prepara para medirla */
    printf("Base del mapeo: %p\n", (void *)region);
    observar("reserva inaccesible", region, bytes);

    falta("permitir leer y escribir en la región, sin tocarla");
    observar("RW sin tocar", region, bytes);

    falta("hacer residente la primera mitad, y nada más");
    observar("primera mitad escrita", region, bytes);

    falta("hacer residente la otra mitad");
    observar("toda la región escrita", region, bytes);

    falta("devolver la RAM en el acto, sin perder las direcciones ni los permisos");
    observar("contenido descartado, mapeo conservado", region, bytes);

    falta("devolver las direcciones");
    observar("región desmapeada", region, bytes);

    return fin();
}
