/*
 * Lo que comparten las órdenes de los instrumentos: sus argumentos, el programa de un laboratorio y
 * los archivos de resultados/. El informe se escribe primero en un archivo y se guarda; solo al
 * final se imprime, y así una tubería cerrada no pierde nada.
 */
#ifndef ORDEN_H
#define ORDEN_H

#include "fallar.h"
#include "instrumentos/lanzador/lanzador.h"
#include "opciones.h"

#include <stdio.h>

/* Lo primero de main. Recupera el entorno de quien llamó al script, y devuelve sus argumentos. */
char **orden_iniciar(int argc, char **argv);

/* Avisan y terminan con estado 2: mal uso, o algo que no se pudo leer o escribir. */
COMO_PRINTF _Noreturn void orden_fallar(const char *formato, ...);
_Noreturn void orden_no_entiendo(const char *argumento); /* si pide ayuda, la da */

/* Devuelve el primer argumento que no es una opción de la tabla. Un valor que falta es "". */
char **orden_leer_opciones(char **a, const struct opcion *tabla);

/* Estos textos duran hasta el final del programa. */
COMO_PRINTF char *orden_texto(const char *formato, ...);
char *orden_del_kit(const char *ruta);    /* «scripts/graficas/massif.gp» */
char *orden_temporal(const char *nombre); /* en la carpeta temporal */
char *orden_buscar(const char *programa); /* su ruta, según el PATH, o NULL */

/* Dos listas de argumentos, una tras otra. */
const char *const *orden_unir(const char *const *primeros, const char *const *otros);

/* Compila un laboratorio, un reto o una carpeta, y devuelve su programa seguido de las opciones. */
const char *const *orden_programa(const char *lab, char *const *opciones);

/* Hace que la salida del comando pase por nosotros, sin su FIN. Si hay copia, va también a ella. */
void orden_quitar_fin(struct lanzamiento *l, FILE *copia);

/* «resultados/PREFIJO-NOMBRE», con un nombre inofensivo. Si ahí no se puede escribir, termina. */
char *orden_destino(const char *prefijo, const char *nombre);
bool orden_puede_guardar(void);

/* Lo que ya hubiera en el destino queda como «.anterior». Si no se puede, termina. */
void orden_guardar(const char *origen, const char *destino);

/* Dibuja una salida con una receta de scripts/graficas/, y la guarda. Si no puede, dice por qué. */
bool orden_dibujar(const char *receta, const char *salida, const char *destino);

/* Un paso del núcleo. Deja lo que imprima en un archivo, si se da uno, y devuelve su estado. */
int orden_nucleo(const char *archivo, const char *const *argumentos);

/* Este proceso pasa a ser el núcleo, con esos argumentos. */
_Noreturn void orden_ser_el_nucleo(const char *const *argumentos);

/* Desde ahora stdout va a ese archivo, que se vacía; con NULL, vuelve a ser el del usuario. */
void orden_desviar(const char *archivo);
void orden_mostrar(const char *archivo); /* lo copia a stdout */

/* «return orden_acabar(estado);»: si la salida no se pudo escribir, lo dice, y el estado es 2. */
int orden_acabar(int estado);

#endif
