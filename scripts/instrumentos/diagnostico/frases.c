#include "frases.h"
#include "instrumentos/orden/orden.h"
#include "prosa.h"

#include <string.h>

static const char *sujeto(const struct hallazgo *h)
{
    if (!*h->proceso)
        return orden_texto("El proceso %d", h->pid);
    if (h->procesos > 1)
        return orden_texto("«%s» (PID %d, en un grupo de %lld procesos)", h->proceso, h->pid,
                           h->procesos);
    return orden_texto("«%s» (PID %d)", h->proceso, h->pid);
}

static const char *ritmo(const struct hallazgo *h)
{
    double por_segundo = (double)h->subida * SEGUNDO / (double)h->us / (h->cantidad ? 1 : KIB);
    bool lento = por_segundo < 0.1;
    return orden_texto("%s%s por %s", en_decimal(lento ? por_segundo * 60 : por_segundo),
                       h->cantidad ? "" : " MiB", lento ? "minuto" : "segundo");
}

const char *frase_autor(const struct autor *a)
{
    const struct quien_dueno *n = &a->nombre;
    if (!*n->funcion)
        return orden_texto("una función sin nombre%s%s", *n->lugar ? " de " : "", n->lugar);
    if (!*n->lugar)
        return n->funcion;
    return orden_texto("%s (%s%s%s)", n->funcion, n->lugar, *n->desde ? ", desde " : "", n->desde);
}

static void contar_memoria(const struct hallazgo *h)
{
    const char *que = h->tipo == H_MMAP ? "mapeos de mmap" : "bloques de malloc";
    if (h->cantidad)
        decir("%s mapea «%s» una y otra vez, sin munmap: %s, y ya van %lld. ", sujeto(h),
              h->archivo, ritmo(h), h->cantidad);
    else if (!h->us)
        decir("%s terminó sin liberar unos %s, en %s que pidió %s. ", sujeto(h), en_mib(h->kib),
              que, frase_autor(h->autor));
    else if (h->autor)
        decir("%s crece sin parar: unos %s, en %s que pide %s. Ya son unos %s. ", sujeto(h),
              ritmo(h), que, frase_autor(h->autor), en_mib(h->kib));
    else
        decir("%s crece sin parar: %s de memoria privada, y %s en lo que se midió. ", sujeto(h),
              ritmo(h), en_mib(h->kib));
    if (h->tipo == H_MMAP && h->autor && *h->autor->nombre.funcion)
        decir(
            "Comprueba que cada mmap tiene su munmap, con el mismo tamaño: Memcheck no ve esta "
            "memoria. ");
}

void frase_hallazgo(const struct caso *caso, const struct hallazgo *h)
{
    const char *quien = sujeto(h), *cuanto = en_mib(h->kib), *junto_a = en_mib(h->junto_a);
    switch (h->tipo) {
    case H_HILOS:
        if (h->junto_a > h->cantidad / 2)
            decir(
                "%s crea hilos que no terminan: %s, y ya son %lld. Mira en qué se quedan "
                "esperando. ",
                quien, ritmo(h), h->cantidad);
        else
            decir(
                "%s acumula pilas de hilos que ya terminaron: %s, y ya son %lld. Cada hilo "
                "necesita su pthread_join, o un pthread_detach. ",
                quien, ritmo(h), h->cantidad);
        decir("Mientras tanto, su memoria subió %s. ", cuanto);
        break;
    case H_DESCRIPTORES:
        decir("%s abre descriptores y no los cierra: %s, y ya son %lld. ", quien, ritmo(h),
              h->cantidad);
        if (h->autor)
            decir("Con ellos suben los bloques que pide %s. ", frase_autor(h->autor));
        decir("Al llegar a «ulimit -n» no podrá abrir más: busca el close o el fclose que falta. ");
        break;
    case H_ARCHIVOS:
        decir(
            "%s tiene abiertos archivos que viven en la RAM, como «%s»: ocupan %s que el RSS no "
            "muestra",
            quien, h->archivo, cuanto);
        decir("%s%s. Ciérralos y bórralos, o llévalos a un disco. ", h->us ? ", y suben " : "",
              h->us ? ritmo(h) : "");
        break;
    case H_COPIAS:
        decir(
            "%s compartía %s tras un fork, y al escribir en esas páginas las han ido copiando: ya "
            "ocupan %s más, aunque ningún RSS suba. Separa lo que se escribe, como los contadores, "
            "de lo que solo se lee. ",
            quien, junto_a, cuanto);
        if (h->us)
            decir("Copian %s. ", ritmo(h));
        if (strncmp(h->proceso, "python", strlen("python")) == 0)
            decir(
                "En Python, leer un objeto ya escribe su contador de referencias: guarda los datos "
                "en un array o en bytes. ");
        break;
    case H_RETENIDA:
        decir(
            "%s usa %s en bloques de malloc, pero el asignador se queda en RAM otros %s "
            "ya liberados: huecos entre bloques vivos, o arenas de hilos. No es una fuga. Guarda "
            "aparte los bloques que duran, y prueba malloc_trim(0). ",
            quien, h->junto_a < 2L * KIB ? "menos de 2 MiB" : orden_texto("unos %s", junto_a),
            cuanto);
        if (h->us)
            decir("Lo retenido sube %s. ", ritmo(h));
        break;
    case H_PICO:
        if (h->leidos)
            decir(
                "%s leyó %s, y por un momento llegó a ocupar %s. Si carga toda su entrada a la "
                "vez, el pico crecerá con ella: procésala por partes. ",
                quien, en_mib(h->leidos), cuanto);
        else
            decir(
                "%s tuvo un pico breve: %s más que sus %s habituales. Un límite de memoria mata "
                "por el pico, no por la media. ",
                quien, cuanto, junto_a);
        if (h->autor)
            decir("Quien más pidió fue %s: unos %s. ", frase_autor(h->autor),
                  en_mib(h->autor->en_el_pico));
        break;
    case H_ENORMES:
        decir(
            "%s tiene %s en páginas enormes, donde escribir un solo byte ocupa la página entera. ",
            quien, cuanto);
        if (es_na(caso->a_ceros))
            decir("No se pudo ver cuánto de eso usa. ");
        else
            decir("En una muestra, el %lld %% solo tenía ceros. ", caso->a_ceros);
        decir("Compara con madvise(MADV_NOHUGEPAGE), o junta los datos. ");
        break;
    case H_PEREZOSA:
        decir(
            "%s ya devolvió con MADV_FREE %s de los %s de su RSS. No es una fuga: el kernel se los "
            "quitará cuando le hagan falta. Con MADV_DONTNEED, el RSS bajaría en el acto. ",
            quien, cuanto, junto_a);
        break;
    case H_TABLAS:
        decir(
            "%s gasta %s en tablas de páginas, que no salen en el RSS ni en sus %s de PSS. Cada "
            "proceso paga las suyas, aunque comparta la memoria: usa hilos, páginas enormes o "
            "datos menos dispersos. ",
            quien, cuanto, junto_a);
        break;
    default:
        contar_memoria(h);
    }
}
