#include "autores.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static cifra pico_de(const struct quien_proceso *proceso)
{
    return proceso->pico[QUIEN_MALLOC] + proceso->pico[QUIEN_MMAP];
}

static const struct cuentas *cuentas_de(const struct caso *caso, struct quien_foto foto,
                                        size_t proceso)
{
    const struct expediente *e = caso_expediente(caso, foto.procesos[proceso].pid);
    return e && e->cuentas.abiertas && e->cuentas.proceso == proceso ? &e->cuentas : NULL;
}

/* Un autor por sitio, aún sin nombre. */
static struct autor autor_de(const struct caso *caso, struct quien_foto foto, size_t i)
{
    const struct quien_sitio *sitio = &foto.sitios[i];
    struct autor autor = {.proceso = sitio->proceso,
                          .pid = foto.procesos[sitio->proceso].pid,
                          .clase = sitio->clase,
                          .bloques = sitio->bloques,
                          .en_el_pico = sitio->en_el_pico / KIB,
                          .al_final = sitio->vivos / KIB,
                          .bloques_al_final = sitio->bloques};
    const struct cuentas *cuentas = cuentas_de(caso, foto, sitio->proceso);
    const struct cuenta *cuenta = cuentas ? cuentas_buscar(caso, cuentas, i) : NULL;
    if (cuenta) {
        autor.vivos = cuenta->vivos;
        autor.bloques = MAX(autor.bloques, cuenta->bloques);
    } else if (cuentas) {
        autor.vivos = serie_nula(cuentas->total);
    }
    autor.mayor_parte = MAX(MAX(autor.en_el_pico, autor.al_final), autor.vivos.ultimo);
    return autor;
}

static int por_linea(const void *uno, const void *otro)
{
    const struct autor *a = uno, *b = otro;
    if (a->proceso != b->proceso)
        return a->proceso < b->proceso ? -1 : 1;
    if (a->clase != b->clase)
        return a->clase < b->clase ? -1 : 1;
    int orden = strcmp(a->nombre.funcion, b->nombre.funcion);
    return orden ? orden : strcmp(a->nombre.lugar, b->nombre.lugar);
}

static int por_pico(const void *uno, const void *otro)
{
    const struct autor *a = uno, *b = otro;
    return (a->en_el_pico < b->en_el_pico) - (a->en_el_pico > b->en_el_pico);
}

static void absorber(struct autor *total, const struct autor *parte)
{
    serie_sumar(&total->vivos, &parte->vivos);
    total->bloques += parte->bloques;
    total->en_el_pico += parte->en_el_pico;
    total->al_final += parte->al_final;
    total->bloques_al_final += parte->bloques_al_final;
    if (parte->mayor_parte > total->mayor_parte) {
        total->mayor_parte = parte->mayor_parte;
        total->nombre = parte->nombre;
    }
}

static void nombrar_y_agrupar(struct autores *autores, const size_t *sitios)
{
    struct quien_dueno *nombres = calloc(autores->n, sizeof *nombres);
    if (!nombres)
        fallar_llamada("calloc");
    quien_nombrar(sitios, autores->n, nombres);
    for (size_t i = 0; i < autores->n; i++)
        autores->de[i].nombre = nombres[i];
    free(nombres);

    qsort(autores->de, autores->n, sizeof *autores->de, por_linea);
    size_t n = 1;
    for (size_t i = 1; i < autores->n; i++) {
        if (por_linea(&autores->de[n - 1], &autores->de[i]) == 0)
            absorber(&autores->de[n - 1], &autores->de[i]);
        else
            autores->de[n++] = autores->de[i];
    }
    autores->n = n;
    qsort(autores->de, n, sizeof *autores->de, por_pico);
}

struct autores autores_buscar(const struct caso *caso)
{
    struct autores autores = {0};
    if (!caso->con_quien || caso->sin_quien)
        return autores;
    struct quien_foto foto = quien_leer();
    for (size_t i = 0; i < foto.n_procesos; i++) {
        if (pico_de(&foto.procesos[i]) >= pico_de(&autores.mayor)) {
            autores.mayor = foto.procesos[i];
            autores.del_mayor = i;
        }
    }
    size_t *sitios = NULL;
    for (size_t i = 0; i < foto.n_sitios; i++) {
        size_t proceso = foto.sitios[i].proceso;
        if (proceso != autores.del_mayor && !cuentas_de(caso, foto, proceso))
            continue;
        struct autor autor = autor_de(caso, foto, i);
        if (!autor.mayor_parte && !autor.bloques)
            continue;
        sitios = vector_crecer(sitios, autores.n, sizeof *sitios);
        autores.de = vector_crecer(autores.de, autores.n, sizeof autor);
        sitios[autores.n] = i;
        autores.de[autores.n++] = autor;
    }
    if (autores.n)
        nombrar_y_agrupar(&autores, sitios);
    free(sitios);
    return autores;
}

const char *autores_por_que_no(const struct caso *caso, const struct autores *autores)
{
    if (caso->sin_quien)
        return caso->sin_quien;
    const struct expediente *e = caso_expediente(caso, caso->resumen.mayores[0].pid);
    if (e && e->sin_sonda)
        return e->sin_sonda;
    return autores->mayor.pid ? NULL : "ningún proceso llegó a cargar la sonda";
}

void linea_sin_cifra(const char *clave, const char *causa)
{
    linea(NULL, nota(quien("%s=NA", clave)), texto("causa", causa));
}

void autores_imprimir_duenos(const struct autores *autores, bool con_mmap)
{
    enum { A_LA_VISTA = 5 };
    cifra pico = con_mmap ? pico_de(&autores->mayor) : autores->mayor.pico[QUIEN_MALLOC];
    int n = 0;
    for (const struct autor *a = autores->de; a < autores->de + autores->n && n < A_LA_VISTA; a++) {
        bool de_mmap = a->clase == QUIEN_MMAP;
        if (a->proceso != autores->del_mayor || a->en_el_pico <= pico / KIB / 50 ||
            (de_mmap && !con_mmap))
            continue;
        linea(quien("dueño %d", ++n), en_kib("tiene", a->en_el_pico),
              texto("función", *a->nombre.funcion ? a->nombre.funcion : "???"),
              solo_si(*a->nombre.lugar, texto("lugar", a->nombre.lugar)),
              en_kib("al_final", a->al_final), solo_si(de_mmap, nota("con mmap")));
    }
}

void autores_imprimir(const struct caso *caso, const struct autores *autores)
{
    const char *causa = autores_por_que_no(caso, autores);
    const struct quien_proceso *mayor = &autores->mayor;
    fase("quién");
    if (causa) {
        linea_sin_cifra("malloc", causa);
        return;
    }
    linea(NULL, cuenta("PID", mayor->pid), en_kib("malloc", mayor->pico[QUIEN_MALLOC] / KIB),
          en_kib("mmap", mayor->pico[QUIEN_MMAP] / KIB),
          solo_si(mayor->incompleto, cuenta("parcial", 1)),
          nota("lo más que tuvo pedido, lo tocara o no (estimado por muestreo)"));
    autores_imprimir_duenos(autores, true);
}
