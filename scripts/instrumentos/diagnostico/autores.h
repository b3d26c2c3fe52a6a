/* Los sitios de la sonda, ya con nombre, y sumados por línea del programa. Todo va en KiB. */
#ifndef AUTORES_H
#define AUTORES_H

#include "caso.h"

struct autor {
    size_t proceso; /* su índice en las fotos */
    int pid;
    enum quien_clase clase;
    struct quien_dueno nombre;
    struct serie vivos; /* vacía si ninguna muestra lo vio */
    cifra bloques;      /* los más que tuvo */
    cifra en_el_pico, al_final, bloques_al_final;
    cifra mayor_parte; /* la del sitio del que sale «desde» */
};

struct autores {
    struct autor *de; /* de más a menos en el pico de su proceso */
    size_t n;
    struct quien_proceso mayor; /* el que más llegó a pedir; sin ninguno, su pid es 0 */
    size_t del_mayor;           /* su índice */
};

struct autores autores_buscar(const struct caso *caso);

/* La fase «quién»: los dueños del pico del mayor proceso, o por qué no los hay. */
void autores_imprimir(const struct caso *caso, const struct autores *autores);

void autores_imprimir_duenos(const struct autores *autores, bool con_mmap);

/* Por qué el mayor proceso no tiene dueños, o NULL. */
const char *autores_por_que_no(const struct caso *caso, const struct autores *autores);

/* «clave=NA», con una causa que no tiene número. */
void linea_sin_cifra(const char *clave, const char *causa);

#endif
