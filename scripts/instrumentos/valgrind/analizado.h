/* Un proceso que se ejecutó bajo Valgrind: si llegó al final, y si sus cifras valen. */
#ifndef ANALIZADO_H
#define ANALIZADO_H

#include "cifra.h"

enum { MAX_HILOS_BAJO_VALGRIND = 4096 }; /* a la vez, en un proceso */

struct analizado {
    long pid, padre;
    const char *comando;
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

    /* Del resumen de Memcheck. Los bytes perdidos son los directos, los indirectos y los dudosos.
     */
    cifra perdidos, pedidos, errores;
};

/* Algunas de las causas. */
extern const char ES_ESTATICO[], LLEVA_ASAN[], VALGRIND_MURIO[];

struct analizado analizado_leer(const char *mensajes); /* de la ruta de su --log-file */

/* El valor o, si hay una causa, un NA que la conserva hasta la siguiente llamada. */
cifra salvo_causa(const char *causa, cifra valor);

#endif
