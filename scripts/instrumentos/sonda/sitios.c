/* Da a cada pila de llamadas su sitio en la memoria compartida. */
#include "sonda.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { HUECOS = 2 * SONDA_SITIOS, MAX_OBJETOS = 1024, RECIENTES = 256 };

static struct {
    EN_SUS_PAGINAS uintptr_t alturas[RECIENTES]; /* hasta dónde llegaba cada pila reciente */
    uint16_t sitios[HUECOS];                     /* una tabla hash de índices, más 1 */
    int n_objetos;
    struct objeto {
        uint64_t resumen; /* de su nombre */
        uint32_t texto;
    } objetos[MAX_OBJETOS];
    struct reciente {
        struct sonda_sitio *sitio;
        int n;
        struct {
            uintptr_t retorno;
            const uintptr_t *casilla;
        } marcos[MAX_MARCOS];
    } recientes[RECIENTES];
} propio;

void sitios_vaciar(void)
{
    vaciar_tabla(&propio, sizeof propio);
}

static uint64_t mezclar(uint64_t resumen, uint64_t dato)
{
    resumen = (resumen ^ dato) * 0x9e3779b97f4a7c15U;
    return resumen ^ resumen >> 32;
}

/* Se apunta ya, porque luego la biblioteca puede estar descargada. Devuelve 0 si no cabe. */
static uint32_t apuntar_ruta(const char *nombre)
{
    uint32_t texto = ficha->n_texto;
    char *fin = zona->texto + texto;
    if (texto + PATH_MAX + strlen(nombre) + 1 >= SONDA_TEXTO)
        return 0;
    if (*nombre != '/' && getcwd(fin, PATH_MAX))
        fin = stpcpy(fin + strlen(fin), "/");
    ficha->n_texto = (uint32_t)(stpcpy(fin, nombre) + 1 - zona->texto);
    return texto;
}

/* Dónde está su ruta en la memoria compartida. */
static uint32_t texto_de(const char *nombre)
{
    if (!nombre || !*nombre)
        return nombre ? SONDA_PROGRAMA : 0;
    uint64_t resumen = 0;
    for (const char *c = nombre; *c; c++)
        resumen = resumen * 131 + (unsigned char)*c;
    for (int i = 0; i < propio.n_objetos; i++)
        if (propio.objetos[i].resumen == resumen)
            return propio.objetos[i].texto;
    if (propio.n_objetos == MAX_OBJETOS)
        return 0;
    struct objeto *nuevo = &propio.objetos[propio.n_objetos++];
    *nuevo = (struct objeto){resumen, apuntar_ruta(nombre)};
    contar_paginas(nuevo, sizeof *nuevo);
    return nuevo->texto;
}

/* El sitio con esos marcos. Solo lo crea si no están ya ocupados esos octavos del espacio. */
static struct sonda_sitio *buscar(int clase, const struct sonda_marco *marcos, int n,
                                  unsigned octavos)
{
    uint64_t resumen = (uint64_t)clase;
    for (int i = 0; i < n; i++)
        resumen = mezclar(resumen, marcos[i].direccion);
    size_t bytes = (size_t)n * sizeof *marcos, hueco = resumen % HUECOS;
    for (; propio.sitios[hueco]; hueco = (hueco + 1) % HUECOS) {
        struct sonda_sitio *s = &zona->sitios[propio.sitios[hueco] - 1];
        if (s->clase == clase && s->n_marcos == n && memcmp(s->marcos, marcos, bytes) == 0)
            return s;
    }
    unsigned espacio = del_sistema ? SONDA_SITIOS / 2 : SONDA_SITIOS;
    if (ficha->n_sitios >= espacio / 8 * octavos)
        return NULL;
    struct sonda_sitio *s = &zona->sitios[ficha->n_sitios];
    s->clase = (uint16_t)clase;
    s->n_marcos = (uint16_t)n;
    memcpy(s->marcos, marcos, bytes);
    propio.sitios[hueco] = (uint16_t)++ficha->n_sitios;
    contar_paginas(&propio.sitios[hueco], 1);
    return s;
}

/* Un programa grande tiene pilas sin fin: según se llena la tabla, se apuntan más cortas. */
static struct sonda_sitio *buscar_o_acortar(int clase, const struct sonda_marco *marcos, int n)
{
    static const int MARCOS[] = {SONDA_MARCOS, 8, 3, 0};
    static const unsigned OCTAVOS[] = {4, 6, 7, 8};
    for (size_t i = 0; i < sizeof MARCOS / sizeof *MARCOS; i++) {
        struct sonda_sitio *sitio = buscar(clase, marcos, MIN(n, MARCOS[i]), OCTAVOS[i]);
        if (sitio)
            return sitio;
    }
    ficha->incompleta = true;
    return NULL;
}

static size_t hueco_reciente(uintptr_t llamador, uintptr_t altura)
{
    return mezclar(llamador, altura << 16) % RECIENTES;
}

static void guardar_reciente(struct sonda_sitio *sitio, const struct pila *pila, uintptr_t altura)
{
    size_t i = hueco_reciente(pila->marcos[0].retorno, altura);
    struct reciente *r = &propio.recientes[i];
    propio.alturas[i] = altura;
    r->sitio = sitio;
    for (r->n = 0; r->n < pila->n; r->n++) {
        r->marcos[r->n].retorno = pila->marcos[r->n].retorno;
        r->marcos[r->n].casilla = pila->marcos[r->n].casilla;
    }
    contar_paginas(&propio.alturas[i], 1);
    contar_paginas(r, offsetof(struct reciente, marcos) + (size_t)r->n * sizeof *r->marcos);
}

/* De cada función queda su llamada más interior: toda una recursión es un solo sitio. */
struct sonda_sitio *sitio_de(int clase, const struct pila *pila, uintptr_t altura)
{
    struct sonda_marco marcos[SONDA_MARCOS];
    int n = 0;
    const char *anterior = NULL;
    for (int i = 0; i < pila->n && n < SONDA_MARCOS; i++) {
        struct marco m = pila->marcos[i];
        if (m.objeto == objeto_de_la_sonda || pila_repite(pila, i, &m))
            continue;
        marcos[n].objeto = n && m.objeto == anterior ? marcos[n - 1].objeto : texto_de(m.objeto);
        marcos[n++].direccion = (uint32_t)(m.direccion - m.base);
        anterior = m.objeto;
    }
    struct sonda_sitio *sitio = buscar_o_acortar(clase, marcos, n);
    if (sitio && pila->n && pila->marcos[0].casilla)
        guardar_reciente(sitio, pila, altura);
    return sitio;
}

/* Desenrollar es lo caro. Si cada retorno sigue en su casilla, la pila es la de la otra vez. */
struct sonda_sitio *sitio_reciente(int clase, uintptr_t llamador, uintptr_t altura)
{
    size_t i = hueco_reciente(llamador, altura);
    const struct reciente *r = &propio.recientes[i];
    if (propio.alturas[i] != altura || r->marcos[0].retorno != llamador || r->sitio->clase != clase)
        return NULL;
    for (int j = 0; j < r->n; j++)
        if (!r->marcos[j].casilla || *r->marcos[j].casilla != r->marcos[j].retorno)
            return NULL;
    return r->sitio;
}

void sitios_olvidar_pilas(void)
{
    memset(propio.alturas, 0, sizeof propio.alturas);
}
