/* Llevar a la jaula las fuentes que guarda una entrega, y recoger lo que dice su juez. */
#ifndef JUICIO_H
#define JUICIO_H

#include "fuentes.h"
#include "jaula.h"
#include "notas.h"

struct juicio {
    const struct nota *nota; /* la primera que trae ese programa */
    char *taller;
    pid_t pid;                /* mientras está en marcha */
    struct captura ejecucion; /* cuando ha acabado */
};

/* Las de la sección «fuente» de una entrega, sin su Makefile. Los nombres quedan sin revisar. */
struct fuentes fuentes_guardadas(const char *guardadas);

/* El nombre de su programa, que hay que liberar. Si no valen, se queja: NULL. */
char *programa_guardado(const struct fuentes *fuentes);

/* Igual en dos notas solo si traen el mismo programa para el mismo reto. Hay que liberarla. */
char *clave_del_programa(const struct nota *nota);

/* Si queda sin pid, es que no hay nada que compilar, y ya ha acabado. */
void empezar_juicio(struct juicio *juicio);

/* En vez de un juez, entorno.sh con esa lista. De paso, prueba que en la jaula se compila. */
void empezar_sondeo(struct juicio *sondeo, const char *requiere);

/* Espera al primero que acabe, y lo devuelve. */
struct juicio *esperar_juicio(struct juicio *juicios, size_t n);

#endif
