/* Da nombre a las direcciones de las pilas. Cada programa o biblioteca se consulta una sola vez. */
#include "base/capturar.h"
#include "instrumentos/registro/marcos.h"
#include "instrumentos/valgrind/binario.h"
#include "instrumentos/valgrind/simbolos.h"
#include "interno.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

/* addr2line tarda unos 50 ms por cada MiB de información de depuración. */
enum { MAX_DEPURACION_DE_BIBLIOTECA = 4 * MIB, MAX_DEPURACION_DE_PROGRAMA = 64 * MIB };

/* Tiene varias llamadas si el compilador integró unas funciones en otras: van de dentro afuera. */
struct direccion {
    const char *objeto;
    unsigned long valor;
    const char *programa; /* si el objeto es uno, el nombre con el que se ejecutó */
    struct llamada *llamadas;
    size_t n;
};

static struct direccion *direcciones; /* en orden */
static size_t n_direcciones;
static const char *fallo;

static int comparar(const void *una, const void *otra)
{
    const struct direccion *a = una, *b = otra;
    int orden = a->objeto == b->objeto ? 0 : strcmp(a->objeto, b->objeto);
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
        for (int i = 0; i < pila->sitio.n_marcos; i++) {
            direcciones = vector_crecer(direcciones, n_direcciones, sizeof *direcciones);
            direcciones[n_direcciones++] = direccion_de(pila, i);
        }
    if (!n_direcciones)
        return;
    qsort(direcciones, n_direcciones, sizeof *direcciones, comparar);
    size_t distintas = 1;
    for (size_t i = 1; i < n_direcciones; i++)
        if (comparar(&direcciones[i], &direcciones[distintas - 1]) != 0)
            direcciones[distintas++] = direcciones[i];
    n_direcciones = distintas;
}

static void agregar(struct direccion *d, const char *funcion, const char *archivo, long linea)
{
    d->llamadas = vector_crecer(d->llamadas, d->n, sizeof *d->llamadas);
    d->llamadas[d->n++] = (struct llamada){.funcion = funcion, .archivo = archivo, .linea = linea};
}

static void recibir(struct simbolo simbolo, void *primera)
{
    if (simbolo.archivo)
        agregar((struct direccion *)primera + simbolo.direccion, texto_unico(simbolo.firma),
                texto_unico(simbolo.archivo), simbolo.linea);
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
static void nombrar(struct direccion *d, size_t n)
{
    unsigned long *valores = calloc(n, sizeof *valores);
    char **funciones = calloc(n, sizeof *funciones);
    if (!valores || !funciones)
        fallar_llamada("calloc");
    for (size_t i = 0; i < n; i++)
        valores[i] = d[i].valor;
    if (*d->objeto) {
        const char *causa =
            merece_lineas(d) ? simbolos_buscar(d->objeto, false, valores, n, recibir, d) : NULL;
        fallo = fallo ? fallo : causa;
        binario_nombrar(d->objeto, valores, n, funciones);
    }
    for (size_t i = 0; i < n; i++) {
        if (d[i].n == 0)
            agregar(&d[i], texto_unico(funciones[i] ? funciones[i] : ""), NULL, 0);
        free(funciones[i]);
    }
    free(valores);
    free(funciones);
}

/* De «_ZN2ns4Cola5meterEi», o de su firma entera, a «ns::Cola::meter». */
static void hacer_legibles(void)
{
    const char ***nombres = NULL;
    size_t n = 0;
    for (struct direccion *d = direcciones; d < direcciones + n_direcciones; d++)
        for (size_t i = 0; i < d->n; i++) {
            nombres = vector_crecer(nombres, n, sizeof *nombres);
            nombres[n++] = &d->llamadas[i].funcion;
        }
    const char *causa = simbolos_descifrar(nombres, n);
    fallo = fallo ? fallo : causa;
    for (size_t i = 0; i < n; i++) {
        char breve[MARCO_MAX_NOMBRE];
        marco_abreviar(*nombres[i], breve);
        *nombres[i] = texto_unico(breve);
    }
    free(nombres);
}

const char *nombres_buscar(const struct pila *pilas, size_t n)
{
    reunir_direcciones(pilas, n);
    for (size_t desde = 0, hasta = 0; desde < n_direcciones; desde = hasta) {
        while (hasta < n_direcciones && direcciones[hasta].objeto == direcciones[desde].objeto)
            hasta++;
        nombrar(direcciones + desde, hasta - desde);
    }
    hacer_legibles();
    return fallo;
}

const char *nombres_apuntar(const struct pila *pila)
{
    static char numeros[2048];
    size_t n = 0;
    for (int i = 0; i < pila->sitio.n_marcos; i++) {
        struct direccion clave = direccion_de(pila, i);
        const struct direccion *d =
            bsearch(&clave, direcciones, n_direcciones, sizeof clave, comparar);
        for (size_t j = 0; j < d->n && n < sizeof numeros - 32; j++) {
            struct llamada llamada = d->llamadas[j];
            llamada.objeto = *d->objeto ? d->objeto : NULL;
            llamada.alias = clave.programa && *clave.programa ? clave.programa : NULL;
            llamada.direccion = d->valor;
            n += (size_t)sprintf(numeros + n, " %zu", marcos_apuntar(&llamada));
        }
    }
    return n ? numeros + 1 : "";
}
