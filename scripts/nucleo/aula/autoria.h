/* De qué carpeta viene cada archivo de una clase, cuáles son copias y cuál cuenta. */
#ifndef AUTORIA_H
#define AUTORIA_H

#include "notas.h"

#define MARCA_DE_MOODLE "_assignsubmission_"

/* Se llaman en este orden. */
void buscar_remitentes(struct clase clase);
void buscar_copias(struct clase clase);
void descartar_duplicadas(struct clase clase);

/* Una clave para agrupar: su fila en la hoja o, si no la tiene, quien la entrega. */
const char *su_persona(const struct nota *nota);

/* Las dos eligen entre los archivos de una persona. La otra puede ser NULL. */
bool es_preferible(const struct nota *una, const struct nota *otra, enum intento cuenta);
const struct nota *la_que_cuenta(const struct nota *grupo, enum intento cuenta);

#endif
