/* Los laboratorios del kit. */
#ifndef KIT_H
#define KIT_H

#include "base/orden/orden.h"

/* Es el programa de entorno.sh: se compila como un laboratorio, pero no está en labs/. */
#define LAB_DEL_ENTORNO "lab00"

/* La caja negra se califica como un laboratorio: no tiene fuentes, ni juez, ni rangos. */
#define RETO_DE_LA_CAJA "reto10"

/* Los que se entregan, en orden y con NULL al final. */
const char *const *todos_los_labs(void);
const char *const *labs_y_retos(void);

/*
 * Un «lab» es lo que escribió el usuario: lab07, reto03 o una carpeta suya. Si la carpeta se llama
 * como uno del kit, se coteja y se dibuja con los archivos del kit; si no, con los que ella traiga.
 */
bool es_carpeta(const char *lab);
void exigir_lab(const char *lab);
_Noreturn void no_existe(const char *lab); /* y dice los que hay */
bool es_del_kit(const char *lab);
bool es_reto(const char *lab);
bool es_caja(const char *lab);

char *nombre_del_lab(const char *lab);
char *archivo_del_lab(const char *lab, const char *nombre); /* NULL si no existe */
char *medir_de(const char *lab);            /* el medir.sh del kit; NULL si no tiene */
char *ruta_de_sus_rangos(const char *lab);  /* aunque no exista */
char *titulo_de(const char *lab);           /* el de su guion o, si no tiene, su nombre */
struct contenido guion_de(const char *lab); /* sin bytes, si no tiene */

/* Un script del kit y sus argumentos, como se teclean desde aquí. */
__attribute__((sentinel)) char *comando_del_kit(const char *script, ...);

/* Para cuando alguien mide lab07 y tiene una copia en trabajo/lab07. */
void recordar_la_copia(const char *lab);

/* Para cuando alguien trae la salida del programa solo, y no la de su medir.sh. */
void recordar_medir(const char *lab);

#endif
