#include "analisis.h"
#include "arranque.h"
#include "base/guardar.h"
#include "base/texto.h"
#include "mensajes.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { PRORROGA_S = 5, GRACIA_S = 10, MAX_ARRANQUE_US = 5 * 1000 * 1000, RONDA_US = 50 * 1000 };

enum modo_de_analisis modo_llamado(const char *nombre)
{
    static const char *const MODOS[] = {"heap", "paginas", "pilas", "memcheck"};
    for (enum modo_de_analisis modo = 0; nombre && modo < CUANTOS(MODOS); modo++)
        if (igual(nombre, MODOS[modo]))
            return modo;
    fallar("falta el modo: heap, paginas, pilas o memcheck");
}

void analisis_exigir(const char *programa)
{
    enum { NO_EJECUTABLE = 126, NO_ENCONTRADO = 127 };
    if (!buscar_programa("valgrind"))
        fallar("falta Valgrind; instálalo con scripts/preparar.sh o «sudo apt install valgrind»");
    if (buscar_programa(programa))
        return;
    if (strchr(programa, '/') && access(programa, F_OK) == 0) {
        avisar("«%s» no es un programa, o no tiene permiso de ejecución", programa);
        exit(NO_EJECUTABLE);
    }
    avisar("no se encuentra el programa «%s»; si está en esta carpeta, escribe ./%s", programa,
           empieza(programa, "./") ? programa + 2 : programa);
    exit(NO_ENCONTRADO);
}

const char *archivo_de(const struct analizado *proceso, const char *extension)
{
    return ruta_temporal(componer("%ld.%s", proceso->pid, extension));
}

static int por_pid(const void *uno, const void *otro)
{
    return (int)(((const struct analizado *)uno)->pid - ((const struct analizado *)otro)->pid);
}

/* Los mensajes de un hijo de fork no dicen qué programa es: es el de su padre. */
static void heredar(struct analizado *hijo, const struct analizado *padre)
{
    hijo->origen = padre->origen;
    /* Un padre con otro comando hizo exec después del fork, que es lo que hace una shell. */
    hijo->del_sistema = padre->del_sistema || !igual(padre->comando, hijo->comando);
    if (!hijo->causa && padre->causa == ES_ESTATICO)
        hijo->causa = ES_ESTATICO;
}

/* Si el programa muere, Valgrind da su resultado; si no lo da, es que murió él. */
static bool murio_valgrind(const struct analizado *p, const struct lanzamiento *l)
{
    if (p->terminado || p->nativo || p->fallo_valgrind)
        return false;
    return p->pid == l->pid ? l->acabo && l->senal != SIGKILL : !p->heredero && !p->en_marcha;
}

static void leer_procesos(struct analisis *analisis)
{
    char **nombres = nombres_en(ruta_temporal(""), "^[0-9]+\\.log$");
    analisis->n = largo_de((const char **)nombres);
    struct analizado *todos = analisis->procesos = pedir(analisis->n, sizeof *todos);
    for (size_t i = 0; i < analisis->n; i++) {
        todos[i] = analizado_leer(ruta_temporal(nombres[i]));
        todos[i].pid = todos[i].origen = strtol(nombres[i], NULL, 10);
    }
    qsort(todos, analisis->n, sizeof *todos, por_pid);
    for (struct analizado *p = todos; p < todos + analisis->n; p++) {
        const struct analizado *padre =
            bsearch(&(struct analizado){.pid = p->padre}, todos, analisis->n, sizeof *p, por_pid);
        if (p->heredero && padre)
            heredar(p, padre);
        if (murio_valgrind(p, &analisis->lanzamiento)) {
            p->fallo_valgrind = true;
            p->causa = VALGRIND_MURIO;
        }
    }
}

static bool alguno_arranca(struct analisis analisis)
{
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    leer_procesos(&analisis);
    bool alguno = analisis.n == 0 && !analisis.sin_valgrind;
    for (const struct analizado *p = analisis.procesos; p < analisis.procesos + analisis.n; p++)
        alguno |= !p->en_marcha && !p->terminado && !p->nativo && (!p->heredero || !*p->comando);
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    return alguno;
}

/* Valgrind tarda en cargar un programa: la duración cuenta desde que acaba. Dice si se cumplió. */
static bool esperar_la_duracion(struct analisis *analisis)
{
    struct lanzamiento *l = &analisis->lanzamiento;
    long long inicio = lanzador_ahora_us(), plazo = inicio + analisis->duracion_us;
    for (long long ahora = inicio; l->quedan && !l->basta; ahora = lanzador_ahora_us()) {
        bool pronto = ahora - inicio < MAX_ARRANQUE_US;
        if (pronto && alguno_arranca(*analisis))
            plazo = ahora + RONDA_US + analisis->duracion_us;
        if (ahora >= plazo)
            return true;
        lanzador_esperar(l, pronto ? MIN(plazo, ahora + RONDA_US) : plazo);
    }
    return false;
}

/* Por sí solo, Valgrind no da más de 16 MiB de pila, y toma un marco de 2 por un cambio de pila. */
static cifra limite_de_pila(void)
{
    struct rlimit limite;
    if (getrlimit(RLIMIT_STACK, &limite) == -1)
        fallar_llamada("getrlimit");
    return (cifra)MIN(limite.rlim_cur, (rlim_t)KIB * MIB);
}

static const char **opciones_de(enum modo_de_analisis modo)
{
    /* En el nombre de un archivo, Valgrind cambia «%p» por el PID y «%%» por «%». */
    const char *carpeta = cambiar(ruta_temporal(""), "%", "%%");
    const char *const *comunes =
        LISTA(componer("--log-file=%s%%p.log", carpeta), "-v", "--trace-children=yes",
              componer("--max-threads=%d", MAX_HILOS_BAJO_VALGRIND),
              componer("--main-stacksize=%lld", limite_de_pila()),
              componer("--max-stackframe=%lld", limite_de_pila()),
              "--keep-debuginfo=yes", /* los nombres de un complemento, tras su dlclose */
              "--trace-signals=yes"); /* dice qué hilos seguían vivos al final */
    if (modo == MEMCHECK)             /* con otro -v, dice dónde carga cada biblioteca */
        return unir_listas(comunes,
                           LISTA("--tool=memcheck", "-v", "--fullpath-after=", "--leak-check=full",
                                 "--show-leak-kinds=all", "--errors-for-leak-kinds=definite",
                                 componer("--num-callers=%d", MAX_MARCOS)));
    static const char *const DEL_MODO[] = {NULL, "--pages-as-heap=yes", "--stacks=yes"};
    /* Con su umbral del 1 %, Massif no vería una fuga lenta junto a una tabla. */
    return unir_listas(
        comunes, LISTA("--tool=massif", "--time-unit=B", "--detailed-freq=1", "--threshold=0.1",
                       "--peak-inaccuracy=0", componer("--massif-out-file=%s%%p.out", carpeta),
                       "--xtree-memory=allocs", componer("--xtree-memory-file=%s%%p.ms", carpeta),
                       DEL_MODO[modo]));
}

void analisis_ejecutar(struct analisis *analisis)
{
    const char **opciones = unir_listas(opciones_de(analisis->modo), analisis->opciones);
    struct lanzamiento *l = &analisis->lanzamiento;
    l->orden = analisis->comando;
    if (!analisis->sin_valgrind)
        l->orden = valgrind_orden(opciones, analisis->comando);
    l->prorroga_s = PRORROGA_S;
    l->gracia_s = GRACIA_S; /* tras la señal, aún tiene que escribir su resultado */
    bool cumplida = lanzador_arrancar(l) && analisis->duracion_us && esperar_la_duracion(analisis);
    bool lo_terminamos = cumplida && !l->acabo;
    if (cumplida)
        lanzador_detener(l);
    int estado = lanzador_terminar(l);
    analisis->estado = lo_terminamos ? 0 : estado;
    analisis->detenido = cumplida || l->parada;
    leer_procesos(analisis);
}

void analisis_explicar_fallos(const struct analisis *analisis)
{
    enum { MAX_FALLOS = 3 };
    for (size_t i = 0, fallos = 0; i < analisis->n && fallos < MAX_FALLOS; i++) {
        const struct analizado *proceso = &analisis->procesos[i];
        if (proceso->terminado || proceso->nativo)
            continue;
        mensajes_citar(archivo_de(proceso, "log"), *proceso->comando);
        avisar("proceso %ld (%s): %s", proceso->pid, proceso->comando, proceso->causa);
        fallos++;
    }
}
