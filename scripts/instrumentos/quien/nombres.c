/* Da nombre a las direcciones de las pilas. Cada programa o biblioteca se consulta una sola vez. */
#include "base/sistema.h"
#include "base/texto.h"
#include "instrumentos/registro/marcos.h"
#include "instrumentos/valgrind/binario.h"
#include "instrumentos/valgrind/simbolos.h"
#include "interno.h"

#include <stdlib.h>

/* addr2line tarda unos 50 ms por cada MiB de información de depuración. */
enum { MAX_DEPURACION_DE_BIBLIOTECA = 4 * MIB, MAX_DEPURACION_DE_PROGRAMA = 64 * MIB };

/* Tiene varios marcos si el compilador integró unas funciones en otras. */
struct direccion {
    const char *objeto;
    unsigned long valor;
    const char *programa; /* si el objeto es uno, el nombre con el que se ejecutó */
    struct camino camino;
};

static struct direccion *direcciones; /* en orden */
static size_t n_direcciones;

static int comparar(const void *una, const void *otra)
{
    const struct direccion *a = una, *b = otra;
    int orden = strcmp(a->objeto, b->objeto);
    return orden ? orden : (a->valor > b->valor) - (a->valor < b->valor);
}

static struct direccion direccion_de(const struct pila *pila, int i)
{
    const struct sonda *sonda = &sondas[pila->sonda];
    const char *objeto = pila->objetos[i];
    return (struct direccion){.objeto = objeto,
                              .valor = pila->sitio.marcos[i].direccion,
                              .programa = objeto == sonda->programa ? sonda->ficha.nombre : NULL};
}

static void reunir_direcciones(const struct pila *pilas, size_t n)
{
    for (const struct pila *pila = pilas; pila < pilas + n; pila++)
        for (int i = 0; i < pila->sitio.n_marcos; i++)
            AGREGAR(direcciones, n_direcciones, direccion_de(pila, i));
    if (!n_direcciones)
        return;
    qsort(direcciones, n_direcciones, sizeof *direcciones, comparar);
    size_t distintas = 1;
    for (size_t i = 1; i < n_direcciones; i++)
        if (comparar(&direcciones[i], &direcciones[distintas - 1]) != 0)
            direcciones[distintas++] = direcciones[i];
    n_direcciones = distintas;
}

static bool merece_lineas(const struct direccion *d)
{
    if (es_del_sistema(d->objeto))
        return false;
    size_t bytes = binario_examinar(d->objeto).bytes_de_depuracion;
    return bytes &&
           bytes <= (d->programa ? MAX_DEPURACION_DE_PROGRAMA : MAX_DEPURACION_DE_BIBLIOTECA);
}

/* Todas son de un mismo objeto. Las que no tienen línea toman el nombre de su símbolo. */
static bool nombrar(struct direccion *d, size_t n)
{
    unsigned long *valores = pedir(n, sizeof *valores);
    struct camino *caminos = pedir(n, sizeof *caminos);
    const char **simbolos = pedir(n, sizeof *simbolos);
    for (size_t i = 0; i < n; i++)
        valores[i] = d[i].valor;
    bool con_lineas = !merece_lineas(d) || simbolos_buscar(d->objeto, false, valores, n, caminos);
    binario_nombrar(d->objeto, valores, n, simbolos);
    for (size_t i = 0; i < n; i++)
        if (caminos[i].n && *caminos[i].marcos->archivo) {
            d[i].camino = caminos[i];
            simbolos[i] = NULL;
        }
    bool descifrados = simbolos_descifrar(simbolos, n);
    for (size_t i = 0; i < n; i++) {
        struct marco marco =
            marco_crear(abreviar_firma(simbolos[i] ? simbolos[i] : ""), d->objeto, "", 0);
        if (!d[i].camino.n)
            AGREGAR(d[i].camino.marcos, d[i].camino.n, marco);
    }
    return con_lineas && descifrados;
}

const char *nombres_buscar(const struct pila *pilas, size_t n)
{
    const char *fallo = NULL;
    reunir_direcciones(pilas, n);
    for (size_t desde = 0, hasta = 0; desde < n_direcciones; desde = hasta) {
        while (hasta < n_direcciones && igual(direcciones[hasta].objeto, direcciones[desde].objeto))
            hasta++;
        if (!nombrar(direcciones + desde, hasta - desde) && !fallo)
            fallo = copiar(queja());
    }
    return fallo;
}

const char *nombres_apuntar(const struct pila *pila)
{
    struct camino camino = {0};
    for (int i = 0; i < pila->sitio.n_marcos; i++) {
        struct direccion clave = direccion_de(pila, i);
        const struct direccion *d =
            bsearch(&clave, direcciones, n_direcciones, sizeof clave, comparar);
        for (size_t j = 0; j < d->camino.n; j++) {
            struct marco marco = d->camino.marcos[j];
            const char *objeto = clave.programa && *clave.programa ? clave.programa : marco.lugar;
            if (!*marco.archivo && *d->objeto)
                marco.lugar = componer("%s+0x%lx", objeto, d->valor);
            AGREGAR(camino.marcos, camino.n, marco);
        }
    }
    return marcos_apuntar(camino);
}
