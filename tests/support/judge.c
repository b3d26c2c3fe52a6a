/* A large judge with tight limits. It sends 1 MiB, measures, and expects the same text back. */
#include "juez.h"

#include <string.h>

int main(int argc, char **argv)
{
    struct encargo job = leer_encargo(argc, argv);
    memset(reservar(32 * MIB), 1, 32 * MIB);
    struct datos text = {0};
    while (text.n < MIB)
        anadir(&text, "%0100d\n", al_azar(0, 999999));

    for (int i = 1; i <= 2; i++) {
        struct ejecucion e = {.orden = ORDEN(job.programa), .max_segundos = 1, .max_mib = 128};
        arrancar(&e);
        enviar(&e, &text);
        esperar_lineas(&e, text.lineas);
        struct muestra m = medir(&e);
        terminar(&e);
        fase("%d", i);
        imprimir_veredicto(&e, &text);
        linea(NULL, en_kib("peak", e.pico), en_kib("rss", m.rss), en_kib("pss", m.pss),
              en_kib("files", e.archivos), cuenta("processes", m.procesos));
    }
    return fin();
}
