/* Los argumentos de una orden. */
#ifndef ARGUMENTOS_H
#define ARGUMENTOS_H

/* Falla si el argumento parece una opción; «-» no lo es. */
void no_es_opcion(const char *argumento);
_Noreturn void no_entiendo(const char *argumento);

#endif
