/*
 * Quién pide la memoria. Lee desde fuera lo que apunta la sonda (../sonda/) en cada proceso del
 * comando, así que la respuesta sobrevive a una señal y al OOM killer. Da fotos, no historias.
 *
 * Los bytes son estimados: un bloque de QUIEN_INTERVALO o más cuenta exacto, y de los menores se
 * apunta uno por cada QUIEN_INTERVALO bytes pedidos. Son bytes pedidos, se toquen o no.
 */
#ifndef QUIEN_H
#define QUIEN_H

#include "cifra.h"
#include "instrumentos/sonda/tablon.h"

#include <stddef.h>

enum { QUIEN_INTERVALO = TABLON_INTERVALO };
/* De mmap no cuentan las reservas PROT_NONE. */
enum quien_clase { QUIEN_MALLOC = TABLON_MALLOC, QUIEN_MMAP = TABLON_MMAP, QUIEN_CLASES };

/* Un programa en un proceso: tras un exec, el mismo PID es otro. Todo va en bytes. */
struct quien_proceso {
    int pid;
    bool terminado;  /* sus cifras, y las de sus sitios, son ya las últimas que tuvo */
    bool incompleto; /* no cupo todo en las tablas de la sonda */
    cifra vivos[QUIEN_CLASES], pico[QUIEN_CLASES];
    cifra heredados[QUIEN_CLASES]; /* los de su padre al hacer fork, que no cuentan en lo demás */
};

/* Una pila de llamadas que pide memoria en un proceso. Un mismo dueño puede tener muchas. */
struct quien_sitio {
    size_t proceso; /* su índice */
    enum quien_clase clase;
    cifra vivos, bloques;
    cifra en_el_pico; /* sus vivos en el pico de su clase y su proceso, por breve que fuera */
};

/* Los índices no cambian: los vectores solo crecen. Valen hasta la siguiente lectura. */
struct quien_foto {
    const struct quien_proceso *procesos;
    const struct quien_sitio *sitios;
    size_t n_procesos, n_sitios;
};

/* La función del usuario, sin las de la libc, las de std:: ni los envoltorios como xmalloc. */
struct quien_dueno {
    const char *funcion; /* «leer_cabecera», sin argumentos; "" si no hay símbolos */
    const char *lugar;   /* «cola.c:7»; sin -g, el programa o la biblioteca; o "" */
    const char *desde;   /* la función que la llamó, o "" */
    const char *falta; /* por qué no hay función o línea, y el remedio; NULL si están las dos */
};

/*
 * Prepara la sonda para ese programa, por su ruta o su nombre en el PATH. Devuelve NULL o, si no
 * puede tenerla, por qué: es estático, setuid, lleva ASan… Entonces las fotos salen vacías.
 */
const char *quien_preparar(const char *programa);
const char *const *quien_entorno(void); /* para lanzamiento.entorno; NULL si no hay sonda */

/* Lo que la sonda lleva contado en un proceso. Si no la tiene, todo es 0. */
struct quien_totales {
    int sonda;             /* su número en la fase «sondas»; cambia con exec */
    cifra vivos, mapeados; /* los KiB que tiene ahora de malloc y de mmap */
    cifra liberados;       /* los KiB de malloc que se le ha visto liberar hasta ahora */
    cifra bloques, reloj;  /* los bloques de malloc que tiene, y las veces que ha pedido memoria */
    cifra propia_anonima, propia_compartida; /* los KiB de la sonda en su RssAnon y su RssShmem */
};
struct quien_totales quien_totales(int pid); /* es barata: no lee ninguna pila */

/* Termina la vigilancia: copia lo que se va a imprimir, antes de que el comando reciba TERM. */
void quien_congelar(void);

/* Imprime las fases «sondas» y «pilas». La fase «marcos» queda para quien llama. */
void quien_imprimir(void);

/* Lo que sigue desaparece con diagnostico/. */
struct quien_foto quien_leer(void);      /* vale también tras el final */
const struct tablon *quien_tablon(void); /* sin interpretar */

/* Por qué un descendiente que sigue vivo no sale en las fotos, o no dice nada de malloc; o NULL. */
const char *quien_por_que_no(int pid);

/*
 * Llena duenos[i] con el de sitios[i]; sus textos duran hasta el final. Lanza un addr2line por
 * programa o biblioteca: conviene pedirlos todos de una vez, y tras lanzador_terminar.
 */
void quien_nombrar(const size_t *sitios, size_t n, struct quien_dueno *duenos);

#endif
