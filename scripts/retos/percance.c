#include "percance.h"
#include "base/lanzador/lanzador.h"

static const char *percance;

const char *percance_del_programa(void)
{
    return percance;
}

bool anotar_percance(const char *formato, ...)
{
    if (percance)
        return false;
    va_list argumentos;
    va_start(argumentos, formato);
    percance = vcomponer(formato, argumentos);
    va_end(argumentos);
    causa_definir(CAUSA_DEL_PERCANCE, percance);
    return true;
}

cifra salvo_percance(cifra valor)
{
    return percance ? na(CAUSA_DEL_PERCANCE) : valor;
}

bool anotar_senal(int senal)
{
    return anotar_percance("murió por la señal %s", lanzador_nombre_de_senal(senal));
}
