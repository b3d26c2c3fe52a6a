/*
 * Runs a command under the probe and then prints to ./owners what its reader sees, one owner a
 * line: "process class function place caller live peak blocks", in KiB, and what it lacks. sonda.so
 * must be beside it.
 */
#include "instrumentos/lanzador/lanzador.h"
#include "instrumentos/quien/quien.h"

#include <stdio.h>
#include <stdlib.h>

static const char *or_dash(const char *text)
{
    return text && *text ? text : "-";
}

int main(int argc, char **argv)
{
    lanzador_iniciar();
    const char *why_not = argc > 1 ? quien_preparar(argv[1]) : NULL;
    struct lanzamiento l = {.orden = (const char *const *)argv + 1, .entorno = quien_entorno()};
    lanzador_arrancar(&l);
    int falls = 0; /* readings that find the first process at 0, after one that did not */
    for (cifra most = 0; !l.acabo && !l.basta; lanzador_esperar(&l, lanzador_ahora_us() + 2000)) {
        struct quien_foto now = quien_leer();
        cifra live = now.n_procesos ? now.procesos[0].vivos[QUIEN_MALLOC] : 0;
        falls += most && !live;
        most = live > most ? live : most;
    }
    int status = lanzador_terminar(&l);

    struct quien_foto seen = quien_leer();
    if (!why_not && getenv("ASK"))
        why_not = quien_por_que_no(l.pid);
    size_t *sites = calloc(seen.n_sitios + 1, sizeof *sites), n = 0;
    struct quien_dueno *owners = calloc(seen.n_sitios + 1, sizeof *owners);
    FILE *out = fopen("owners", "w");
    if (!sites || !owners || !out)
        abort();
    for (size_t i = 0; i < seen.n_sitios; i++)
        if (seen.sitios[i].vivos || seen.sitios[i].en_el_pico)
            sites[n++] = i;
    quien_nombrar(sites, n, owners);
    for (size_t i = 0; i < n; i++) {
        const struct quien_sitio *s = &seen.sitios[sites[i]];
        fprintf(out, "%zu %s %s %s %s %lld %lld %lld %s\n", s->proceso,
                s->clase == QUIEN_MMAP ? "mmap" : "malloc", or_dash(owners[i].funcion),
                or_dash(owners[i].lugar), or_dash(owners[i].desde), s->vivos / KIB,
                s->en_el_pico / KIB, s->bloques, or_dash(owners[i].falta));
    }
    for (size_t i = 0; i < seen.n_procesos; i++)
        fprintf(out, "process %zu: ended=%d incomplete=%d live=%lld inherited=%lld\n", i,
                seen.procesos[i].terminado, seen.procesos[i].incompleto,
                seen.procesos[i].vivos[QUIEN_MALLOC] / KIB,
                seen.procesos[i].heredados[QUIEN_MALLOC] / KIB);
    fprintf(out, "falls=%d\n", falls);
    if (why_not)
        fprintf(out, "no owner: %s\n", why_not);
    free(sites);
    free(owners);
    return fclose(out) == EOF ? EXIT_FAILURE : status;
}
