#include "consumo.h"
#include "arbol.h"
#include "causas.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

struct recuento {
    struct grupo *grupo;
    const struct miembro *vistos; /* en la muestra anterior */
    size_t n_vistos;
    struct consumo consumo;
};

struct proceso grupo_abrir(const struct grupo *grupo, const struct miembro *miembro)
{
    struct proceso proceso = proceso_abrir(grupo->proc, miembro->pid);
    if (proceso.estado && proceso.nacimiento == miembro->nacimiento)
        return proceso;
    proceso_cerrar(&proceso);
    return proceso_ausente(miembro->pid, CAUSA_SE_FUE);
}

bool grupo_sigue(const struct grupo *grupo, const struct miembro *miembro)
{
    struct proceso ahora = grupo_abrir(grupo, miembro);
    int dir = proceso_abrir_memoria(&ahora);
    bool sigue = ahora.sin_exec == miembro->sin_exec && procfs_numero(dir, "statm", 0) > 0;
    close(dir);
    proceso_cerrar(&ahora);
    return sigue;
}

static const struct miembro *buscar(const struct grupo *grupo, cifra pid)
{
    return miembro_buscar(grupo->miembros, grupo->n, pid);
}

static bool comparte_con(const struct grupo *grupo, const struct proceso *proceso,
                         const struct miembro *miembro)
{
    struct proceso otro = grupo_abrir(grupo, miembro);
    bool comparte = proceso_misma_memoria(proceso, &otro);
    proceso_cerrar(&otro);
    return comparte;
}

/* Se comparte con el padre o, si este ya no está, con otro huérfano. */
static bool ya_contada(const struct recuento *recuento, const struct proceso *proceso)
{
    enum { MAX_HERMANOS = 4 }; /* los anteriores: comparar todos con todos sería muy caro */
    const struct grupo *grupo = recuento->grupo;
    const struct miembro *antes =
        miembro_buscar(recuento->vistos, recuento->n_vistos, proceso->pid);
    if (antes && antes->memoria.rss > 0) /* quien tuvo su propia memoria ya no usará la de otro */
        return false;
    const struct miembro *padre = buscar(grupo, proceso->padre);
    if (padre)
        return comparte_con(grupo, proceso, padre);
    for (size_t i = 1; i <= MIN(grupo->n, MAX_HERMANOS); i++)
        if (comparte_con(grupo, proceso, &grupo->miembros[grupo->n - i]))
            return true;
    return false;
}

/* Un total es NA solo si no se pudo leer ningún sumando; si falta alguno, es parcial. */
static void agregar(struct consumo *consumo, cifra *total, cifra parte)
{
    consumo->parcial |= es_na(parte);
    *total = acumular(*total, parte);
}

static void leer_status(const struct proceso *proceso, struct miembro *miembro)
{
    enum { N = 10 };
    static const char *const CLAVES[N] = {"VmRSS",  "RssAnon", "RssFile", "RssShmem", "VmSwap",
                                          "VmSize", "VmPTE",   "VmHWM",   "VmStk",    "VmData"};
    cifra v[N];
    procfs_campos(proceso->dir, "status", N, CLAVES, v);
    if (es_na(v[0])) { /* el hilo principal puede haber terminado */
        int dir = proceso_abrir_memoria(proceso);
        procfs_campos(dir, "status", N, CLAVES, v);
        close(dir);
    }
    miembro->memoria = (struct memoria){v[0], v[1], v[2], v[3], v[4], v[5], v[6]};
    miembro->pico = v[7];
    miembro->pila = v[8];
    miembro->escribible = v[9];
}

static void descontar_la_sonda(const struct grupo *grupo, struct miembro *miembro)
{
    struct memoria *memoria = &miembro->memoria;
    struct quien_totales *sonda = &miembro->sonda;
    *sonda = grupo->sonda->totales(miembro->pid);
    sonda->propia_anonima = MIN(sonda->propia_anonima, MAX(memoria->anonima, 0));
    sonda->propia_compartida = MIN(sonda->propia_compartida, MAX(memoria->compartida, 0));
    memoria->anonima = restar(memoria->anonima, sonda->propia_anonima);
    memoria->compartida = restar(memoria->compartida, sonda->propia_compartida);
    memoria->rss = restar(memoria->rss, kib_de_la_sonda(*sonda));
    miembro->pico = restar(miembro->pico, kib_de_la_sonda(*sonda));
}

static void sumar_memoria(struct recuento *recuento, const struct proceso *proceso,
                          struct miembro *miembro)
{
    struct grupo *grupo = recuento->grupo;
    struct consumo *consumo = &recuento->consumo;
    leer_status(proceso, miembro);
    if (grupo->sonda)
        descontar_la_sonda(grupo, miembro);

    struct memoria suya = miembro->memoria, *suma = &consumo->suma;
    agregar(consumo, &suma->rss, suya.rss);
    suma->anonima = acumular(suma->anonima, suya.anonima);
    suma->archivo = acumular(suma->archivo, suya.archivo);
    suma->compartida = acumular(suma->compartida, suya.compartida);
    suma->swap = acumular(suma->swap, suya.swap);
    suma->virtual = acumular(suma->virtual, suya.virtual);
    suma->tablas = acumular(suma->tablas, suya.tablas);
    consumo->pico = MAX(consumo->pico, miembro->pico);
    consumo->vivos += miembro->sonda.vivos + miembro->sonda.mapeados;
    consumo->sonda += kib_de_la_sonda(miembro->sonda);
    grupo->mayor_sonda = MAX(grupo->mayor_sonda, kib_de_la_sonda(miembro->sonda));
    if (consumo->con_pss)
        agregar(consumo, &consumo->pss, proceso_uso(proceso).kib[PSS]);
}

static void contar_zombi(struct grupo *grupo, cifra padre)
{
    for (size_t i = 0; i < grupo->n; i++)
        grupo->miembros[i].zombis += grupo->miembros[i].pid == padre;
}

static bool sumar_proceso(const struct proceso *proceso, void *datos)
{
    struct recuento *recuento = datos;
    struct grupo *grupo = recuento->grupo;
    struct consumo *consumo = &recuento->consumo;
    if (grupo->comando && proceso->pid == grupo->raiz.pid)
        return true;
    if ((grupo->comando && lanzador_es_ajeno(grupo->comando, proceso->pid)) ||
        buscar(grupo, proceso->pid))
        return false;
    if (proceso->estado == 'X') /* sus fallos ya cuentan en el padre, que lo está recogiendo */
        return false;
    agregar(consumo, &consumo->minflt, proceso->minflt);
    agregar(consumo, &consumo->majflt, proceso->majflt);
    consumo->con_ocultos |= proceso->causa == CAUSA_OCULTO;
    if (proceso->causa)
        return false;
    if (!grupo->sin_io)
        agregar(consumo, &consumo->leidos, procfs_campo(proceso->dir, "io", "read_bytes"));

    struct miembro miembro = {.pid = proceso->pid,
                              .nacimiento = proceso->nacimiento,
                              .padre = proceso->padre,
                              .sin_exec = proceso->sin_exec,
                              .memoria = memoria_na(YA_TERMINO),
                              .hilos = proceso->hilos,
                              .minflt = proceso->minflt};
    snprintf(miembro.nombre, sizeof miembro.nombre, "%.31s", proceso->nombre);
    if (proceso_es_zombi(proceso)) { /* conserva sus contadores, pero no su memoria ni sus hijos */
        contar_zombi(grupo, proceso->padre);
    } else {
        consumo->procesos++;
        consumo->hilos = sumar(consumo->hilos, proceso->hilos);
        /* Se pregunta antes de leer: entre lo uno y lo otro, un hijo de vfork puede hacer exec. */
        if (!ya_contada(recuento, proceso))
            sumar_memoria(recuento, proceso, &miembro);
    }
    grupo->miembros = vector_crecer(grupo->miembros, grupo->n, sizeof miembro);
    grupo->miembros[grupo->n++] = miembro;
    return !proceso_es_zombi(proceso);
}

/* Con --pid no podemos adoptar a nadie: a un huérfano se le sigue porque ya lo habíamos visto. */
static void sumar_huerfano(struct arbol *arbol, const struct miembro *visto,
                           struct recuento *recuento)
{
    if (buscar(recuento->grupo, visto->pid))
        return;
    struct proceso huerfano = grupo_abrir(recuento->grupo, visto);
    if (!huerfano.causa)
        arbol_recorrer(arbol, &huerfano, sumar_proceso, recuento);
    proceso_cerrar(&huerfano);
}

cifra consumo_pico_recogido(const struct grupo *grupo)
{
    const struct lanzamiento *comando = grupo->comando;
    if (!comando || comando->uso.ru_maxrss == 0)
        return na(YA_TERMINO);
    if (comando->uso.ru_maxrss <= comando->heredado_kib)
        return na(HEREDADO);
    cifra sonda = grupo->sonda ? kib_de_la_sonda(grupo->sonda->totales(comando->pid)) : 0;
    return MAX(comando->uso.ru_maxrss - MAX(sonda, grupo->mayor_sonda), 0);
}

static void sumar_recogidos(const struct grupo *grupo, struct consumo *consumo)
{
    enum { BLOQUE = 512 };
    const struct lanzamiento *comando = grupo->comando;
    consumo->pico = MAX(consumo->pico, consumo_pico_recogido(grupo));
    consumo->minflt = acumular(consumo->minflt, comando->uso.ru_minflt);
    consumo->majflt = acumular(consumo->majflt, comando->uso.ru_majflt);
    if (comando->acabo || !es_na(consumo->leidos))
        consumo->leidos = acumular(consumo->leidos, (cifra)comando->uso.ru_inblock * BLOQUE);
    consumo->terminado = comando->acabo; /* la última palabra es de wait4 */
}

/* Sin «children», los hijos se buscan en la lista de /proc: si esconde a init, también a otros. */
static bool el_censo_oculta(const struct arbol *arbol)
{
    if (!arbol->censado)
        return false;
    struct proceso init = proceso_abrir(arbol->proc, 1);
    proceso_cerrar(&init);
    return init.causa == CAUSA_OCULTO;
}

static int de_mayor_a_menor(const void *uno, const void *otro)
{
    const struct miembro *a = uno, *b = otro;
    if (a->memoria.rss == b->memoria.rss)
        return a->pid - b->pid;
    return a->memoria.rss > b->memoria.rss ? -1 : 1;
}

struct consumo consumo_leer(struct grupo *grupo)
{
    cifra nada = na(YA_TERMINO);
    struct miembro *vistos = grupo->miembros;
    size_t n_vistos = grupo->n;
    struct recuento recuento = {
        grupo,
        vistos,
        n_vistos,
        {memoria_na(YA_TERMINO), nada, nada, nada, nada, nada, .con_pss = grupo->con_pss}};
    grupo->miembros = NULL;
    grupo->n = 0;

    struct arbol arbol = {.proc = grupo->proc};
    if (grupo->comando || proceso_actualizar(&grupo->raiz) == 0)
        arbol_recorrer(&arbol, &grupo->raiz, sumar_proceso, &recuento);
    for (size_t i = 0; i < n_vistos; i++)
        if (vistos[i].pid != grupo->raiz.pid)
            sumar_huerfano(&arbol, &vistos[i], &recuento);
    recuento.consumo.con_ocultos |= el_censo_oculta(&arbol);
    recuento.consumo.parcial |= recuento.consumo.con_ocultos;
    arbol_olvidar(&arbol);
    bool ya_estaban = !grupo->comando && n_vistos == 0;
    recuento.consumo.herencia =
        miembros_heredar(grupo->miembros, grupo->n, vistos, n_vistos, ya_estaban);
    free(vistos);

    if (grupo->n)
        qsort(grupo->miembros, grupo->n, sizeof *grupo->miembros, de_mayor_a_menor);
    recuento.consumo.terminado = !grupo->raiz.estado || proceso_es_zombi(&grupo->raiz);
    if (grupo->comando)
        sumar_recogidos(grupo, &recuento.consumo);
    return recuento.consumo;
}
