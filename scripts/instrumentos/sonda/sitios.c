#include "sonda.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* De cada proceso. Los índices son el doble de grandes, para que siempre haya huecos. */
enum { MAX_SITIOS = 4096, MAX_OBJETOS = 1024, RECUERDOS = 256 };

static struct tablon *tablon;
static struct tablon_proceso *proceso;

static struct {
    int n_sitios, n_objetos;
    uint32_t sitios[2 * MAX_SITIOS]; /* su índice en el tablón, más 1 */
    struct {
        uint64_t resumen; /* de su nombre */
        uint32_t texto;
    } objetos[2 * MAX_OBJETOS];
    struct recuerdo {
        const void *altura; /* dónde estaba su «struct pila», que es una variable local */
        uint32_t sitio;
        int n;
        uintptr_t retorno[TABLON_MARCOS];
        const uintptr_t *casilla[TABLON_MARCOS];
    } recuerdos[RECUERDOS];
} * propio;

static uint64_t mezclar(uint64_t resumen, uint64_t dato)
{
    resumen = (resumen ^ dato) * 0x9e3779b97f4a7c15U;
    return resumen ^ resumen >> 32;
}

/* Un hijo empieza de cero: los bloques que hereda siguen siendo cosa de su padre. */
bool sitios_empezar(struct tablon *compartido, bool malloc_propio)
{
    const struct tablon_proceso *padre = proceso;
    tablon = compartido;
    propio = sonda_memoria(propio, sizeof *propio);
    uint64_t i = tablon->n_procesos++;
    if (!propio || i >= TABLON_PROCESOS)
        return false;
    proceso = &tablon->procesos[i];
    for (int c = 0; padre && c < TABLON_CLASES; c++)
        proceso->total[c].heredados = padre->total[c].heredados + padre->total[c].vivos;
    proceso->malloc_propio = malloc_propio;
    proceso->pid = getpid();
    return true;
}

void sitios_no_cupo(void)
{
    proceso->incompleto = true;
}

/* La ruta se apunta ya: cuando haga falta, la biblioteca puede estar descargada. */
static uint32_t publicar_ruta(const char *nombre)
{
    static char ruta[PATH_MAX];
    if (!realpath(*nombre ? nombre : "/proc/self/exe", ruta))
        return 0;
    size_t bytes = strlen(ruta) + 1;
    uint64_t texto = (tablon->n_texto += bytes) - bytes;
    if (texto + bytes > TABLON_TEXTO)
        return 0;
    memcpy(tablon->texto + texto, ruta, bytes);
    return (uint32_t)texto;
}

static uint32_t texto_de(const char *nombre)
{
    if (!nombre)
        return 0;
    uint64_t resumen = 1;
    for (const char *c = nombre; *c; c++)
        resumen = resumen * 131 + (unsigned char)*c;
    size_t i = mezclar(0, resumen) % (2 * MAX_OBJETOS);
    while (propio->objetos[i].resumen && propio->objetos[i].resumen != resumen)
        i = (i + 1) % (2 * MAX_OBJETOS);
    if (!propio->objetos[i].resumen && propio->n_objetos < MAX_OBJETOS) {
        propio->n_objetos++;
        propio->objetos[i].resumen = resumen;
        propio->objetos[i].texto = publicar_ruta(nombre);
    }
    return propio->objetos[i].texto;
}

/* El sitio con esos marcos. Solo lo crea si así no se pasa de esos octavos del espacio. */
static uint32_t buscar(int clase, const struct tablon_marco *marcos, int n, int octavos)
{
    uint64_t resumen = (uint64_t)clase;
    for (int i = 0; i < n; i++)
        resumen = mezclar(resumen, (uint64_t)marcos[i].objeto << 32 | marcos[i].direccion);
    size_t bytes = (size_t)n * sizeof *marcos, i = resumen % (2 * MAX_SITIOS);
    for (; propio->sitios[i]; i = (i + 1) % (2 * MAX_SITIOS)) {
        const struct tablon_sitio *s = &tablon->sitios[propio->sitios[i] - 1];
        if (s->clase == clase && s->n_marcos == n && memcmp(s->marcos, marcos, bytes) == 0)
            return propio->sitios[i] - 1;
    }
    if (propio->n_sitios >= MAX_SITIOS / 8 * octavos ||
        tablon->n_sitios >= TABLON_SITIOS / 8 * (uint64_t)octavos)
        return SIN_SITIO;
    uint64_t nuevo = tablon->n_sitios++;
    if (nuevo >= TABLON_SITIOS)
        return SIN_SITIO;
    struct tablon_sitio *s = &tablon->sitios[nuevo];
    s->clase = (uint16_t)clase;
    s->n_marcos = (uint16_t)n;
    memcpy(s->marcos, marcos, bytes);
    s->proceso = (uint32_t)(proceso - tablon->procesos) + 1;
    propio->n_sitios++;
    propio->sitios[i] = (uint32_t)nuevo + 1;
    return (uint32_t)nuevo;
}

static struct recuerdo *recuerdo_de(uintptr_t llamador, const void *altura)
{
    return &propio->recuerdos[mezclar(llamador, (uintptr_t)altura << 16) % RECUERDOS];
}

/* Un programa recursivo tiene pilas sin fin: según se llena la tabla, se apuntan más cortas. */
uint32_t sitio_de(int clase, const struct pila *pila)
{
    static const struct {
        int marcos, octavos;
    } INTENTOS[] = {{TABLON_MARCOS, 4}, {8, 6}, {3, 7}, {0, 8}};
    struct tablon_marco marcos[TABLON_MARCOS];
    for (int i = 0; i < pila->n; i++) {
        bool repite = i > 0 && pila->objeto[i].nombre == pila->objeto[i - 1].nombre;
        marcos[i].objeto = repite ? marcos[i - 1].objeto : texto_de(pila->objeto[i].nombre);
        marcos[i].direccion = (uint32_t)(pila->retorno[i] - 1 - pila->objeto[i].base);
    }
    uint32_t sitio = SIN_SITIO;
    for (size_t i = 0; i < sizeof INTENTOS / sizeof *INTENTOS && sitio == SIN_SITIO; i++) {
        int n = pila->n < INTENTOS[i].marcos ? pila->n : INTENTOS[i].marcos;
        sitio = buscar(clase, marcos, n, INTENTOS[i].octavos);
    }

    if (sitio != SIN_SITIO && pila->n > 0) {
        struct recuerdo *r = recuerdo_de(pila->retorno[0], pila);
        *r = (struct recuerdo){pila, sitio, pila->n, {0}, {0}};
        memcpy(r->retorno, pila->retorno, sizeof r->retorno);
        memcpy((void *)r->casilla, (const void *)pila->casilla, sizeof r->casilla);
    }
    return sitio;
}

/* Desenrollar es lo caro. Si cada retorno sigue en su casilla, la pila es la misma de la otra vez.
 */
uint32_t sitio_recordado(int clase, uintptr_t llamador, const void *altura)
{
    const struct recuerdo *r = recuerdo_de(llamador, altura);
    if (r->altura != altura || r->retorno[0] != llamador || tablon->sitios[r->sitio].clase != clase)
        return SIN_SITIO;
    for (int i = 0; i < r->n; i++)
        if (!r->casilla[i] || *r->casilla[i] != r->retorno[i])
            return SIN_SITIO;
    return r->sitio;
}

void sitios_olvidar_pilas(void)
{
    for (int i = 0; i < RECUERDOS; i++)
        if (propio->recuerdos[i].altura)
            propio->recuerdos[i].altura = NULL;
}

int64_t sitio_vivos(uint32_t sitio)
{
    return tablon->sitios[sitio].vivos;
}

void sitio_contar(struct muestra muestra, int signo)
{
    if (!muestra.peso)
        return;
    struct tablon_sitio *s = &tablon->sitios[muestra.sitio];
    struct tablon_total *total = &proceso->total[s->clase];
    if (s->picos != total->picos) {
        s->en_el_pico = s->vivos;
        s->picos = total->picos;
    }
    int64_t bytes = (int64_t)(muestra.fin - muestra.inicio);
    s->vivos += signo * muestra.peso;
    s->bloques += signo * ((muestra.peso + bytes / 2) / bytes);
    s->muestras += signo;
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
