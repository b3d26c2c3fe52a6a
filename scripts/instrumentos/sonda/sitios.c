/* Un sitio es una pila de llamadas que pide memoria. Sus cuentas van en el tablón. */
#include "sonda.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_SITIOS = 4096, HUECOS = 2 * MAX_SITIOS, MAX_OBJETOS = 1024, RECUERDOS = 256 };

const char *asignador;

static struct {
    EN_SUS_PAGINAS int n_sitios;
    int n_objetos;
    struct tablon_sitio *sitios[HUECOS]; /* una tabla hash */
    struct objeto {
        uint64_t resumen; /* de su nombre */
        uint32_t texto;
    } objetos[MAX_OBJETOS];
    uintptr_t alturas[RECUERDOS]; /* dónde estaba cada pila, que es una variable local */
    struct recuerdo {
        struct tablon_sitio *sitio;
        struct pila pila;
    } recuerdos[RECUERDOS];
} propio;

void sitios_vaciar(void)
{
    vaciar(&propio, sizeof propio);
}

static uint64_t mezclar(uint64_t resumen, uint64_t dato)
{
    resumen = (resumen ^ dato) * 0x9e3779b97f4a7c15U;
    return resumen ^ resumen >> 32;
}

/* Dónde está su ruta en el tablón. Se apunta ya: luego la biblioteca puede estar descargada. */
static uint32_t texto_de(const char *nombre)
{
    static char ruta[PATH_MAX];
    uint64_t resumen = 0;
    for (const char *c = nombre; *c; c++)
        resumen = resumen * 131 + (unsigned char)*c;
    for (int i = 0; i < propio.n_objetos; i++)
        if (propio.objetos[i].resumen == resumen)
            return propio.objetos[i].texto;
    if (propio.n_objetos == MAX_OBJETOS)
        return 0;
    struct objeto *nuevo = &propio.objetos[propio.n_objetos++];
    nuevo->resumen = resumen;
    if (!realpath(*nombre ? nombre : "/proc/self/exe", ruta))
        return 0;
    size_t bytes = strlen(ruta) + 1;
    uint64_t texto = atomic_fetch_add(&tablon->n_texto, bytes);
    if (texto + bytes <= TABLON_TEXTO) {
        nuevo->texto = (uint32_t)texto;
        memcpy(tablon->texto + nuevo->texto, ruta, bytes);
    }
    return nuevo->texto;
}

/* El sitio con esos marcos. Solo lo crea si no están ya ocupados esos octavos del espacio. */
static struct tablon_sitio *buscar(int clase, const struct tablon_marco *marcos, int n, int octavos)
{
    uint64_t resumen = (uint64_t)clase;
    for (int i = 0; i < n; i++)
        resumen = mezclar(resumen, marcos[i].direccion);
    size_t bytes = (size_t)n * sizeof *marcos, hueco = resumen % HUECOS;
    for (; propio.sitios[hueco]; hueco = (hueco + 1) % HUECOS) {
        struct tablon_sitio *s = propio.sitios[hueco];
        if (s->clase == clase && s->n_marcos == n && memcmp(s->marcos, marcos, bytes) == 0)
            return s;
    }
    if (propio.n_sitios >= MAX_SITIOS / 8 * octavos ||
        tablon->n_sitios >= TABLON_SITIOS / 8 * (uint64_t)octavos)
        return NULL;
    uint64_t nuevo = tablon->n_sitios++;
    if (nuevo >= TABLON_SITIOS)
        return NULL;
    struct tablon_sitio *s = &tablon->sitios[nuevo];
    s->clase = (uint16_t)clase;
    s->n_marcos = (uint16_t)n;
    memcpy(s->marcos, marcos, bytes);
    s->proceso = (uint32_t)(proceso - tablon->procesos) + 1;
    propio.n_sitios++;
    propio.sitios[hueco] = s;
    return s;
}

/* Un programa recursivo tiene pilas sin fin: según se llena la tabla, se apuntan más cortas. */
static struct tablon_sitio *buscar_o_acortar(int clase, const struct tablon_marco *marcos, int n)
{
    static const int MARCOS[] = {TABLON_MARCOS, 8, 3, 0}, OCTAVOS[] = {4, 6, 7, 8};
    for (size_t i = 0; i < sizeof MARCOS / sizeof *MARCOS; i++) {
        struct tablon_sitio *sitio = buscar(clase, marcos, MIN(n, MARCOS[i]), OCTAVOS[i]);
        if (sitio)
            return sitio;
    }
    proceso->incompleto = true;
    return NULL;
}

static size_t recuerdo_de(uintptr_t llamador, uintptr_t altura)
{
    return mezclar(llamador, altura << 16) % RECUERDOS;
}

struct tablon_sitio *sitio_de(int clase, const struct pila *pila)
{
    if (clase == TABLON_MMAP && pila->n && pila->marcos[0].objeto == asignador)
        return NULL; /* lo que mapea jemalloc, por ejemplo, ya se cuenta en sus bloques */
    struct tablon_marco marcos[TABLON_MARCOS];
    for (int i = 0; i < pila->n; i++) {
        const struct marco *m = &pila->marcos[i];
        if (i > 0 && m->objeto == m[-1].objeto)
            marcos[i].objeto = marcos[i - 1].objeto;
        else
            marcos[i].objeto = m->objeto ? texto_de(m->objeto) : 0;
        marcos[i].direccion = (uint32_t)(m->retorno - 1 - m->base);
    }
    struct tablon_sitio *sitio = buscar_o_acortar(clase, marcos, pila->n);
    if (sitio && pila->n) {
        size_t i = recuerdo_de(pila->marcos[0].retorno, (uintptr_t)pila);
        propio.alturas[i] = (uintptr_t)pila;
        propio.recuerdos[i] = (struct recuerdo){sitio, *pila};
    }
    return sitio;
}

/* Desenrollar es lo caro. Si cada retorno sigue en su casilla, la pila es la de la otra vez. */
struct tablon_sitio *sitio_recordado(int clase, uintptr_t llamador, uintptr_t altura)
{
    size_t i = recuerdo_de(llamador, altura);
    const struct recuerdo *r = &propio.recuerdos[i];
    const struct marco *marcos = r->pila.marcos;
    if (propio.alturas[i] != altura || marcos[0].retorno != llamador || r->sitio->clase != clase)
        return NULL;
    for (int j = 0; j < r->pila.n; j++)
        if (!marcos[j].casilla || *marcos[j].casilla != marcos[j].retorno)
            return NULL;
    return r->sitio;
}

void sitios_olvidar_pilas(void)
{
    memset(propio.alturas, 0, sizeof propio.alturas);
}

void sitio_contar(struct muestra muestra, int signo)
{
    if (!muestra.peso)
        return;
    struct tablon_sitio *s = muestra.sitio;
    struct tablon_total *total = &proceso->total[s->clase];
    if (s->picos != total->picos) {
        s->en_el_pico = s->vivos;
        s->picos = total->picos;
    }
    int64_t bytes = (int64_t)(muestra.fin - muestra.inicio);
    s->vivos += signo * muestra.peso;
    s->bloques += signo * ((muestra.peso + bytes / 2) / bytes);
    total->vivos += signo * muestra.peso;
}

void sitios_ver_pico(int clase)
{
    struct tablon_total *total = &proceso->total[clase];
    if (total->vivos > total->pico) {
        total->pico = total->vivos;
        total->picos++;
    }
}
