#include "grupo.h"
#include "arbol.h"
#include "causas.h"

#include <sys/param.h>
#include <unistd.h>

struct memoria memoria_na(int causa)
{
    cifra nada = na(causa);
    return (struct memoria){nada, nada, nada, nada, nada, nada, nada};
}

cifra memoria_anonima(const struct memoria *memoria)
{
    return es_na(memoria->anonima) ? memoria->rss : memoria->anonima;
}

static struct miembro *buscar(struct miembro *miembros, size_t n, cifra pid)
{
    for (size_t i = 0; i < n; i++)
        if (miembros[i].proceso.pid == pid)
            return &miembros[i];
    return NULL;
}

static cifra anonima_de(struct miembro *miembros, size_t n, cifra pid)
{
    const struct miembro *miembro = buscar(miembros, n, pid);
    return miembro ? MAX(miembro->memoria.anonima, 0) : 0;
}

cifra miembro_compartida(const struct grupo *grupo, const struct miembro *miembro)
{
    return MIN(miembro->heredada, anonima_de(grupo->miembros, grupo->n, miembro->proceso.padre));
}

/* Trae una causa si ya no existe, aunque otro tenga ahora su número. Hay que cerrarlo. */
static struct proceso reabrir(const struct grupo *grupo, const struct miembro *miembro)
{
    struct proceso proceso = proceso_abrir(grupo->proc, miembro->proceso.pid);
    if (proceso.estado && proceso.nacimiento == miembro->proceso.nacimiento)
        return proceso;
    proceso_cerrar(&proceso);
    return proceso_ausente(proceso.pid, CAUSA_SE_FUE);
}

int miembro_abrir(const struct grupo *grupo, const struct miembro *miembro)
{
    struct proceso ahora = reabrir(grupo, miembro);
    int dir = proceso_abrir_memoria(&ahora);
    proceso_cerrar(&ahora);
    return dir;
}

bool miembro_sigue(const struct grupo *grupo, const struct miembro *miembro)
{
    struct proceso ahora = reabrir(grupo, miembro);
    int dir = proceso_abrir_memoria(&ahora);
    bool sigue = ahora.sin_exec == miembro->proceso.sin_exec && procfs_numero(dir, "statm", 0) > 0;
    close(dir);
    proceso_cerrar(&ahora);
    return sigue;
}

static bool usa_la_memoria_de(const struct grupo *grupo, const struct proceso *proceso,
                              const struct miembro *padre)
{
    struct proceso abierto = reabrir(grupo, padre);
    bool la_misma = proceso_misma_memoria(proceso, &abierto);
    proceso_cerrar(&abierto);
    return la_misma;
}

static void leer_memoria(const struct grupo *grupo, struct miembro *miembro)
{
    enum { N = 10 };
    static const char *const CLAVES[N] = {"VmRSS",  "RssAnon", "RssFile", "RssShmem", "VmSwap",
                                          "VmSize", "VmPTE",   "VmHWM",   "VmStk",    "VmData"};
    cifra kib[N];
    int dir = proceso_abrir_memoria(&miembro->proceso);
    procfs_campos(dir, "status", N, CLAVES, kib);
    miembro->memoria = (struct memoria){kib[0], kib[1], kib[2], kib[3], kib[4], kib[5], kib[6]};
    miembro->pico = kib[7];
    miembro->pila = kib[8];
    miembro->escribible = kib[9];
    if (grupo->con_pss)
        miembro->pss = smaps_total(dir).kib[PSS];
    if (es_na(miembro->pss))
        miembro->pss = na(proceso_explicar(&miembro->proceso, causa_de(miembro->pss)));
    close(dir);
}

static void descontar_la_sonda(struct grupo *grupo, struct miembro *miembro)
{
    struct memoria *memoria = &miembro->memoria;
    struct quien_totales *sonda = &miembro->sonda;
    *sonda = grupo->sonda->totales(miembro->proceso.pid);
    sonda->propia_anonima = MIN(sonda->propia_anonima, MAX(memoria->anonima, 0));
    sonda->propia_compartida = MIN(sonda->propia_compartida, MAX(memoria->compartida, 0));
    memoria->anonima = restar(memoria->anonima, sonda->propia_anonima);
    memoria->compartida = restar(memoria->compartida, sonda->propia_compartida);
    memoria->rss = restar(memoria->rss, kib_de_la_sonda(*sonda));
    miembro->pico = restar(miembro->pico, kib_de_la_sonda(*sonda));
    grupo->mayor_sonda = MAX(grupo->mayor_sonda, kib_de_la_sonda(*sonda));
}

/* El fork fue entre dos censos. Lo que el hijo haya ganado desde entonces le costó fallos. */
static cifra heredada_al_nacer(const struct grupo *grupo, const struct miembro *hijo)
{
    cifra padre_ahora = anonima_de(grupo->miembros, grupo->n, hijo->proceso.padre);
    if (!grupo->comando && !grupo->n_anteriores) /* nació antes de que miráramos */
        return padre_ahora;
    cifra padre_antes = anonima_de(grupo->anteriores, grupo->n_anteriores, hijo->proceso.padre);
    cifra ganada = MAX(hijo->proceso.minflt, 0) * (cifra)bytes_por_pagina() / KIB;
    return MIN(padre_ahora, MAX(padre_antes, memoria_anonima(&hijo->memoria) - ganada));
}

static void medir(struct grupo *grupo, struct miembro *miembro, const struct miembro *padre)
{
    const struct proceso *proceso = &miembro->proceso;
    const struct miembro *antes = buscar(grupo->anteriores, grupo->n_anteriores, proceso->pid);
    if (antes && (antes->proceso.nacimiento != proceso->nacimiento || es_na(antes->memoria.rss)))
        antes = NULL;
    /*
     * Quien ya tuvo su propia memoria no usará la de otro. Se pregunta antes de leerla, porque
     * entre lo uno y lo otro un hijo de vfork puede hacer exec.
     */
    if (!antes && padre && usa_la_memoria_de(grupo, proceso, padre))
        return;
    miembro->con_memoria = true;
    leer_memoria(grupo, miembro);
    if (grupo->sonda)
        descontar_la_sonda(grupo, miembro);

    cifra anonima = memoria_anonima(&miembro->memoria);
    if (proceso->sin_exec && !es_na(anonima))
        miembro->heredada =
            MIN(anonima, antes ? antes->heredada : heredada_al_nacer(grupo, miembro));
    if (antes)
        miembro->inventario = antes->inventario;
    miembro->inventario.al_dia = false;
}

static bool apuntar(const struct proceso *proceso, void *datos)
{
    struct grupo *grupo = datos;
    if (grupo->comando && proceso->pid == grupo->raiz.pid)
        return true;
    if (grupo->comando && lanzador_es_ajeno(grupo->comando, proceso->pid))
        return false;
    if (buscar(grupo->miembros, grupo->n, proceso->pid) || (grupo->n && grupo->n == grupo->maximo))
        return false;
    if (proceso->estado == 'X') /* sus fallos ya cuentan en el padre, que lo está recogiendo */
        return false;
    if (proceso->causa) {
        grupo->incompleto = true;
        grupo->con_ocultos |= proceso->causa == CAUSA_OCULTO;
        return false;
    }

    struct miembro miembro = {*proceso, .memoria = memoria_na(YA_TERMINO)};
    struct miembro *padre = buscar(grupo->miembros, grupo->n, proceso->padre);
    if (!grupo->sin_io)
        miembro.leidos = procfs_campo(proceso->dir, "io", "read_bytes");
    bool zombi = proceso_es_zombi(proceso); /* conserva sus contadores, pero no tiene hijos */
    if (!zombi)
        medir(grupo, &miembro, padre);
    else if (padre)
        padre->zombis++;
    miembro.proceso.dir = -1;
    AGREGAR(grupo->miembros, grupo->n, miembro);
    return !zombi;
}

/* Con --pid no podemos adoptar a nadie: a un huérfano se le sigue porque ya lo habíamos visto. */
static void apuntar_huerfano(struct grupo *grupo, struct arbol *arbol, const struct miembro *visto)
{
    int pid = visto->proceso.pid;
    if (pid == grupo->raiz.pid || buscar(grupo->miembros, grupo->n, pid))
        return;
    struct proceso huerfano = reabrir(grupo, visto);
    if (!huerfano.causa)
        arbol_recorrer(arbol, &huerfano, apuntar, grupo);
    proceso_cerrar(&huerfano);
}

static bool init_esta_oculto(int proc)
{
    struct proceso init = proceso_abrir(proc, 1);
    proceso_cerrar(&init);
    return init.causa == CAUSA_OCULTO;
}

void grupo_censar(struct grupo *grupo)
{
    /* Los dos vectores se turnan, así que la memoria no crece con los censos. */
    struct miembro *libre = grupo->anteriores;
    grupo->anteriores = grupo->miembros;
    grupo->n_anteriores = grupo->n;
    grupo->miembros = libre;
    grupo->n = 0;
    grupo->incompleto = grupo->con_ocultos = false;

    struct arbol arbol = {.proc = grupo->proc};
    if (grupo->comando || proceso_actualizar(&grupo->raiz) == 0)
        arbol_recorrer(&arbol, &grupo->raiz, apuntar, grupo);
    for (size_t i = 0; i < grupo->n_anteriores; i++)
        apuntar_huerfano(grupo, &arbol, &grupo->anteriores[i]);
    /* Sin «children», los hijos se buscan en la lista de /proc. Si falta init, faltarán otros. */
    if (arbol.censado && init_esta_oculto(grupo->proc))
        grupo->incompleto = grupo->con_ocultos = true;
    arbol_olvidar(&arbol);
}
