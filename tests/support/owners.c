/*
 * Runs a command under the probe, with no watcher, and writes the phases of the probe's reader to
 * ./record. sonda.so must be beside it.
 */
#include "base/lanzador/lanzador.h"
#include "instrumentos/quien/quien.h"
#include "instrumentos/registro/marcos.h"
#include "salida.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 2)
        return EXIT_FAILURE;
    lanzador_iniciar();
    struct lanzamiento l = {.orden = (const char *const *)argv + 1,
                            .entorno = quien_preparar(argv[1])};
    lanzador_arrancar(&l);
    cifra falls = 0; /* readings that find the command at 0, after one that did not */
    const char *why_not = NULL;
    for (cifra most = 0; !l.acabo && !l.basta; lanzador_esperar(&l, lanzador_ahora_us() + 500)) {
        cifra live = quien_totales(l.pid).vivos;
        falls += most && !live;
        most = live > most ? live : most;
        why_not = why_not ? why_not : quien_por_que_no(l.pid);
    }
    quien_congelar();
    int status = lanzador_terminar(&l);

    if (!freopen("record", "w", stdout))
        return EXIT_FAILURE;
    quien_imprimir();
    marcos_imprimir();
    fase("watch");
    linea(NULL, cuenta("falls", falls), texto("why_not", why_not ? why_not : ""));
    volcar();
    return status;
}
