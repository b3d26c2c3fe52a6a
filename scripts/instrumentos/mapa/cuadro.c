/* Un proceso en una pantalla: sus mapeos grandes, en bloques; los medianos, en una fila. */
#include "dibujo.h"
#include "escapar.h"
#include "salida.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_ELEGIDAS = 64, FILAS_POR_BLOQUE = 4, ANCHO_DEL_ROTULO = 44 };
enum { ANCHO_DE_LEYENDA = 13, FILAS_PARA_LEYENDA = 8, FILAS_PARA_CIFRAS = 18, ALTO_DE_CIFRA = 3 };

static const char *const UNIDADES[] = {"KiB", "MiB", "GiB", "TiB", "PiB"};
static const char *const DIGITOS[ALTO_DE_CIFRA][10] = {
    {"█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█"},
    {"█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█"},
    {"▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀"},
};

struct elegida {
    const struct zona *zona;
    cifra peso;
    int filas; /* de casillas, bajo su rótulo; con 0, las casillas van a su lado */
};

static void saltar(void)
{
    puts(BORRAR_RESTO_DE_FILA);
}

/* El tamaño de esas páginas, en la primera unidad, desde la dada, que lo deja en tres cifras. */
static double reducir(cifra paginas, int *unidad)
{
    double valor = (double)paginas * (double)bytes_por_pagina() / (*unidad ? MIB : KIB);
    for (; valor >= 999.5; ++*unidad)
        valor /= 1024;
    return valor;
}

/* Una fila de un tamaño, en cifras que se leen de lejos. */
static void pintar_cifra(cifra paginas, int fila, int ancho)
{
    if (es_na(paginas)) {
        printf("%-*s", ancho, fila == 1 ? "NA" : "");
        return;
    }
    int unidad = 1;
    char digitos[16];
    snprintf(digitos, sizeof digitos, "%.0f", reducir(paginas, &unidad));
    for (const char *digito = digitos; *digito; digito++, ancho -= 4)
        printf("%s ", DIGITOS[fila][*digito - '0']);
    printf("%-*.*s", ancho, ancho > 3 ? 3 : 1, fila == 1 ? UNIDADES[unidad] : "");
}

/* Qué significa cada casilla y, si hay sitio, cuánto hay en cada estado. Dice las filas que usó. */
static int pintar_leyenda(const struct vista *vista, int filas, int columnas)
{
    int por_fila = ESTADOS;
    while (por_fila > 1 && (columnas - 1) / por_fila < ANCHO_DE_LEYENDA)
        por_fila /= 2;
    int ancho[ESTADOS],
        alto = por_fila == ESTADOS && filas >= FILAS_PARA_CIFRAS ? ALTO_DE_CIFRA : 0;
    for (int estado = 0; estado < ESTADOS; estado++)
        ancho[estado] = (columnas - 1) / por_fila;
    ancho[COMPARTIDA]++; /* el nombre más largo se queda con la columna que sobra */

    for (int fila = 0; fila < alto; fila++) {
        for (int estado = 0; estado < ESTADOS; estado++) {
            cifra paginas = vista->ahora->total.en[estado];
            if (vista->color)
                printf("\033[38;5;%dm",
                       paginas && estado != AUSENTE ? ASPECTOS[estado].color : 243);
            pintar_cifra(paginas, fila, ancho[estado]);
        }
        fputs(vista->color ? SIN_ATRIBUTOS : "", stdout);
        saltar();
    }
    for (enum estado estado = 0; estado < ESTADOS; estado++) {
        casilla_pintar((struct casilla){.estado = estado}, vista->color);
        printf(" %-*s", ancho[estado] - 3, ASPECTOS[estado].nombre);
        if (((int)estado + 1) % por_fila == 0)
            saltar();
    }
    return alto + ESTADOS / por_fila;
}

/* El sitio que merece: su tamaño, sin que una reserva enorme y vacía tape lo que sí está en RAM. */
static cifra pesar(const struct zona *zona)
{
    cifra paginas = zona->cuentas.paginas, usadas = paginas - zona->cuentas.en[AUSENTE];
    cifra tope = (zona->permisos[0] == '-' ? 8 : 64) * MIB / (cifra)bytes_por_pagina();
    return MAX(usadas, MIN(paginas, tope));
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

    int sueltas = MIN(n - bloques, filas / 5);
    int libres = filas - sueltas - 2 * bloques; /* cada bloque lleva su rótulo y una fila o más */
    for (int i = bloques - 1; i >= 0; i--) {
        cifra utiles = (elegidas[i].zona->cuentas.paginas - 1) / por_fila;
        cifra extra = peso ? MIN(libres * elegidas[i].peso / peso, utiles) : 0;
        elegidas[i].filas = 1 + (int)extra;
        libres -= (int)extra;
        peso -= elegidas[i].peso;
    }
    return MIN(bloques + sueltas + libres, n);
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
    const struct cuentas *cuentas = &zona->cuentas;
    int unidad = 0;
    double medida = reducir(cuentas->paginas, &unidad);
    printf("%12llx %s %4.*f %s ", (unsigned long long)zona->primera * bytes_por_pagina(),
           zona->permisos, medida < 10, medida, UNIDADES[unidad]);
    if (zona->ilegible)
        printf("NA: %s ", causa_texto(causa_de(cuentas->presentes)));
    else if (con_cuentas)
        printf("presentes=%lld exclusivas=%lld ", cuentas->presentes, cuentas->exclusivas);
    const char *barra = strrchr(zona->nombre, '/');
    escapar(stdout, barra ? barra + 1 : zona->nombre, "");
    saltar();
}

static void pintar_zona(const struct vista *vista, struct elegida elegida, int por_fila)
{
    if (elegida.filas == 0) {
        int n = MAX(por_fila - ANCHO_DEL_ROTULO / 2, por_fila / 3);
        int sin_usar = n - casillas_pintar(vista, elegida.zona, 0, n, n);
        printf("%*s ", 2 * sin_usar, "");
    }
    pintar_rotulo(elegida.zona, elegida.filas > 0);
    for (int fila = 0; fila < elegida.filas; fila++) {
        casillas_pintar(vista, elegida.zona, fila * por_fila, por_fila, elegida.filas * por_fila);
        saltar();
    }
}

static void pintar_titulo(const struct vista *vista, const struct proceso *proceso)
{
    const struct censo *censo = vista->ahora;
    printf("%sPID %d ", vista->color ? "\033[1m" : "", proceso->pid);
    escapar(stdout, proceso->nombre, "");
    printf("%s  presentes=%lld exclusivas=%lld%s, en páginas de %zu KiB",
           vista->color ? SIN_ATRIBUTOS : "", censo->total.presentes, censo->total.exclusivas,
           censo->parcial ? " parcial=1" : "", bytes_por_pagina() / KIB);
    saltar();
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

    fputs(siguiendo ? A_LA_ESQUINA CORTAR_FILAS : CORTAR_FILAS, stdout);
    pintar_titulo(vista, proceso);
    if (filas >= FILAS_PARA_LEYENDA)
        filas -= pintar_leyenda(vista, filas, columnas);

    struct elegida elegidas[MAX_ELEGIDAS + 1];
    int n = elegir(vista->ahora, elegidas), por_fila = MAX(columnas / 2, 1);
    n = repartir(elegidas, n, MAX(filas, 0), por_fila);
    qsort(elegidas, (size_t)n, sizeof *elegidas, comparar);
    for (int i = 0; i < n; i++)
        pintar_zona(vista, elegidas[i], por_fila);

    pintar_pie(vista, (size_t)n, siguiendo);
    if (!siguiendo)
        saltar();
    fputs(BORRAR_HASTA_ABAJO DOBLAR_FILAS, stdout);
    volcar();
}
