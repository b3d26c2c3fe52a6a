#include "consumo.h"
#include "arbol.h"
#include "causas.h"

#include <unistd.h>

static struct consumo sin_datos(int causa, bool con_pss)
{
    cifra nada = na(causa);
    return (struct consumo){nada, nada, nada, nada, nada, nada, .con_pss = con_pss};
}

/* Un total es NA solo si no se pudo leer ningún sumando; si falta alguno, es parcial. */
static void agregar(struct consumo *consumo, cifra *total, cifra parte)
{
    consumo->parcial |= es_na(parte);
    *total = acumular(*total, parte);
}

static bool sumar_proceso(const struct proceso *proceso, void *datos)
{
    struct consumo *consumo = datos;
    agregar(consumo, &consumo->minflt, proceso->minflt);
    agregar(consumo, &consumo->majflt, proceso->majflt);
    if (proceso->causa)
        return false;
    agregar(consumo, &consumo->leidos, procfs_campo(proceso->dir, "io", "read_bytes"));
    if (proceso_es_zombi(proceso)) /* conserva sus contadores, pero no su memoria */
        return true;

    static const char *const CLAVES[] = {"VmRSS", "VmHWM"};
    cifra kib[2];
    procfs_campos(proceso->dir, "status", 2, CLAVES, kib);
    if (es_na(kib[0])) { /* el hilo principal puede haber terminado */
        int dir = proceso_abrir_memoria(proceso);
        procfs_campos(dir, "status", 2, CLAVES, kib);
        close(dir);
    }
    agregar(consumo, &consumo->rss, kib[0]);
    consumo->pico = kib[1] > consumo->pico ? kib[1] : consumo->pico;
    if (consumo->con_pss)
        agregar(consumo, &consumo->pss, proceso_uso(proceso).kib[PSS]);
    consumo->procesos++;
    return true;
}

struct consumo consumo_leer(int proc, struct proceso *raiz, bool con_pss)
{
    struct consumo consumo = sin_datos(YA_TERMINO, con_pss);
    if (proceso_actualizar(raiz) == 0) {
        struct arbol arbol = {.proc = proc};
        arbol_recorrer(&arbol, raiz, sumar_proceso, &consumo);
        arbol_olvidar(&arbol);
    }
    consumo.terminado = !raiz->estado || proceso_es_zombi(raiz);
    return consumo;
}

struct consumo consumo_final(const struct rusage *recursos, bool con_pss)
{
    struct consumo consumo = sin_datos(YA_TERMINO, con_pss);
    consumo.pico = recursos->ru_maxrss;
    consumo.minflt = recursos->ru_minflt;
    consumo.majflt = recursos->ru_majflt;
    consumo.leidos = multiplicar(recursos->ru_inblock, 512);
    consumo.terminado = true;
    return consumo;
}
