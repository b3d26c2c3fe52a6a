/*
 * RSS, PSS y USS de otros procesos, leídos de /proc. Dos reglas: una lectura fallida no es un
 * cero, y los RSS de un grupo no se suman para saber cuánta RAM ocupa.
 */
#include "arbol.h"
#include "opciones.h"
#include "salida.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: leer_memoria [--arbol] [--mapeos] [--proc DIR] PID...\n"
    "Muestra RSS, PSS, USS y Swap de cada proceso y, si son varios, su total.\n"
    "  --arbol     incluye a todos sus descendientes\n"
    "  --mapeos    desglosa cada proceso por mapeo y por tipo\n"
    "  --proc DIR  lee una copia de /proc, o un /proc montado en otro sitio\n";

enum { PID_INVALIDO = CAUSA_PROPIA, SIN_REPARTO };

struct desglose {
    int pid;
    struct uso por_tipo[TIPOS_DE_MAPEO];
};

struct grupo {
    bool arbol, mapeos, otro_proc, parcial, con_fallos;
    int proc, leidos;
    struct uso total;
    /* Por PID. Son 20 MiB virtuales: solo ocupan las páginas que se escriben. */
    bool visto[MAX_PID + 1];
    int titular[MAX_PID + 1]; /* con qué PID se contó su memoria */
};

/* Swap y HugeTLB van aparte: no forman parte de RSS, PSS ni USS. */
static void imprimir(const char *sujeto, const struct uso *uso, struct medida a, struct medida b,
                     struct medida c)
{
    const cifra *kib = uso->kib;
    cifra hugetlb = sumar(kib[SHARED_HUGETLB], kib[PRIVATE_HUGETLB]);
    linea(sujeto, en_kib("RSS", kib[RSS]), en_kib("PSS", kib[PSS]), en_kib("USS", uso_uss(uso)),
          en_kib("Swap", kib[SWAP]), a,
          solo_si(kib[SWAP_PSS] > 0, en_kib("SwapPss", kib[SWAP_PSS])),
          solo_si(hugetlb > 0, en_kib("HugeTLB", hugetlb)), b, c);
}

static void imprimir_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct desglose *desglose = datos;
    uso_sumar(&desglose->por_tipo[mapeo_tipo(mapeo)], &mapeo->uso);
    imprimir(quien("  mapeo %llx de %d", mapeo->inicio, desglose->pid), &mapeo->uso,
             en_kib("virtual", (cifra)((mapeo->fin - mapeo->inicio) / KIB)),
             texto("permisos", mapeo->permisos),
             texto("nombre", *mapeo->nombre ? mapeo->nombre : "[anónimo]"));
}

/* Devuelve 0, o la causa del fallo. */
static int desglosar(const struct proceso *proceso)
{
    struct desglose desglose = {.pid = proceso->pid};
    int dir = proceso_abrir_memoria(proceso);
    int error = smaps_recorrer(dir, imprimir_mapeo, &desglose);
    close(dir);
    if (error)
        return proceso_explicar(proceso, error);
    for (enum tipo_de_mapeo tipo = 0; tipo < TIPOS_DE_MAPEO; tipo++)
        imprimir(quien("  %s de %d", mapeo_nombre_del_tipo(tipo), proceso->pid),
                 &desglose.por_tipo[tipo], NADA, NADA, NADA);
    return 0;
}

/* Suma lo que se pudo leer. Si falta alguna de las cuatro cifras, el total queda como parcial. */
static void contar(struct grupo *grupo, const struct uso *uso)
{
    for (int i = 0; i < CAMPOS; i++)
        grupo->total.kib[i] = acumular(grupo->total.kib[i], uso->kib[i]);
    grupo->parcial |= es_na(uso->kib[PSS]) || es_na(uso_uss(uso)) || es_na(uso->kib[SWAP]);
}

static struct medida nombre_de(const struct proceso *proceso)
{
    if (proceso->causa_de_stat)
        return cuenta("nombre", na(proceso->causa_de_stat));
    return texto("nombre", proceso->nombre);
}

/* Con vfork, o clone y CLONE_VM, padre e hijo tienen una sola memoria: la cuenta el primero. */
static int titular_de(struct grupo *grupo, const struct proceso *proceso)
{
    bool con_padre = proceso->padre > 0 && proceso->padre <= MAX_PID;
    struct proceso padre = proceso_abrir(grupo->proc, con_padre ? (int)proceso->padre : 0);
    int *suyo = &grupo->titular[proceso->pid];
    int *comun = proceso_misma_memoria(&padre, proceso) ? &grupo->titular[padre.pid] : suyo;
    proceso_cerrar(&padre);
    if (!*suyo)
        *suyo = *comun ? *comun : proceso->pid;
    *comun = *suyo;
    return *suyo;
}

static bool leer(const struct proceso *proceso, void *datos)
{
    struct grupo *grupo = datos;
    if (grupo->visto[proceso->pid])
        return false;
    grupo->visto[proceso->pid] = true;

    struct uso uso = proceso_uso(proceso);
    int causa = causa_de(uso.kib[RSS]);
    /* No compartir ni una página es raro: antes de creerlo, se pone a prueba al kernel. */
    bool dudoso = !causa && !grupo->otro_proc && uso.kib[PSS] == uso.kib[RSS] && !smaps_reparte();
    if (dudoso)
        uso.kib[PSS] = uso.kib[PRIVATE_DIRTY] = na(SIN_REPARTO);

    int titular = titular_de(grupo, proceso);
    bool repetida = titular != proceso->pid;
    imprimir(quien("PID %d", proceso->pid), &uso, nombre_de(proceso),
             solo_si(repetida, cuenta("misma_memoria_que", titular)), NADA);
    if (!repetida)
        contar(grupo, &uso);
    grupo->leidos += !causa;
    if (!causa && grupo->mapeos)
        causa = dudoso ? SIN_REPARTO : desglosar(proceso);
    if (causa) {
        avisar("PID %d: %s", proceso->pid, causa_texto(causa));
        grupo->con_fallos = true;
    }
    return grupo->arbol;
}

static void rechazar(struct grupo *grupo, const char *argumento, int posicion)
{
    struct uso uso = uso_na(PID_INVALIDO);
    imprimir(quien("argumento %d", posicion), &uso, NADA, NADA, NADA);
    contar(grupo, &uso);
    avisar("«%s» no es un PID válido: debe ser un entero entre 1 y %d", argumento, MAX_PID);
    grupo->con_fallos = true;
}

int main(int argc, char **argv)
{
    causa_definir(PID_INVALIDO, "no es un PID válido");
    causa_definir(SIN_REPARTO, "este kernel no reparte las páginas compartidas");

    static struct grupo grupo;
    const char *ruta = NULL;
    char **pids = leer_opciones(argc, argv, AYUDA,
                                OPCIONES(BANDERA("arbol", &grupo.arbol),
                                         BANDERA("mapeos", &grupo.mapeos), TEXTO("proc", &ruta)));
    if (!*pids)
        fallar("falta el PID; mira --ayuda");
    grupo.otro_proc = ruta != NULL;
    grupo.total = uso_na(CAUSA_AUSENTE);
    grupo.proc = proc_abrir(ruta ? ruta : "/proc");
    struct arbol arbol = {.proc = grupo.proc};

    for (int i = 0; pids[i]; i++) {
        const char *resto = pids[i];
        cifra pid = cifra_leer(&resto);
        if (*resto || pid < 1 || pid > MAX_PID) {
            rechazar(&grupo, pids[i], i + 1);
            continue;
        }
        struct proceso proceso = proceso_abrir(arbol.proc, (int)pid);
        arbol_recorrer(&arbol, &proceso, leer, &grupo);
        proceso_cerrar(&proceso);
    }
    arbol_olvidar(&arbol);

    if (grupo.arbol || pids[1])
        imprimir("total", &grupo.total, cuenta("procesos", grupo.leidos),
                 solo_si(grupo.parcial, cuenta("parcial", 1)),
                 nota("usa el PSS, porque el RSS es una suma que repite las páginas compartidas"));
    volcar();
    return grupo.con_fallos ? EXIT_FAILURE : EXIT_SUCCESS;
}
