/* El comando vigilado, si lo hay, y la espera entre dos muestras, que es cuando se atienden las
 * señales. */
#ifndef COMANDO_H
#define COMANDO_H

#include "cifra.h"
#include "hijo.h"

enum { SIGUE = -1, MAX_AJENOS = 16 };

struct comando {
    struct hijo hijo; /* pid 0 si no hay comando */
    int estado;       /* SIGUE, o el que daría la shell */
    bool sin_arrancar;
    int paradas; /* cuántas veces seguidas nos han pedido parar */
    cifra ultima_parada_us;
    cifra heredado; /* KiB: ru_maxrss sobrevive a exec, y empieza en lo que ocupaba nuestra copia */
    struct {
        cifra pico, minflt, majflt, leidos;
    } recogidos;            /* según wait4: del comando y de los huérfanos que ya terminaron */
    int ajenos[MAX_AJENOS]; /* hijos que ya teníamos, como el de «> >(tee registro)» */
};

/* Lo primero de todo: el comando debe recibir las señales como nos las dieron. */
void comando_recordar_senales(void);

/* No se ejecuta hasta comando_arrancar: así la primera muestra es anterior a todo lo que haga. */
void comando_preparar(struct comando *comando, char **orden);

/* Vuelve cuando ha hecho su exec. */
void comando_arrancar(struct comando *comando);

bool comando_es_ajeno(const struct comando *comando, int pid);

/* Duerme hasta el plazo, o hasta que el comando termine. Devuelve false si nos piden parar. */
bool comando_esperar(struct comando *comando, cifra plazo_us);

/* Espera a que termine, salvo que lleguen dos Ctrl-C seguidos. Devuelve el estado con el que salir.
 */
int comando_concluir(struct comando *comando);

cifra ahora_us(void);
cifra cpu_us(void);

#endif
