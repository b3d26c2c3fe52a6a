#include "bloques.h"

#include <stdlib.h>
#include <sys/param.h>

enum { PILAS_POR_ESTADO = 50, LINEAS = 3 };

/* Si una señal termina el proceso, la libc no suelta las pilas que guardaba para reutilizarlas. */
enum { PILAS_GUARDADAS = 8 };

bool es_una_fuga(const struct grupo_de_bloques *grupo)
{
    return grupo->estado == PERDIDO || grupo->estado == SIN_JOIN;
}

/* El grupo que tiene esa clave. Si es nuevo, nace como el modelo, pero vacío. */
static struct grupo_de_bloques *grupo_de(struct bloques *todos, const char *clave,
                                         struct grupo_de_bloques modelo)
{
    size_t i = indice_anotar(&todos->claves, clave);
    modelo.bytes = modelo.bloques = modelo.colgados = 0;
    if (i >= todos->n)
        AGREGAR(todos->de, todos->n, modelo);
    return &todos->de[i];
}

static void sumar_grupo(struct grupo_de_bloques *a, struct grupo_de_bloques b, int signo)
{
    a->bytes = MAX(a->bytes + signo * b.bytes, 0);
    a->bloques = MAX(a->bloques + signo * b.bloques, 0);
    a->colgados = MAX(a->colgados + signo * b.colgados, 0);
}

/* Dos llamadas de una misma línea son dos pilas para Memcheck, y aquí se suman. */
static void agregar(struct bloques *todos, struct grupo_de_bloques grupo)
{
    const char *clave = componer("%u %zu", grupo.estado, grupo.pila->numero);
    sumar_grupo(grupo_de(todos, clave, grupo), grupo, 1);
}

/* La libc pide un bloque por hilo, que es dudoso mientras nadie recoja el hilo, viva o no. */
static void agregar_hilos(struct bloques *todos, struct grupo_de_bloques grupo, cifra *vivos)
{
    struct grupo_de_bloques de_vivos = grupo;
    de_vivos.estado = DE_HILOS_VIVOS;
    de_vivos.bloques = MIN(grupo.bloques, *vivos);
    de_vivos.bytes = grupo.bytes * de_vivos.bloques / grupo.bloques;
    *vivos -= de_vivos.bloques;
    agregar(todos, de_vivos);
    grupo.estado = SIN_JOIN;
    sumar_grupo(&grupo, de_vivos, -1);
    agregar(todos, grupo);
}

/* «240 (24 direct, 216 indirect) bytes in 1 blocks are definitely lost in loss record 2 of 3». */
static struct grupo_de_bloques leer_grupo(struct mensajes *m, const struct analizado *proceso)
{
    struct grupo_de_bloques grupo = {.pid = proceso->pid,
                                     .estado = ALCANZABLE,
                                     .bytes = numero_tras(m->linea, ""),
                                     .bloques = numero_tras(m->linea, " bytes in "),
                                     .colgados = numero_tras(m->linea, " direct, ")};
    if (!mensaje_dice(m, "still reachable"))
        grupo.estado = mensaje_dice(m, "possibly") ? DUDOSO : PERDIDO;
    grupo.pila = pila_leer(m, proceso);
    return grupo;
}

struct bloques bloques_leer(const struct analizado *proceso)
{
    struct bloques todos = {0};
    cifra hilos_vivos = proceso->hilos_vivos + (proceso->por_senal ? PILAS_GUARDADAS : 0);
    double colgados_por_byte = 0;
    bool en_resumen = false; /* el programa pudo pedir antes otras búsquedas */
    for (struct mensajes m = mensajes_abrir(archivo_de(proceso, "log")); m.linea;) {
        if (mensaje_es(&m, "HEAP SUMMARY:") || mensaje_es(&m, "ERROR SUMMARY: *"))
            en_resumen = mensaje_es(&m, "HEAP*");
        cifra indirectos = numero_tras(m.linea, "indirectly lost: ");
        if (indirectos)
            colgados_por_byte = (double)numero_tras(m.linea, " in ") / (double)indirectos;
        if (!en_resumen || !mensaje_dice(&m, " in loss record ") ||
            mensaje_dice(&m, "indirectly lost")) {
            mensajes_avanzar(&m);
            continue;
        }
        struct grupo_de_bloques g = leer_grupo(&m, proceso);
        if (g.estado == DUDOSO && g.bloques > 0 && proposito_de(g.pila->camino) == DE_UN_HILO)
            agregar_hilos(&todos, g, &hilos_vivos);
        else
            agregar(&todos, g);
    }
    /* De cada grupo, Memcheck dice cuántos bytes colgaban; cuántos bloques, solo del total. */
    for (size_t i = 0; i < todos.n; i++)
        todos.de[i].colgados = (cifra)((double)todos.de[i].colgados * colgados_por_byte + 0.5);
    return todos;
}

/*
 * Memcheck no dice qué bloques heredó un hijo, y su padre pudo liberarlos después. Pero entonces
 * los tienen también sus hermanos: de cada pila, solo es suyo lo que pase del que más tiene.
 */
struct grupo_de_bloques sin_lo_heredado(struct grupo_de_bloques grupo, long origen,
                                        struct bloques *vistos)
{
    const char *clave = componer("%ld %u %zu", origen, grupo.estado, grupo.pila->numero);
    struct grupo_de_bloques *mayor = grupo_de(vistos, clave, grupo), suyo = grupo;
    sumar_grupo(&suyo, *mayor, -1);
    if (grupo.bytes >= mayor->bytes)
        *mayor = grupo;
    return suyo;
}

static int por_bytes(const void *a, const void *b)
{
    const struct grupo_de_bloques *uno = a, *otro = b;
    if (uno->bytes != otro->bytes)
        return uno->bytes < otro->bytes ? 1 : -1;
    return (int)(uno->pid - otro->pid);
}

static void ordenar(struct bloques todos)
{
    if (todos.n)
        qsort(todos.de, todos.n, sizeof *todos.de, por_bytes);
}

void bloques_imprimir_pilas(struct bloques todos)
{
    static const char *const CLASES[] = {"perdido", "hilos", "dudoso", "alcanzable"};
    fase("pilas");
    ordenar(todos);
    int numero = 0, vistas[CUANTOS(CLASES)] = {0};
    for (const struct grupo_de_bloques *g = todos.de; g < todos.de + todos.n; g++)
        if (g->bloques && g->estado != DE_HILOS_VIVOS && vistas[g->estado]++ < PILAS_POR_ESTADO)
            linea(quien("pila %d", ++numero), cuenta("PID", g->pid),
                  texto("clase", CLASES[g->estado]), pila_marcos("marcos", g->pila),
                  en_bytes("al_final", g->bytes), cuenta("bloques", g->bloques + g->colgados));
}

/* Suma los grupos de una misma línea, que conserva la pila del mayor. */
void bloques_imprimir_lineas(struct bloques todos, bool perdidos)
{
    struct bloques lineas = {0};
    ordenar(todos);
    for (const struct grupo_de_bloques *g = todos.de; g < todos.de + todos.n; g++)
        if (g->bytes && es_una_fuga(g) == perdidos)
            sumar_grupo(grupo_de(&lineas, g->pila->sitio, *g), *g, 1);
    ordenar(lineas);
    for (size_t i = 0; i < lineas.n && i < LINEAS; i++) {
        const struct grupo_de_bloques *g = &lineas.de[i];
        linea(quien("%s %zu", perdidos ? "perdido" : "alcanzable", i + 1),
              en_bytes("bytes", g->bytes), cuenta("bloques", g->bloques), pila_funcion(g->pila),
              pila_lugar(g->pila), solo_si(g->pila->desde, texto("desde", g->pila->desde)));
    }
}
