/*
 * Quién crece es un camino de llamadas: de tres que comparten un constructor, quizá solo uno. Si
 * no crece ninguno por separado, aún puede crecer la línea en la que acaban todos.
 */
#include "base/capturar.h"
#include "base/tendencia.h"
#include "massif.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Lo que tenía un dueño en un árbol. Los árboles se numeran seguidos, desde 0. */
struct punto {
    const struct dueno *dueno;
    size_t arbol;
};

struct curva {
    const struct registro *proceso;
    size_t arboles, de_trabajo; /* los demás son de la liberación final */
};

static int por_dueno(const void *a, const void *b)
{
    return duenos_comparar(((const struct punto *)a)->dueno, ((const struct punto *)b)->dueno);
}

/* Un programa del sistema pide decenas de KiB solo para arrancar, y el usuario no puede cambiarlo.
 */
cifra crecimiento_minimo(const struct dueno *dueno)
{
    return *dueno->camino ? 16LL * KIB : MIB;
}

/* Suma esos puntos en una serie, que empieza donde Massif los ve por primera vez. */
static struct crecimiento examinar(const struct punto *puntos, size_t n, struct curva curva)
{
    long long *serie = calloc(curva.arboles, sizeof *serie);
    if (!serie)
        fallar_llamada("calloc");
    const struct dueno *mayor = puntos->dueno;
    struct crecimiento visto = {.proceso = curva.proceso};
    size_t primero = curva.de_trabajo;
    for (const struct punto *p = puntos; p < puntos + n; p++) {
        serie[p->arbol] += p->dueno->bytes;
        visto.hasta = MAX(visto.hasta, serie[p->arbol]);
        primero = MIN(primero, p->arbol);
        mayor = p->dueno->bytes > mayor->bytes ? p->dueno : mayor;
    }
    struct tendencia t =
        tendencia_de(serie + primero, curva.de_trabajo - primero, crecimiento_minimo(mayor));
    visto.al_final = serie[curva.arboles - 1];
    free(serie);
    if (t.marcha < SUBIO)
        return visto;
    visto.subida = t.subida;
    visto.sin_parar = t.marcha == SIGUE;
    visto.dueno = (struct dueno){componer("%s", mayor->funcion), componer("%s", mayor->lugar),
                                 componer("%s", mayor->camino), .proposito = mayor->proposito};
    return visto;
}

/* Una tabla que tardó en cargarse sube mucho, pero para: lo que no para va antes. */
static bool es_peor(const struct crecimiento *uno, const struct crecimiento *otro)
{
    return uno->sin_parar != otro->sin_parar ? uno->sin_parar : uno->subida > otro->subida;
}

void crecimiento_anotar(struct crecimiento lista[CRECIMIENTOS], struct crecimiento nuevo)
{
    if (!nuevo.subida || strcmp(nuevo.dueno.funcion, MARCO_BAJO_UMBRAL) == 0 ||
        strcmp(nuevo.dueno.funcion, MARCO_CARGADOR) == 0)
        return;
    /* Un hijo de fork repite la curva de su padre: de cada dueño queda el peor proceso. */
    size_t sitio = CRECIMIENTOS - 1;
    for (size_t i = 0; i < CRECIMIENTOS && lista[i].subida; i++)
        if (duenos_comparar(&lista[i].dueno, &nuevo.dueno) == 0)
            sitio = i;
    if (!es_peor(&nuevo, &lista[sitio]))
        return;
    for (; sitio > 0 && es_peor(&nuevo, &lista[sitio - 1]); sitio--)
        lista[sitio] = lista[sitio - 1];
    lista[sitio] = nuevo;
}

static void examinar_linea(const struct punto *puntos, size_t n, struct curva curva,
                           struct crecimiento lista[CRECIMIENTOS])
{
    bool alguno = false;
    for (size_t desde = 0, hasta = 0; desde < n; desde = hasta) {
        while (hasta < n && por_dueno(&puntos[desde], &puntos[hasta]) == 0)
            hasta++;
        struct crecimiento visto = examinar(puntos + desde, hasta - desde, curva);
        crecimiento_anotar(lista, visto);
        alguno |= visto.subida > 0;
    }
    if (!alguno)
        crecimiento_anotar(lista, examinar(puntos, n, curva));
}

static int por_valor(const void *a, const void *b)
{
    cifra uno = *(const cifra *)a, otro = *(const cifra *)b;
    return (uno > otro) - (uno < otro);
}

/* Massif espacia sus instantáneas, pero hasta la mitad pueden ser picos, uno pegado a otro. */
static cifra intervalo_normal(const struct perfil *perfil)
{
    cifra *intervalos = calloc(perfil->n, sizeof *intervalos);
    if (!intervalos)
        fallar_llamada("calloc");
    for (size_t i = 1; i < perfil->n; i++)
        intervalos[i] = perfil->curva[i].tiempo - perfil->curva[i - 1].tiempo;
    qsort(intervalos, perfil->n, sizeof *intervalos, por_valor);
    cifra normal = intervalos[perfil->n * 2 / 3];
    free(intervalos);
    return normal;
}

void crecimiento_buscar(const struct perfil *perfil, const struct registro *proceso,
                        struct crecimiento lista[CRECIMIENTOS])
{
    struct punto *puntos = NULL;
    struct curva curva = {.proceso = proceso};
    size_t n = 0;
    const struct instantanea *anterior = perfil->curva, *ultima = &perfil->curva[perfil->n - 1];
    cifra intervalo = intervalo_normal(perfil);
    for (const struct instantanea *foto = perfil->curva; foto <= ultima; foto++) {
        bool pegada = foto != ultima && foto->tiempo - anterior->tiempo < intervalo / 2;
        if (pegada || (!foto->detallada && foto->heap > 0))
            continue;
        for (size_t i = 0; i < foto->duenos.n; i++) {
            puntos = vector_crecer(puntos, n, sizeof *puntos);
            puntos[n++] = (struct punto){&foto->duenos.de[i], curva.arboles};
        }
        curva.arboles++;
        if (foto->heap > 0 && foto->heap >= anterior->heap)
            curva.de_trabajo = curva.arboles;
        anterior = foto;
    }
    if (!puntos)
        return;
    qsort(puntos, n, sizeof *puntos, por_dueno);
    for (size_t desde = 0, hasta = 0; desde < n; desde = hasta) {
        while (hasta < n && duenos_comparar_lineas(puntos[desde].dueno, puntos[hasta].dueno) == 0)
            hasta++;
        examinar_linea(puntos + desde, hasta - desde, curva, lista);
    }
    free(puntos);
}
