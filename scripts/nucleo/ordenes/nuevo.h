#ifndef NUEVO_H
#define NUEVO_H

/* «scripts/nuevo.sh --alumno ana reto10», como se teclea desde aquí. Hay que liberarlo. */
char *comando_de_la_caja(const char *script, const char *alumno);

#endif
