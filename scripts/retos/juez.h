/*
 * Lo que comparten los jueces de los retos. Un juez inventa una entrada, se la da al programa y
 * lo mide desde fuera:
 *
 *     struct encargo encargo = leer_encargo(argc, argv);
 *     struct datos entrada = {0}, esperado = {0};
 *     anadir(&entrada, "%d\n", al_azar(1, 6)); …
 *
 *     struct ejecucion e = {.orden = ORDEN(encargo.programa)};
 *     ejecutar(&e, &entrada);
 *     fase("entrada pequeña");
 *     imprimir_veredicto(&e, &esperado);
 *     linea(NULL, en_kib("pico", e.pico));
 *     return fin();
 */
#ifndef JUEZ_H
#define JUEZ_H

#include "carpeta.h"
#include "datos.h"
#include "ejecucion.h"
#include "salida.h"

/* O hay programa, con su ruta absoluta, o hay carpeta de ejemplos, que ya existe. */
struct encargo {
    char *programa;
    const char *ejemplos;
    cifra semilla, pagina; /* el juez las imprime entre sus parámetros */
};

/* Lee «PROGRAMA [--semilla N]» o «--ejemplos CARPETA», y siembra al_azar. */
struct encargo leer_encargo(int argc, char **argv);

/* Con los dos extremos incluidos. Una semilla da los mismos números en cualquier máquina. */
int al_azar(int minimo, int maximo);
void letras_al_azar(char *destino, int cuantas); /* sin el nulo final */

/*
 * Imprime final="terminó bien"; resultado="correcto" o, en su lugar, qué le pasó al programa y
 * cuál es la primera línea equivocada. Si lo esperado es NULL, solo imprime el final.
 */
void imprimir_veredicto(const struct ejecucion *e, const struct datos *esperado);

/*
 * atienden="los mismos procesos", si desde la primera medida no se ha relevado ninguno. Un proceso
 * que acaba se lleva su memoria, y el error sigue en el programa.
 */
struct medida quienes_atienden(const struct ejecucion *e);

#endif
