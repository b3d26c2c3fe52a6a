/* De qué carpeta viene cada archivo de una clase, cuáles son copias y cuál cuenta. */
#ifndef AUTORIA_H
#define AUTORIA_H

#include "notas.h"

#define MARCA_DE_MOODLE "_assignsubmission_"

/* Las tres, en este orden. */
void buscar_remitentes(struct clase clase);
void buscar_copias(struct clase clase);
void descartar_duplicadas(struct clase clase);

/* Claves para agrupar. Su persona es su fila en la hoja o, si no la tiene, quien la entrega. */
char *su_id(const struct nota *nota);
char *su_lab(const struct nota *nota);
char *su_ejecucion(const struct nota *nota);
char *su_persona(const struct nota *nota);

/* El que dice dentro o, si no se puede leer, el de su nombre. Puede ser NULL. */
char *id_del_archivo(const struct nota *nota);

/* Un archivo que no dice su laboratorio puede ser de cualquiera de los de su descarga. */
bool puede_ser_de(const struct nota *nota, const char *lab, struct clase clase);

/* Entre dos archivos de una persona. La otra puede ser NULL. */
bool es_preferible(const struct nota *una, const struct nota *otra, enum intento cuenta);

#endif
