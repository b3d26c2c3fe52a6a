#include "argumentos.h"
#include "nucleo/base/avisos.h"

void no_entiendo(const char *argumento)
{
    fallar("no entiendo «%s»; mira --ayuda", argumento);
}

void no_es_opcion(const char *argumento)
{
    if (argumento[0] == '-' && argumento[1])
        no_entiendo(argumento);
}
