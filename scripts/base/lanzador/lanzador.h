/*
 * El único lanzador del kit: arranca un comando, lo espera, le pasa las señales y no deja nada
 * suelto.
 *
 *     lanzador_iniciar();
 *     struct lanzamiento l = {.orden = LISTA("sort", "datos")};
 *     lanzador_arrancar(&l);
 *     while (!l.acabo && !l.basta)
 *         if (lanzador_esperar(&l, lanzador_ahora_us() + 20000) == LANZADOR_PLAZO)
 *             tomar_una_muestra(l.pid);
 *     int estado = lanzador_terminar(&l);
 */
#ifndef LANZADOR_H
#define LANZADOR_H

#include "base/listas.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/types.h>

enum lanzador_trato {
    /*
     * Recibe el terminal y las señales tal como nos los dieron, y adoptamos a sus huérfanos. Una
     * señal de parada es para él: nosotros seguimos, para guardar y contar lo medido.
     */
    LANZADOR_DEL_USUARIO,
    /* Un paso nuestro, en su grupo y sin entrada. Una señal lo termina, y luego a nosotros. */
    LANZADOR_AUXILIAR,
    /* Como un auxiliar, pero en su propia sesión; al terminar mueren todos sus descendientes. */
    LANZADOR_JUZGADO,
};

/* Un flujo es una de estas tres cosas, o un descriptor nuestro mayor que 2. */
enum { LANZADOR_HEREDADO = 0, LANZADOR_TUBO = -1, LANZADOR_NADA = -2 };
enum { LANZADOR_FLUJOS = 3, LANZADOR_MAX_AJENOS = 64 };

struct lanzamiento {
    /* Lo pone quien lanza. Todo puede quedar a cero; sin orden, solo se esperan señales. */
    const char *const *orden;
    enum lanzador_trato trato;
    const char *carpeta;
    const char *const *entorno; /* los «NOMBRE=valor» que se añaden al nuestro */
    int flujo[LANZADOR_FLUJOS];
    void (*antes_de_exec)(void);                                             /* en el hijo */
    void (*al_recibir)(void *datos, int flujo, const char *bytes, size_t n); /* de cada tubo */
    void *datos;
    void (*al_bastar)(void); /* una vez, antes de mandarle la señal que debe acabar con él */
    pid_t (*destinatario)(pid_t pid); /* de las señales, si el comando solo envuelve a otro */
    int max_s;      /* si no es 0, lo que lanzador_terminar le espera antes de pedírselo */
    int gracia_s;   /* entre pedirle que termine y matarlo; 5 si no se dice */
    int prorroga_s; /* lo que lanzador_terminar espera a quienes le sobreviven */

    /* Mientras corre. */
    pid_t pid;
    int tubo[LANZADOR_FLUJOS]; /* nuestros extremos, que no bloquean, o -1 */
    bool por_enviar; /* si se pone, la espera acaba también cuando cabe algo en tubo[0] */
    bool acabo;      /* el comando */
    bool quedan;     /* él o algún descendiente */
    int parada;      /* la última señal de parada que nos llegó, o 0 */
    bool basta;      /* hay que acabar ya. Un solo Ctrl-C no basta: un intérprete le sobrevive */

    /* Cuando acaba. */
    int estado;        /* como en una shell: 128 + la señal; 127 o 126 si no arrancó */
    int senal;         /* la que lo mató, o 0 */
    int error;         /* el errno por el que no arrancó, o 0 */
    struct rusage uso; /* de él y de los huérfanos ya recogidos: la suma, y el mayor ru_maxrss */
    long heredado_kib; /* ru_maxrss sobrevive a exec: hasta aquí puede ser de nuestra copia */

    /* Del lanzador. */
    int canal, senales;
    sigset_t mascara;
    pid_t ajenos[LANZADOR_MAX_AJENOS];
};

/*
 * Lo primero de main. Desde entonces, una escritura imposible da su error en vez de una señal. Si
 * no hay nada lanzado, INT, TERM, HUP y QUIT borran la carpeta temporal y salen con 128 + la señal.
 */
void lanzador_iniciar(void);

/* Vuelve tras su exec. Si no arranca devuelve false, y si es del usuario dice por qué. */
bool lanzador_arrancar(struct lanzamiento *l);

/* Lo mismo en dos pasos. Entre ellos ya tiene PID, pero aún no ha hecho nada. */
void lanzador_preparar(struct lanzamiento *l);
bool lanzador_soltar(struct lanzamiento *l);

enum lanzador_suceso {
    LANZADOR_PLAZO,
    LANZADOR_FIN, /* acabó el comando, o el último de sus descendientes */
    LANZADOR_PARADA,
    LANZADOR_DATOS,
};

/* Duerme hasta el primer suceso. El plazo es un instante de lanzador_ahora_us. */
enum lanzador_suceso lanzador_esperar(struct lanzamiento *l, long long plazo_us);
long long lanzador_ahora_us(void);

/* Le pide que termine, con TERM, y pone «basta». */
void lanzador_detener(struct lanzamiento *l);

/*
 * Cierra todo lanzamiento, aunque no arrancara, y devuelve su estado. Espera al comando o, si ya
 * basta, le da su gracia y lo mata. Con los que deje hace lo mismo, salvo si es del usuario y acabó
 * por sí solo: pueden ser demonios, así que los nombra y los deja.
 */
int lanzador_terminar(struct lanzamiento *l);

/* Arrancar y terminar. */
int lanzador_ejecutar(struct lanzamiento *l);

/* Su ruta según el PATH, o NULL. */
const char *buscar_programa(const char *programa);

void lanzador_cerrar_tubo(struct lanzamiento *l, int flujo);

/* Un hijo que ya teníamos al lanzar, como el de «> >(tee registro)»: no es del comando. */
bool lanzador_es_ajeno(const struct lanzamiento *l, pid_t pid);

/* «murió por la señal SEGV» o «terminó con estado 3». */
char *lanzador_como_termino(int estado);
const char *lanzador_nombre_de_senal(int senal); /* «SEGV», o su número */

/* Borra la carpeta temporal, deja las señales como llegaron, y pasa a ser ese programa. */
_Noreturn void lanzador_ceder(const char *programa, const char *const *argv);

/* Mientras hay algo a medias: «antes = lanzador_aplazar(); …; lanzador_atender(antes);». */
sigset_t lanzador_aplazar(void);
void lanzador_atender(sigset_t antes);

/*
 * La ruta absoluta de nuestra carpeta temporal, o NULL con errno. Se crea la primera vez, y se
 * borra al salir, también por una señal de parada.
 */
const char *lanzador_temporal(void);
void lanzador_borrar(const char *ruta); /* con todo lo que tenga, sin seguir enlaces */

#endif
