#include "crecimiento.h"

#include <sys/prctl.h>

static cifra ocupado(struct muestra muestra)
{
    return sumar(sumar(muestra.rss, muestra.swap), muestra.archivos);
}

struct crecimiento medir_crecimiento(struct ejecucion *e, const struct datos *primera,
                                     const struct datos *segunda)
{
    /* El programa lo hereda. Una sola página enorme pesaría más que el presupuesto. */
    prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    arrancar(e);
    enviar(e, primera);
    struct muestra antes = medir(e);
    enviar(e, segunda);
    struct muestra despues = medir(e);
    terminar(e);
    return (struct crecimiento){restar(ocupado(despues), ocupado(antes)), despues};
}
