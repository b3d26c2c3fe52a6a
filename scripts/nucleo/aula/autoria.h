/* De qué carpeta viene cada archivo de una clase, cuáles son copias y cuál cuenta. */
#ifndef AUTORIA_H
#define AUTORIA_H

#include "notas.h"

#define MARCA_DE_MOODLE "_assignsubmission_"
#define TEXTO_EN_LINEA MARCA_DE_MOODLE "onlinetext"

/* Las tres, en este orden. */
void buscar_duenos(struct clase clase);
void buscar_copias(struct clase clase);
void descartar_duplicadas(struct clase clase);

bool mismo_id(const struct nota *una, const struct nota *otra);
bool misma_mano(const struct nota *una, const struct nota *otra); /* si las entrega una persona */

/* Da a cada nota el número de la primera de su persona, en cualquier descarga. Se libera. */
size_t *agrupar_por_persona(struct clase clase);

/* Si son dos ejecuciones distintas, que no puede haber entregado la misma persona. */
bool son_rivales(const struct nota *una, const struct nota *otra);

/* Entre dos archivos de una persona. La otra puede ser NULL. */
bool es_preferible(const struct nota *una, const struct nota *otra, enum intento cuenta);

#endif
