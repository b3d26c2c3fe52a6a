#include "leyenda.h"
#include "pantalla.h"
#include "procfs.h"

#include <stdio.h>

enum { ANCHO_MINIMO = 13, FILAS_PARA_CIFRAS = 18, ALTO = 3, ANCHO_DE_DIGITO = 4 };

static const char *const DIGITOS[ALTO][10] = {
    {"█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█"},
    {"█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█"},
    {"▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀"},
};

/* «compartida» es el nombre más largo: en 80 columnas, se queda con la que sobra. */
static int ancho_de(enum estado estado, int ancho)
{
    return estado == COMPARTIDA ? ancho + 1 : ancho;
}

/* Una fila de un tamaño, redondeado a tres cifras como mucho. */
static void pintar_cifra(uint64_t paginas, int fila, int ancho)
{
    static const char *const UNIDADES[] = {"MiB", "GiB", "TiB", "PiB"};
    uint64_t valor = (paginas * bytes_por_pagina() + MIB / 2) / MIB;
    int unidad = 0;
    for (; valor > 999 && unidad < 3; unidad++)
        valor = (valor + 512) / 1024;
    char digitos[24];
    snprintf(digitos, sizeof digitos, "%llu", (unsigned long long)valor);
    for (const char *digito = digitos; *digito; digito++) {
        printf("%s ", DIGITOS[fila][*digito - '0']);
        ancho -= ANCHO_DE_DIGITO;
    }
    printf("%-*.*s", ancho, ancho > 3 ? 3 : 1, fila == 1 ? UNIDADES[unidad] : "");
}

static void pintar_cifras(const struct vista *vista, int ancho)
{
    const struct censo *censo = vista->ahora;
    uint64_t totales[ESTADOS] = {0}, paginas[ESTADOS];
    for (const struct zona *zona = censo->zonas; zona < censo->zonas + censo->n_zonas; zona++) {
        censo_contar(censo, zona->primera, zona->fin, paginas);
        for (enum estado estado = 0; estado < ESTADOS; estado++)
            totales[estado] += es_na(zona->cuentas.presentes) ? 0 : paginas[estado];
    }
    for (int fila = 0; fila < ALTO; fila++) {
        for (enum estado estado = 0; estado < ESTADOS; estado++) {
            bool apagada = estado == AUSENTE || totales[estado] == 0;
            if (vista->color)
                printf("\033[38;5;%dm", apagada ? 243 : ASPECTOS[estado].color);
            if (estado == DE_CEROS && es_na(censo->total.ceros))
                printf("%-*s", ancho, fila == 1 ? "NA" : "");
            else
                pintar_cifra(totales[estado], fila, ancho_de(estado, ancho));
        }
        if (vista->color)
            fputs("\033[m", stdout);
        pantalla_saltar();
    }
}

int leyenda_pintar(const struct vista *vista, int filas, int columnas)
{
    int por_fila = ESTADOS, usadas = 0;
    while (por_fila > 1 && (columnas - 1) / por_fila < ANCHO_MINIMO)
        por_fila /= 2;
    int ancho = (columnas - 1) / por_fila;
    if (por_fila == ESTADOS && filas >= FILAS_PARA_CIFRAS) {
        pintar_cifras(vista, ancho);
        usadas += ALTO;
    }
    for (enum estado estado = 0; estado < ESTADOS; estado++) {
        casilla_pintar((struct casilla){.estado = estado}, vista->color);
        printf(" %-*s", ancho_de(estado, ancho) - 3, ASPECTOS[estado].nombre);
        if (((int)estado + 1) % por_fila == 0) {
            pantalla_saltar();
            usadas++;
        }
    }
    return usadas;
}
