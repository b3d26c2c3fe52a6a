/* Los laboratorios del kit. Compilarlos y arrancarlos es cosa de scripts/lib/labs.sh. */
#ifndef KIT_H
#define KIT_H

#include "ejecutar.h"

/* Los que tienen rangos, en orden y con NULL al final. */
const char *const *todos_los_labs(void);
size_t contar(const char *const *lista);
void exigir_lab(const char *lab);

/* La ruta de un archivo de su carpeta, que hay que liberar; NULL si no existe. */
char *archivo_del_lab(const char *lab, const char *nombre);

/* Para cuando alguien trae la salida del programa solo, y no la de su medir.sh. */
void recordar_medir(const char *lab);

void exigir_que_compile(const char *lab);

/* Las opciones van separadas por espacios, y pueden ser NULL. */
struct ejecucion ejecutar_lab(const char *lab, const char *opciones, bool callado);
struct ejecucion ejecutar_entorno(void);

#endif
