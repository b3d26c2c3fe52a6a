/* Lo que Valgrind escribió de un proceso (--log-file): si llegó al final, y qué vio Memcheck. */
#ifndef REGISTRO_H
#define REGISTRO_H

#include "cifra.h"

#include <stdio.h>

enum { REGISTRO_MAX_HILOS = 4096 }; /* a la vez, en un proceso */

struct registro {
    long pid, padre;
    char comando[104];
    bool terminado; /* Valgrind llegó a dar su resultado */

    /* Solo si se ejecutó con -v. */
    const char *causa;   /* por qué sus cifras faltan o no valen; NULL si valen */
    bool fallo_valgrind; /* esa causa le impidió ejecutarse como lo haría sin Valgrind */
    bool heredero;       /* nació de un fork y no hizo exec: trae los bloques de su padre */
    long origen;         /* el proceso que cargó su programa: él, o un antepasado */
    bool del_sistema;    /* ese programa no es del usuario */
    bool en_marcha;      /* Valgrind ya acabó de cargarlo */
    bool por_senal;      /* lo terminó una señal */

    /* Piden también --trace-signals=yes. */
    int hilos_vivos; /* cuando acabó */
    bool nativo;     /* hizo exec de un programa al que Valgrind no siguió */

    /* De Memcheck. Menos los errores, son bytes. */
    cifra perdidos; /* directos, indirectos y dudosos: un juez no admite ninguno */
    cifra pedidos, errores;
};

/* Algunas de las causas. */
extern const char REGISTRO_ESTATICO[], REGISTRO_ASAN[], REGISTRO_SIN_VALGRIND[];

struct registro registro_leer(const char *ruta);

const char *registro_tras(const char *linea, const char *rotulo); /* lo que sigue, o NULL */

/* Valgrind separa los miles con comas. Sin ese rótulo, 0. */
cifra registro_numero_tras(const char *linea, const char *rotulo);

/* El valor o, si las cifras de ese proceso no valen, un NA cuya causa dura hasta el siguiente. */
cifra registro_cifra(const struct registro *registro, cifra valor);

void registro_copiar(const char *ruta, FILE *destino); /* sin lo que añade -v */
void registro_citar(const char *ruta); /* por stderr, lo que Valgrind dijo tras presentarse */

#endif
