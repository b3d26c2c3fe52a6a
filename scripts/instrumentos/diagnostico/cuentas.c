/* De las fotos de la sonda a una serie por cada sitio que pide memoria. */
#include "caso.h"
#include "vector.h"

#include <stdlib.h>
#include <sys/param.h>

/* Tras un exec, el mismo PID es otro programa, y sus cuentas empiezan de nuevo. */
static void abrir(struct cuentas *cuentas, size_t proceso)
{
    if (cuentas->abiertas && cuentas->proceso == proceso)
        return;
    free(cuentas->de);
    *cuentas = (struct cuentas){.abiertas = true, .proceso = proceso};
}

struct cuenta *cuentas_buscar(const struct caso *caso, const struct cuentas *cuentas, size_t sitio)
{
    size_t i = sitio < caso->n_sitios ? caso->cuenta_de_sitio[sitio] : 0;
    return i < cuentas->n && cuentas->de[i].sitio == sitio ? &cuentas->de[i] : NULL;
}

static struct cuenta *crear_cuenta(struct caso *caso, struct cuentas *cuentas, size_t sitio)
{
    caso->cuenta_de_sitio[sitio] = cuentas->n;
    cuentas->de = vector_crecer(cuentas->de, cuentas->n, sizeof *cuentas->de);
    cuentas->de[cuentas->n] = (struct cuenta){.sitio = sitio, .vivos = serie_nula(cuentas->total)};
    return &cuentas->de[cuentas->n++];
}

static void anotar_sitios(struct caso *caso, struct quien_foto foto,
                          struct expediente *const *de_proceso)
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
        if (!e || !e->anota)
            continue;
        struct cuenta *cuenta = cuentas_buscar(caso, &e->cuentas, i);
        if (!cuenta && sitio->vivos > 0)
            cuenta = crear_cuenta(caso, &e->cuentas, i);
        if (!cuenta)
            continue;
        serie_anotar(&cuenta->vivos, e->hasta_us, sitio->vivos / KIB);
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
        if (!e || e->visto_us != us)
            continue;
        de_proceso[i] = e;
        abrir(&e->cuentas, i);
        e->cuentas.bloques = 0;
        e->cuentas.pico = proceso->pico[QUIEN_MALLOC] / KIB;
        for (int clase = 0; clase < QUIEN_CLASES; clase++) {
            e->cuentas.vivos[clase] = proceso->vivos[clase] / KIB;
            vivos += e->cuentas.vivos[clase];
        }
    }
    anotar_sitios(caso, foto, de_proceso); /* antes que los totales, que son su modelo */
    for (size_t i = 0; i < foto.n_procesos; i++) {
        struct expediente *e = de_proceso[i];
        for (int clase = 0; e && e->anota && clase < QUIEN_CLASES; clase++)
            serie_anotar(&e->cuentas.total[clase], e->hasta_us, e->cuentas.vivos[clase]);
    }
    free((void *)de_proceso);
    return vivos;
}
