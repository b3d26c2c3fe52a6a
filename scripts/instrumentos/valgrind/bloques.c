#include "bloques.h"
#include "base/capturar.h"
#include "vector.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { PILAS_POR_SUERTE = 50, LINEAS = 3 };

/* Si una señal termina el proceso, la libc no suelta las pilas que guardaba para reutilizarlas. */
enum { PILAS_GUARDADAS = 8 };

static void agregar(struct bloques *todos, struct grupo_de_bloques grupo)
{
    todos->de = vector_crecer(todos->de, todos->n, sizeof grupo);
    todos->de[todos->n++] = grupo;
}

/* La libc pide un bloque por hilo, que es dudoso mientras nadie recoja el hilo, viva o no. */
static void agregar_hilos(struct bloques *todos, struct grupo_de_bloques grupo, cifra *vivos)
{
    struct grupo_de_bloques de_vivos = grupo;
    de_vivos.suerte = DE_HILOS_VIVOS;
    de_vivos.bloques = MIN(grupo.bloques, *vivos);
    de_vivos.bytes = grupo.bytes * de_vivos.bloques / grupo.bloques;
    *vivos -= de_vivos.bloques;
    agregar(todos, de_vivos);
    grupo.suerte = SIN_JOIN;
    grupo.bloques -= de_vivos.bloques;
    grupo.bytes -= de_vivos.bytes;
    agregar(todos, grupo);
}

/* «240 (24 direct, 216 indirect) bytes in 1 blocks are definitely lost in loss record 2 of 3». */
static void leer_grupo(struct bloques *todos, struct mensajes *m, cifra *hilos_vivos)
{
    struct grupo_de_bloques grupo = {.proceso = m->proceso,
                                     .suerte = ALCANZABLE,
                                     .bytes = registro_numero_tras(m->linea, ""),
                                     .bloques = registro_numero_tras(m->linea, " bytes in "),
                                     .colgados = registro_numero_tras(m->linea, " direct, ")};
    if (!mensaje_dice(m, "still reachable"))
        grupo.suerte = mensaje_dice(m, "possibly") ? DUDOSO : PERDIDO;
    grupo.pila = mensajes_leer_pila(m);
    if (grupo.suerte == DUDOSO && grupo.pila.de_un_hilo && grupo.bloques > 0)
        agregar_hilos(todos, grupo, hilos_vivos);
    else
        agregar(todos, grupo);
}

void bloques_leer(struct bloques *todos, const struct analisis *analisis,
                  const struct registro *proceso)
{
    cifra hilos_vivos = proceso->hilos_vivos + (proceso->por_senal ? PILAS_GUARDADAS : 0);
    size_t primero = todos->n;
    double colgados_por_byte = 0;
    struct mensajes m;
    mensajes_abrir(&m, analisis, proceso);
    while (m.linea && strcmp(m.linea, "HEAP SUMMARY:") != 0) /* pudo pedir antes otras búsquedas */
        mensajes_avanzar(&m);
    while (m.linea && !mensaje_dice(&m, "ERROR SUMMARY: ")) {
        cifra indirectos = registro_numero_tras(m.linea, "indirectly lost: ");
        if (indirectos)
            colgados_por_byte = (double)registro_numero_tras(m.linea, " in ") / (double)indirectos;
        if (mensaje_dice(&m, " in loss record ") && !mensaje_dice(&m, "indirectly lost"))
            leer_grupo(todos, &m, &hilos_vivos);
        else
            mensajes_avanzar(&m);
    }
    flujo_cerrar(&m.archivo);
    /* De cada grupo, Memcheck dice cuántos bytes colgaban; cuántos bloques, solo del total. */
    for (size_t i = primero; i < todos->n; i++)
        todos->de[i].colgados = (cifra)((double)todos->de[i].colgados * colgados_por_byte + 0.5);
}

static int comparar_pilas(const struct grupo_de_bloques *uno, const struct grupo_de_bloques *otro)
{
    if (uno->suerte != otro->suerte)
        return (int)uno->suerte - (int)otro->suerte;
    return memcmp((const void *)uno->pila.marcos, (const void *)otro->pila.marcos,
                  sizeof uno->pila.marcos);
}

static int por_pila_y_proceso(const void *a, const void *b)
{
    const struct grupo_de_bloques *uno = a, *otro = b;
    int orden = comparar_pilas(uno, otro);
    return orden ? orden : (int)(uno->proceso->pid - otro->proceso->pid);
}

static void sumar_grupo(struct grupo_de_bloques *a, const struct grupo_de_bloques *b, int signo)
{
    a->bytes = MAX(a->bytes + signo * b->bytes, 0);
    a->bloques = MAX(a->bloques + signo * b->bloques, 0);
    a->colgados = MAX(a->colgados + signo * b->colgados, 0);
}

/*
 * Memcheck no dice qué bloques heredó un hijo, y su padre pudo liberarlos después. Pero entonces
 * los tienen también sus hermanos: de cada pila, solo es suyo lo que pase del que más tiene.
 */
static const struct grupo_de_bloques *herencia(const struct bloques *todos, size_t i)
{
    const struct grupo_de_bloques *hijo = &todos->de[i], *mayor = NULL;
    while (i-- > 0 && comparar_pilas(&todos->de[i], hijo) == 0) {
        const struct grupo_de_bloques *otro = &todos->de[i];
        if (otro->proceso->origen == hijo->proceso->origen &&
            (!mayor || otro->bytes > mayor->bytes))
            mayor = otro;
    }
    return mayor;
}

void bloques_descontar_herencias(struct bloques *todos)
{
    if (!todos->de)
        return;
    qsort(todos->de, todos->n, sizeof *todos->de, por_pila_y_proceso);
    size_t n = 1; /* dos llamadas de una misma línea son para Memcheck dos pilas */
    for (size_t i = 1; i < todos->n; i++)
        if (por_pila_y_proceso(&todos->de[n - 1], &todos->de[i]) == 0)
            sumar_grupo(&todos->de[n - 1], &todos->de[i], 1);
        else
            todos->de[n++] = todos->de[i];
    for (todos->n = n; n-- > 0;) {
        const struct grupo_de_bloques *heredado = herencia(todos, n);
        if (heredado)
            sumar_grupo(&todos->de[n], heredado, -1);
    }
}

static int por_bytes(const void *a, const void *b)
{
    const struct grupo_de_bloques *uno = a, *otro = b;
    if (uno->bytes != otro->bytes)
        return uno->bytes < otro->bytes ? 1 : -1;
    return (int)(uno->proceso->pid - otro->proceso->pid);
}

void bloques_imprimir_pilas(struct bloques *todos)
{
    static const char *const CLASES[] = {"perdido", "hilos", "dudoso", "alcanzable"};
    fase("pilas");
    if (todos->de)
        qsort(todos->de, todos->n, sizeof *todos->de, por_bytes);
    int numero = 0, vistas[SUERTES] = {0};
    for (const struct grupo_de_bloques *g = todos->de; g < todos->de + todos->n; g++)
        if (g->bloques && g->suerte != DE_HILOS_VIVOS && vistas[g->suerte]++ < PILAS_POR_SUERTE)
            linea(quien("pila %d", ++numero), cuenta("PID", g->proceso->pid),
                  texto("clase", CLASES[g->suerte]), pila_marcos("marcos", &g->pila),
                  en_bytes("al_final", g->bytes), cuenta("bloques", g->bloques + g->colgados));
}

static int por_sitio_y_bytes(const void *a, const void *b)
{
    const struct grupo_de_bloques *uno = a, *otro = b;
    if (uno->pila.sitio == otro->pila.sitio)
        return por_bytes(a, b);
    return (uintptr_t)uno->pila.sitio < (uintptr_t)otro->pila.sitio ? -1 : 1;
}

/* Suma los grupos de una misma línea, que conserva su mayor llamador. */
void bloques_imprimir_lineas(struct bloques *todos, bool perdidos)
{
    struct bloques lineas = {0};
    if (todos->de)
        qsort(todos->de, todos->n, sizeof *todos->de, por_sitio_y_bytes);
    for (const struct grupo_de_bloques *g = todos->de; g < todos->de + todos->n; g++) {
        if (!g->bytes || (g->suerte <= SIN_JOIN) != perdidos)
            continue;
        if (lineas.n && lineas.de[lineas.n - 1].pila.sitio == g->pila.sitio)
            sumar_grupo(&lineas.de[lineas.n - 1], g, 1);
        else
            agregar(&lineas, *g);
    }
    if (lineas.de)
        qsort(lineas.de, lineas.n, sizeof *lineas.de, por_bytes);
    for (size_t i = 0; i < lineas.n && i < LINEAS; i++) {
        const struct grupo_de_bloques *g = &lineas.de[i];
        const struct llamada *desde = g->pila.desde;
        linea(quien("%s %zu", perdidos ? "perdido" : "alcanzable", i + 1),
              en_bytes("bytes", g->bytes), cuenta("bloques", g->bloques), pila_funcion(&g->pila),
              pila_lugar(&g->pila),
              desde ? texto("desde", componer("%s (%s)", desde->funcion, llamada_lugar(desde)))
                    : NADA);
    }
    free(lineas.de);
}
