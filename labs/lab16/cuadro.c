#include "cuadro.h"
#include "escapar.h"
#include "leyenda.h"
#include "pantalla.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ELEGIDAS = 64, FILAS_POR_BLOQUE = 4, ANCHO_DEL_ROTULO = 44 };
enum { FILAS_PARA_LEYENDA = 8, FILAS_HOLGADAS = 25 };

struct elegida {
    const struct zona *zona;
    cifra peso;
    int filas; /* de casillas, bajo su rótulo; con 0, las casillas van a su lado */
};

/* El sitio que merece: su tamaño, sin que una reserva enorme y vacía tape lo que sí está en RAM. */
static cifra pesar(const struct zona *zona)
{
    const struct cuentas *cuentas = &zona->cuentas;
    cifra usadas = es_na(cuentas->presentes) ? 0 : cuentas->presentes + cuentas->swap;
    cifra tope = (zona->permisos[0] == '-' ? 8 : 64) * MIB / (cifra)bytes_por_pagina();
    if (usadas > tope)
        return usadas;
    return cuentas->paginas < tope ? cuentas->paginas : tope;
}

/* Las zonas de más peso, de mayor a menor. Devuelve cuántas son. */
static int elegir(const struct censo *censo, struct elegida elegidas[MAX_ELEGIDAS + 1])
{
    int n = 0;
    for (size_t z = 0; z < censo->n_zonas; z++) {
        struct elegida nueva = {&censo->zonas[z], pesar(&censo->zonas[z]), 0};
        int i = n;
        for (; i > 0 && elegidas[i - 1].peso < nueva.peso; i--)
            elegidas[i] = elegidas[i - 1];
        elegidas[i] = nueva;
        if (n < MAX_ELEGIDAS)
            n++;
    }
    return n;
}

/* Da un bloque a las que se acercan a la mayor, y una fila a las siguientes. Dice cuántas caben. */
static int repartir(struct elegida *elegidas, int n, int filas, int por_fila)
{
    int bloques = 0;
    cifra peso = 0;
    while (bloques < n && bloques < filas / FILAS_POR_BLOQUE &&
           elegidas[bloques].peso * 4 > elegidas[0].peso)
        peso += elegidas[bloques++].peso;

    int sueltas = n - bloques < filas / 5 ? n - bloques : filas / 5;
    int libres = filas - sueltas - 2 * bloques; /* cada bloque lleva su rótulo y una fila o más */
    for (int i = bloques - 1; i >= 0; i--) {
        cifra utiles = (elegidas[i].zona->cuentas.paginas - 1) / por_fila;
        cifra extra = peso ? libres * elegidas[i].peso / peso : 0;
        if (extra > utiles)
            extra = utiles;
        elegidas[i].filas = 1 + (int)extra;
        libres -= (int)extra;
        peso -= elegidas[i].peso;
    }
    int caben = bloques + sueltas + libres;
    return caben < n ? caben : n;
}

/* Primero los bloques y luego las filas sueltas; unos y otras, por dirección. */
static int comparar(const void *uno, const void *otro)
{
    const struct elegida *a = uno, *b = otro;
    if ((a->filas == 0) != (b->filas == 0))
        return a->filas == 0 ? 1 : -1;
    return (a->zona > b->zona) - (a->zona < b->zona);
}

static void pintar_rotulo(const struct zona *zona, bool con_cuentas)
{
    static const char *const UNIDADES[] = {"KiB", "MiB", "GiB", "TiB"};
    const struct cuentas *cuentas = &zona->cuentas;
    double medida = (double)cuentas->paginas * (double)bytes_por_pagina() / KIB;
    int unidad = 0;
    for (; medida >= 1024 && unidad < 3; unidad++)
        medida /= 1024;
    printf("%12llx %s %4.*f %s ", (unsigned long long)zona->primera * bytes_por_pagina(),
           zona->permisos, medida < 10, medida, UNIDADES[unidad]);
    if (es_na(cuentas->presentes))
        printf("NA: %s ", causa_texto(causa_de(cuentas->presentes)));
    else if (con_cuentas)
        printf("presentes=%lld exclusivas=%lld ", cuentas->presentes, cuentas->exclusivas);
    const char *barra = strrchr(zona->nombre, '/');
    escapar(stdout, barra ? barra + 1 : zona->nombre, "");
}

static void pintar_zona(const struct vista *vista, const struct elegida *elegida, int por_fila)
{
    if (elegida->filas == 0) {
        int n = por_fila - ANCHO_DEL_ROTULO / 2;
        if (n < por_fila / 3)
            n = por_fila / 3;
        casillas_pintar(vista, elegida->zona, 0, n, n);
        putchar(' ');
    }
    pintar_rotulo(elegida->zona, elegida->filas > 0);
    pantalla_saltar();
    for (int fila = 0; fila < elegida->filas; fila++) {
        casillas_pintar(vista, elegida->zona, fila * por_fila, por_fila, elegida->filas * por_fila);
        pantalla_saltar();
    }
}

static void pintar_titulo(const struct vista *vista, const struct proceso *proceso)
{
    const struct censo *censo = vista->ahora;
    printf("%sPID %d ", vista->color ? "\033[1m" : "", proceso->pid);
    escapar(stdout, proceso->nombre, "");
    printf("%s  presentes=%lld exclusivas=%lld%s, en páginas de %zu KiB",
           vista->color ? "\033[m" : "", censo->total.presentes, censo->total.exclusivas,
           censo->parcial ? " parcial=1" : "", bytes_por_pagina() / KIB);
    pantalla_saltar();
}

static void pintar_pie(const struct vista *vista, size_t dibujadas, bool siguiendo)
{
    casilla_pintar((struct casilla){EXCLUSIVA, .a_medias = true}, vista->color);
    fputs(" a medias  ", stdout);
    if (siguiendo) {
        casilla_pintar((struct casilla){EXCLUSIVA, .cambiada = true}, vista->color);
        fputs(" último cambio  Ctrl-C sale  ", stdout);
    }
    printf("%zu de %zu mapeos", dibujadas, vista->ahora->n_zonas);
    if (!siguiendo && dibujadas < vista->ahora->n_zonas)
        fputs("; con «| less» salen todos", stdout);
}

void cuadro_pintar(const struct vista *vista, const struct proceso *proceso, bool siguiendo)
{
    int filas, columnas;
    pantalla_medir(&filas, &columnas);
    columnas--; /* la última queda libre: borrar el resto de una fila llena se la llevaría */
    filas -= siguiendo ? 2 : 3; /* el título, el pie y, si vuelve, la línea del shell */

    pantalla_empezar();
    pintar_titulo(vista, proceso);
    bool holgado = filas >= FILAS_HOLGADAS;
    if (holgado) {
        pantalla_saltar();
        filas -= 3; /* esta fila en blanco, la que sigue a la leyenda y la de tras los bloques */
    }
    if (filas >= FILAS_PARA_LEYENDA)
        filas -= leyenda_pintar(vista, filas, columnas);
    if (holgado)
        pantalla_saltar();

    struct elegida elegidas[MAX_ELEGIDAS + 1];
    int n = elegir(vista->ahora, elegidas), por_fila = columnas > 1 ? columnas / 2 : 1;
    n = repartir(elegidas, n, filas > 0 ? filas : 0, por_fila);
    qsort(elegidas, (size_t)n, sizeof *elegidas, comparar);
    for (int i = 0; i < n; i++) {
        pintar_zona(vista, &elegidas[i], por_fila);
        bool ultimo_bloque = elegidas[i].filas > 0 && (i + 1 == n || elegidas[i + 1].filas == 0);
        if (holgado && ultimo_bloque)
            pantalla_saltar();
    }

    pintar_pie(vista, (size_t)n, siguiendo);
    if (!siguiendo)
        pantalla_saltar();
    pantalla_terminar();
}
