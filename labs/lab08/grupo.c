#include "grupo.h"
#include "arbol.h"

#include <unistd.h>

static int proc;

/* Por PID. Son 20 MiB virtuales: solo ocupan las páginas que se escriben. */
static bool visto[MAX_PID + 1];
static int titular[MAX_PID + 1]; /* con qué PID se contó su memoria */

struct desglose {
    const struct grupo *grupo;
    int pid;
    struct uso por_tipo[TIPOS_DE_MAPEO];
};

static void imprimir_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct desglose *desglose = datos;
    uso_sumar(&desglose->por_tipo[mapeo_tipo(mapeo)], &mapeo->uso);
    desglose->grupo->imprimir(quien("  mapeo %llx de %d", mapeo->inicio, desglose->pid),
                              &mapeo->uso,
                              OTRAS(en_kib("virtual", (cifra)((mapeo->fin - mapeo->inicio) / KIB)),
                                    texto("permisos", mapeo->permisos),
                                    texto("nombre", *mapeo->nombre ? mapeo->nombre : "[anónimo]")));
}

/* smaps trae las mismas filas que smaps_rollup, pero de cada mapeo. Devuelve 0, o una causa. */
static int desglosar(const struct grupo *grupo, const struct proceso *proceso)
{
    struct desglose desglose = {.grupo = grupo, .pid = proceso->pid};
    int dir = proceso_abrir_memoria(proceso);
    int error = smaps_recorrer(dir, imprimir_mapeo, &desglose);
    close(dir);
    if (error)
        return proceso_explicar(proceso, error);
    for (enum tipo_de_mapeo tipo = 0; tipo < TIPOS_DE_MAPEO; tipo++)
        grupo->imprimir(quien("  %s de %d", mapeo_nombre_del_tipo(tipo), proceso->pid),
                        &desglose.por_tipo[tipo], OTRAS(NADA));
    return 0;
}

/* Suma lo que se pudo leer. Si falta alguna de las cuatro cifras, el total queda como parcial. */
static void contar(struct grupo *grupo, const struct uso *uso)
{
    for (int i = 0; i < CAMPOS; i++)
        grupo->total.kib[i] = acumular(grupo->total.kib[i], uso->kib[i]);
    grupo->parcial |= es_na(uso->kib[PSS]) || es_na(uso_uss(uso)) || es_na(uso->kib[SWAP]);
}

/* Con vfork, o clone y CLONE_VM, padre e hijo tienen una sola memoria: la cuenta el primero. */
static int titular_de(const struct proceso *proceso)
{
    bool con_padre = proceso->padre > 0 && proceso->padre <= MAX_PID;
    struct proceso padre = proceso_abrir(proc, con_padre ? (int)proceso->padre : 0);
    int *suyo = &titular[proceso->pid];
    int *comun = proceso_misma_memoria(&padre, proceso) ? &titular[padre.pid] : suyo;
    proceso_cerrar(&padre);
    if (!*suyo)
        *suyo = *comun ? *comun : proceso->pid;
    *comun = *suyo;
    return *suyo;
}

/* Devuelve si hay que seguir por sus hijos. */
static bool visitar(const struct proceso *proceso, void *datos)
{
    struct grupo *grupo = datos;
    if (visto[proceso->pid])
        return false;
    visto[proceso->pid] = true;

    struct uso uso = grupo->medir(proceso, !grupo->otro_proc);
    int primero = titular_de(proceso);
    struct medida nombre = texto("nombre", proceso->nombre);
    if (proceso->causa_de_stat)
        nombre = cuenta("nombre", na(proceso->causa_de_stat));
    grupo->imprimir(
        quien("PID %d", proceso->pid), &uso,
        OTRAS(nombre, solo_si(primero != proceso->pid, cuenta("misma_memoria_que", primero))));
    if (primero == proceso->pid)
        contar(grupo, &uso);

    int causa = causa_de(uso.kib[RSS]);
    if (!causa)
        grupo->leidos++;
    if (!causa && grupo->mapeos)
        causa = causa_de(uso.kib[PSS]) == SIN_REPARTO ? SIN_REPARTO : desglosar(grupo, proceso);
    if (causa) {
        avisar("PID %d: %s", proceso->pid, causa_texto(causa));
        grupo->con_fallos = true;
    }
    return grupo->arbol;
}

void grupo_recorrer(struct grupo *grupo, char **pids)
{
    proc = proc_abrir(grupo->otro_proc ? grupo->otro_proc : "/proc");
    struct arbol arbol = {.proc = proc};
    grupo->total = uso_na(CAUSA_AUSENTE);
    for (int i = 0; pids[i]; i++) {
        const char *resto = pids[i];
        cifra pid = cifra_leer(&resto);
        if (*resto || pid < 1 || pid > MAX_PID) {
            struct uso uso = uso_na(PID_INVALIDO);
            grupo->imprimir(quien("argumento %d", i + 1), &uso, OTRAS(NADA));
            contar(grupo, &uso);
            avisar("«%s» no es un PID válido: debe ser un entero entre 1 y %d", pids[i], MAX_PID);
            grupo->con_fallos = true;
            continue;
        }
        struct proceso proceso = proceso_abrir(proc, (int)pid);
        arbol_recorrer(&arbol, &proceso, visitar, grupo);
        proceso_cerrar(&proceso);
    }
    arbol_olvidar(&arbol);
}
