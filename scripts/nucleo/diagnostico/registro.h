/*
 * El registro de una ejecución, ya leído (docs/record.md). Los tamaños van en bytes, y los tiempos,
 * en milisegundos. Lo que el registro no trae vale 0, o "".
 */
#ifndef DIAGNOSTICO_REGISTRO_H
#define DIAGNOSTICO_REGISTRO_H

#include "base/marco.h"
#include "nucleo/formato/lector.h"

typedef long long entero;

/* Los valores de algo a intervalos iguales. */
struct valores {
    entero *de;
    size_t n;
};

/* Lo que apuntó la sonda de un programa. */
struct sonda {
    entero reloj, pico_de_malloc, pico_de_mmap;
    const char *ciega; /* por qué no valen sus cifras de malloc */
    bool exacta, ajeno, salio;
    entero abiertos, hilos, zombis; /* al salir */
};

/* Lo que dijo el kernel de un programa. Todas sus series tienen los mismos instantes. */
struct cuenta {
    entero desde, paso, hasta;
    const char *sin_sonda; /* por qué no la tiene */
    bool de_go, seguia;
    entero pico, heredada, datos, de_hilos;
    const char *repetido; /* el archivo con más mapeos */
    entero repetido_ocupa;
    struct valores privada, pila, escribible, hilos, pilas, descriptores, zombis, repetidos;
    struct valores vivos, bloques, mapeados, liberados, reloj;
};

enum clase { DE_MALLOC, DE_MMAP, DE_HILOS, RECHAZO, PERDIDO, DUDOSO, ALCANZABLE };

/* Una pila de llamadas. Su serie va con el reloj de la sonda, que cuenta peticiones. */
struct pila {
    enum clase clase;
    struct camino camino;
    entero al_final, bloques, en_el_pico, peso, nace, paso;
    struct valores serie;
};

/* Un programa en un proceso. Si fue breve, no tiene cuenta; si fue estático, no tiene sonda. */
struct proceso {
    entero pid;
    const char *nombre, *programa;
    bool con_sonda;
    struct sonda sonda;
    struct cuenta cuenta;
    struct pila *pilas;
    size_t n_pilas;
};

/* Lo más que llegó a valer algo en todo el árbol. */
struct nivel {
    const char *que, *nombre;
    entero bytes, junto_a, pid, procesos;
    entero a_ceros; /* un porcentaje, o -1 */
    struct valores serie;
};

struct error_de_memoria {
    entero pid, veces, bytes, bloque;
    const char *que, *acceso;
    bool mortal;
    struct camino camino, pedido, liberado;
};

enum metodo { CON_SONDA, SIN_SONDA, CON_MEMCHECK };

struct registro {
    enum metodo metodo;
    const char *programa, *senal;
    entero estado, duracion, plazo, pagina;
    bool detenido;
    const char **argumentos; /* acaban en NULL */
    const char *entrada;     /* el archivo que leía */
    bool de_tuberia;

    struct {
        entero direcciones, datos, pila, cgroup, muertes;
    } limites;
    struct {
        entero muestreado, registrado, pss, procesos, instante;
        entero pid, rss, anonima, archivo, compartida, pila; /* del mayor proceso */
    } pico;
    struct valores ocupada; /* la suma de RSS de cada muestra, repartida en el tiempo */

    /* Por qué no se vio algo. */
    const char *sin_sonda, *sin_ver, *sin_nombres;

    struct proceso *procesos;
    struct nivel *niveles;
    struct error_de_memoria *errores;
    size_t n_procesos, n_niveles, n_errores;

    struct {
        entero perdidos, alcanzables, revisados;
        const char *veredicto, *sin_revisar, *fallo;
    } memcheck;
};

/* Si la lectura no es un registro entero, se queja. */
bool registro_de(const struct lectura *lectura, struct registro *registro);

/* Más allá del último valor, la serie sigue como estaba. Una vacía vale 0. */
entero valor_en(struct valores valores, size_t i);
entero ultimo_de(struct valores valores);

entero instante_de(const struct cuenta *cuenta, size_t i); /* el del valor i de sus series */
entero vida_de(const struct cuenta *cuenta);

#endif
