/* De las fotos de la sonda a una serie por cada sitio que pide memoria. */
#include "caso.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Tras un exec, el mismo PID es otro programa, y sus cuentas empiezan de nuevo. */
static void abrir(struct caso *caso, struct cuentas *cuentas, size_t proceso)
{
    if (cuentas->abiertas && cuentas->proceso == proceso)
        return;
    for (size_t i = 0; i < cuentas->n; i++)
        caso->cuenta_de_sitio[cuentas->de[i].sitio] = 0;
    free(cuentas->de);
    *cuentas = (struct cuentas){.abiertas = true, .proceso = proceso};
}

static struct cuenta *cuenta_de(struct caso *caso, struct cuentas *cuentas, size_t sitio,
                                bool crear)
{
    size_t *indice = &caso->cuenta_de_sitio[sitio];
    if (*indice && *indice <= cuentas->n && cuentas->de[*indice - 1].sitio == sitio)
        return &cuentas->de[*indice - 1];
    if (!crear)
        return NULL;
    cuentas->de = vector_crecer(cuentas->de, cuentas->n, sizeof *cuentas->de);
    cuentas->de[cuentas->n++] =
        (struct cuenta){.sitio = sitio, .vivos = serie_nula(cuentas->total)};
    *indice = cuentas->n;
    return &cuentas->de[*indice - 1];
}

static void anotar_sitios(struct caso *caso, struct quien_foto foto,
                          struct expediente *const *de_proceso, cifra us)
{
    while (caso->n_sitios < foto.n_sitios) {
        caso->cuenta_de_sitio =
            vector_crecer(caso->cuenta_de_sitio, caso->n_sitios, sizeof(size_t));
        caso->cuenta_de_sitio[caso->n_sitios++] = 0;
    }
    for (size_t i = 0; i < foto.n_sitios; i++) {
        const struct quien_sitio *sitio = &foto.sitios[i];
        struct expediente *e = de_proceso[sitio->proceso];
        if (e && sitio->clase == QUIEN_MALLOC)
            e->cuentas.bloques += sitio->bloques;
        struct cuenta *cuenta =
            e && e->anota ? cuenta_de(caso, &e->cuentas, i, sitio->vivos > 0) : NULL;
        if (!cuenta)
            continue;
        serie_anotar(&cuenta->vivos, us, sitio->vivos / KIB);
        cuenta->bloques = MAX(cuenta->bloques, sitio->bloques);
    }
}

cifra cuentas_anotar(struct caso *caso, cifra us)
{
    struct quien_foto foto = quien_leer();
    struct expediente **de_proceso = calloc(foto.n_procesos + 1, sizeof(struct expediente *));
    if (!de_proceso)
        fallar_llamada("calloc");
    cifra vivos = 0;
    for (size_t i = 0; i < foto.n_procesos; i++) {
        const struct quien_proceso *proceso = &foto.procesos[i];
        struct expediente *e = proceso->terminado ? NULL : caso_expediente(caso, proceso->pid);
        if (!e || e->hasta_us != us)
            continue;
        de_proceso[i] = e;
        abrir(caso, &e->cuentas, i);
        e->cuentas.bloques = 0;
        e->cuentas.pico = proceso->pico[QUIEN_MALLOC] / KIB;
        for (int clase = 0; clase < QUIEN_CLASES; clase++) {
            e->cuentas.vivos[clase] = proceso->vivos[clase] / KIB;
            vivos += e->cuentas.vivos[clase];
        }
    }
    anotar_sitios(caso, foto, de_proceso, us); /* antes que los totales, que son su modelo */
    for (size_t i = 0; i < foto.n_procesos; i++) {
        struct expediente *e = de_proceso[i];
        for (int clase = 0; e && e->anota && clase < QUIEN_CLASES; clase++)
            serie_anotar(&e->cuentas.total[clase], us, e->cuentas.vivos[clase]);
    }
    free((void *)de_proceso);
    return vivos;
}
