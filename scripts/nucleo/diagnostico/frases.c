#include "frases.h"
#include "base/arena.h"
#include "base/texto.h"
#include "nucleo/formato/numero.h"

#include <sys/param.h>

static const char *unidades_de(const struct hallazgo *h, entero n)
{
    switch (h->tipo) {
    case MMAP:
        return en_unidades(n, "mapeo", "mapeos");
    case HILOS:
        return en_unidades(n, "hilo", "hilos");
    case DESCRIPTORES:
        return en_unidades(n, "descriptor", "descriptores");
    case ZOMBIS:
        return en_unidades(n, "zombi", "zombis");
    default:
        return en_unidades(n, "bloque", "bloques");
    }
}

/* «21 MiB en 5200 bloques, 7 MiB por segundo», o «300 zombis, 100 por segundo». */
static const char *cuanto(const struct hallazgo *h)
{
    bool se_cuentan = h->tipo == HILOS || h->tipo == DESCRIPTORES || h->tipo == ZOMBIS;
    bool estimado = h->dueno && !h->exacto && !se_cuentan;
    const char *texto = componer("%s%s", estimado ? "unos " : "", en_tamano(h->bytes));
    if (se_cuentan)
        texto = unidades_de(h, h->cantidad);
    else if (h->cantidad && !estimado)
        texto = componer("%s en %s", texto, unidades_de(h, h->cantidad));

    /* Un ritmo engaña si casi todo llegó de golpe, como en un vector que se duplica. */
    entero ritmo = h->durante ? h->subida * 1000 / h->durante : 0;
    if (!ritmo || h->subida < (se_cuentan ? h->cantidad : h->bytes) / 2)
        return texto;
    return componer("%s, %s por segundo", texto,
                    se_cuentan ? componer("%lld", ritmo) : en_tamano(ritmo));
}

static const char *que_sube(const struct hallazgo *h)
{
    switch (h->tipo) {
    case MALLOC:
        return "pide cada vez más memoria";
    case MMAP:
        return h->archivo ? componer("mapea «%s» una y otra vez", h->archivo)
                          : "mapea cada vez más memoria";
    case HILOS:
        return "crea hilos que no terminan, o que nadie recoge";
    case DESCRIPTORES:
        return "abre descriptores y no los cierra";
    case ZOMBIS:
        return "crea hijos y no los espera";
    case PILA:
        return "usa cada vez más pila";
    case ARCHIVOS:
        return componer("llena archivos que viven en la RAM, como «%s»", h->archivo);
    case RETENIDA:
        return "deja en el heap huecos que no vuelve a usar";
    default:
        return "ocupa cada vez más memoria";
    }
}

static const char *frase_de_subida(const struct hallazgo *h)
{
    switch (h->forma) {
    case AUN_SUBIA:
        return componer("%s, y seguía al acabar la medida: %s.", que_sube(h), cuanto(h));
    case DEJO_DE_SUBIR:
        return componer("%s, aunque paró, se frena o va a saltos: %s.", que_sube(h), cuanto(h));
    case SE_DEVOLVIO:
        return componer("%s, y no lo devuelve hasta el final: %s.", que_sube(h), cuanto(h));
    default:
        if (h->tipo == MALLOC && h->gravedad == PROBLEMA)
            return componer("pide memoria que nunca libera: %s.", cuanto(h));
        if (h->tipo == MALLOC && h->dueno)
            return componer("%s, y termina sin liberarla: %s.", que_sube(h), cuanto(h));
        return componer("%s, hasta que termina: %s.", que_sube(h), cuanto(h));
    }
}

static const char *frase_de_nivel(const struct hallazgo *h)
{
    const char *mucho = en_tamano(h->bytes), *junto_a = en_tamano(h->junto_a);
    switch (h->tipo) {
    case ARCHIVOS:
        return componer(
            "tiene %s en archivos que viven en la RAM, como «%s». El RSS no los cuenta.", mucho,
            h->archivo);
    case COPIAS:
        return componer(
            "compartía %s tras un fork. Al escribir ahí se copian las páginas, y ya "
            "ocupan %s más, aunque ningún RSS suba.",
            junto_a, mucho);
    case RETENIDA:
        return componer(
            "ya liberó %s que el asignador sigue guardando en RAM, entre bloques vivos que suman "
            "%s.",
            mucho, h->junto_a < MIB ? "menos de 1 MiB" : junto_a);
    case PICO:
        return componer("ocupa por un momento %s más que sus %s habituales.", mucho, junto_a);
    case ENORMES:
        return componer(
            "tiene %s en páginas enormes, donde escribir un byte ocupa la página "
            "entera.",
            mucho);
    case PEREZOSA:
        return componer("ya devolvió con MADV_FREE %s de los %s de su RSS.", mucho, junto_a);
    default:
        return componer(
            "gasta %s en tablas de páginas, que no salen en el RSS ni en sus %s de "
            "PSS.",
            mucho, junto_a);
    }
}

static const char *frase_de_restos(const struct hallazgo *h)
{
    if (h->tipo == DESCRIPTORES)
        return componer("termina sin cerrar %s.", cuanto(h));
    if (h->tipo == HILOS)
        return componer("termina sin recoger %s.", cuanto(h));
    if (h->tipo == ZOMBIS)
        return componer("termina sin esperar a sus hijos, y deja %s.", cuanto(h));
    if (h->forma == SE_PIERDE)
        return componer("pierde %s: ya nada apunta a esa memoria, y nadie podrá liberarla.",
                        cuanto(h));
    if (h->forma == QUIZA_SE_PIERDE)
        return componer("quizá pierde %s: solo quedan punteros a su interior.", cuanto(h));
    return componer("termina sin %s %s.", h->tipo == MMAP ? "desmapear" : "liberar", cuanto(h));
}

/* El límite que más aprieta, por el nombre con el que se pone. */
static const char *el_limite(const struct registro *r, bool lo_mataron)
{
    entero direcciones = r->limites.direcciones, datos = r->limites.datos;
    if (lo_mataron)
        return r->limites.cgroup
                   ? componer("El límite de su cgroup es de %s.", en_tamano(r->limites.cgroup))
                   : "";
    if (!direcciones && !datos)
        return "No hay ningún ulimit: pedía más de lo que tiene la máquina.";
    bool de_datos = datos && (!direcciones || datos < direcciones);
    entero limite = de_datos ? datos : direcciones;
    return componer("El límite es de %s («ulimit -%c %lld»).", en_tamano(limite),
                    de_datos ? 'd' : 'v', limite / KIB);
}

static const char *el_limite_de_pila(const struct registro *r)
{
    return r->limites.pila ? componer(", que es de %s («ulimit -s»)", en_tamano(r->limites.pila))
                           : "";
}

static const char *frase_de_senal(const char *senal)
{
    static const char *const CAUSAS[][2] = {
        {"SEGV", "tocó memoria que no es suya («Segmentation fault»)"},
        {"BUS", "tocó un mapeo más allá del final de su archivo, o una dirección mal alineada"},
        {"ABRT", "abortó, por un assert, una excepción sin atrapar o un daño que notó la libc"},
        {"FPE", "dividió un entero entre cero"}};
    for (size_t i = 0; i < CUANTOS(CAUSAS); i++)
        if (igual(senal, CAUSAS[i][0]))
            return componer("murió por la señal SIG%s: %s.", senal, CAUSAS[i][1]);
    return *senal ? componer("murió por la señal SIG%s.", senal) : "murió por una señal.";
}

static const char *frase_de_error(const struct registro *r, const struct error_de_memoria *e)
{
    static const char *const FRASES[][2] = {
        {"dos_veces", "libera dos veces el mismo bloque."},
        {"no_es_bloque", "libera algo que no es el principio de un bloque de malloc."},
        {"mezcla",
         "libera con la función que no es: malloc va con free, new con delete, y new[] "
         "con delete[]."},
        {"sin_inicializar", "usa un valor sin inicializar."},
        {"salto",
         "salta a una dirección donde no hay código. Suele ser por salirse de un array local, y "
         "pisar la dirección de retorno."},
        {"solape", "copia entre dos zonas que se solapan, y para eso está memmove."},
        {"tamaño", "pide un tamaño absurdo, que quizá era un número negativo."}};
    for (size_t i = 0; i < CUANTOS(FRASES); i++)
        if (igual(e->que, FRASES[i][0]))
            return FRASES[i][1];

    const char *toca = igual(e->acceso, "lectura") ? "lee" : "usa";
    if (igual(e->acceso, "escritura"))
        toca = "escribe en";
    if (igual(e->que, "liberado"))
        return componer("%s un bloque después de liberarlo con free.", toca);
    if (igual(e->que, "después") || igual(e->que, "antes"))
        return componer("%s lo que hay %s de un bloque de %s.", toca,
                        igual(e->que, "antes") ? "antes del principio" : "más allá del final",
                        en_tamano(e->bloque));
    if (igual(e->que, "nulo"))
        return componer("%s lo que apunta un puntero NULL.", toca);
    if (igual(e->que, "pila_muerta"))
        return componer("%s una variable local de una función que ya volvió.", toca);
    if (igual(e->que, "recursión"))
        return componer("desborda la pila%s, con una recursión sin fin o demasiado honda.",
                        el_limite_de_pila(r));
    if (igual(e->que, "marco_grande"))
        return componer("tiene %s en variables locales, que no caben en la pila%s.",
                        e->bytes ? en_tamano(e->bytes) : "demasiado", el_limite_de_pila(r));
    if (igual(e->que, "señal"))
        return frase_de_senal(senal_de(r));
    return componer("%s una dirección que no es suya, o que es de solo lectura.", toca);
}

static const char *frase_de_fallo(const struct registro *r, const struct hallazgo *h)
{
    if (h->error)
        return componer("%s%s%s", frase_de_error(r, h->error),
                        h->error->veces > 1 ? componer(" Pasa %lld veces.", h->error->veces) : "",
                        h->error->mortal && !igual(h->error->que, "señal") ? " Murió por eso."
                                                                           : "");
    if (h->tipo == PILA)
        return componer("murió al desbordar la pila%s.", el_limite_de_pila(r));
    if (h->tipo == ERROR)
        return frase_de_senal(senal_de(r));
    if (h->dueno && !h->bytes)
        return "pidió un tamaño absurdo, que quizá era un número negativo, y recibió NULL.";
    if (h->dueno)
        return componer("se quedó sin memoria: pidió %s, y recibió NULL. %s%s", en_tamano(h->bytes),
                        el_limite(r, false),
                        *senal_de(r) ? componer(" Luego murió por SIG%s.", senal_de(r)) : "");
    if (h->gravedad == PROBLEMA)
        return componer("el kernel lo mató por falta de memoria («Killed»). %s",
                        el_limite(r, true));
    return "murió por la señal SIGKILL («Killed»), pero no consta que fuera por falta de memoria.";
}

const char *frase_del_hallazgo(const struct registro *registro, const struct hallazgo *h)
{
    switch (h->forma) {
    case FALLO:
        return frase_de_fallo(registro, h);
    case ES_MUCHO:
        return frase_de_nivel(h);
    case SE_PIERDE:
    case QUIZA_SE_PIERDE:
    case QUEDO:
        return frase_de_restos(h);
    default:
        return frase_de_subida(h);
    }
}
