#include "base/capturar.h"
#include "base/sistema.h"
#include "massif.h"
#include "prosa.h"
#include "salida.h"

#include <string.h>

enum { POCOS_HILOS = 10 };

static const char *nombre(const struct dueno *dueno)
{
    return componer(*dueno->lugar ? "%.200s (%.100s)" : "%.200s", dueno->funcion, dueno->lugar);
}

static void decir_el_pico(const struct perfil *perfil)
{
    const struct instantanea *pico = &perfil->curva[perfil->mayor];
    const char *cuanto =
        componer("%s %s", tamano(pico->heap), perfil->de_paginas ? "mapeados" : "pedidos");
    if (pico->pilas)
        cuanto = componer("%s: %s y %s de pila", tamano(pico->heap + pico->pilas), cuanto,
                          tamano(pico->pilas));
    if (!perfil->duenos.n) {
        decir("En el pico hay %s.", cuanto);
        return;
    }
    const struct dueno *dueno = &perfil->duenos.de[0];
    bool sin_nombre = strncmp(dueno->funcion, "??? (in ", 8) == 0;
    if (sin_nombre ? !es_del_sistema(dueno->funcion + 8)
                   : *dueno->camino && !strchr(dueno->lugar, ':'))
        decir("Para ver el archivo y la línea, compila con -g.");
    decir("En el pico hay %s. %s, con %s, es %s.", cuanto,
          perfil->del_arbol == perfil->mayor ? "El mayor dueño" : "En el mayor árbol, el primero",
          tamano(dueno->bytes), nombre(dueno));
}

static bool lo_libera(const struct crecimiento *crece)
{
    return crece->al_final < crece->hasta / 2;
}

/* De una lista de crecimientos, qué hacer con el primero. */
static const char *consejo(const struct perfil *perfil, const struct crecimiento *crece)
{
    if (crece->dueno.proposito == DE_UN_ARCHIVO) /* sus búferes los libera la libc al salir */
        return "Tiene cada vez más archivos abiertos: si ya no los usa, falta fclose o closedir.";
    if (lo_libera(crece)) {
        for (int i = 0; i < CRECIMIENTOS; i++)
            if (crece[i].dueno.proposito == DE_UN_HILO && lo_libera(&crece[i]))
                return "Sube con el número de hilos y baja con ellos: no es una fuga.";
        return "Lo libera al acabar, y Memcheck no verá nada. Es normal en un solo trabajo. Si es "
               "una caché o una cola, ponle un tope.";
    }
    if (crece->dueno.proposito == DE_UN_HILO) {
        if (crece->proceso && crece->proceso->hilos_vivos < POCOS_HILOS)
            return "Son hilos que acabaron y conservan su pila: falta pthread_join o "
                   "pthread_detach.";
        return "Es memoria de hilos: crea cada vez más.";
    }
    if (perfil->de_paginas)
        return "Sigue mapeado al acabar. Si lo pide con mmap, busca el munmap que falta.";
    return "Sigue pedido al acabar. Para saber si se pierde o solo se acumula, usa --memcheck.";
}

static void decir_quien_crece(const struct perfil *perfil, const struct crecimiento *crece)
{
    decir("%s crece%s hasta %s.", nombre(&crece->dueno),
          crece->sin_parar && !lo_libera(crece) ? " sin parar," : "", tamano(crece->hasta));
    if (strstr(crece->dueno.camino, " < "))
        decir("Lo pide por este camino: %s.", crece->dueno.camino);
    decir("%s", consejo(perfil, crece));
}

static void decir_que_nadie_crece(const struct perfil *perfil, bool hasta_la_salida)
{
    const struct instantanea *ultima = &perfil->curva[perfil->n - 1];
    for (size_t i = 0; i < perfil->n; i++)
        if (!perfil->curva[i].detallada && perfil->curva[i].heap > 0) {
            decir("Para saber quién crece faltan árboles: toma el perfil con --detailed-freq=1.");
            return;
        }
    decir("No se ve a nadie crecer de forma sostenida%s.",
          perfil->de_paginas ? "" : " con malloc. Lo que pida con mmap solo sale con --paginas");
    if (!hasta_la_salida || perfil->de_paginas || !ultima->duenos.n)
        return;
    const struct dueno *mayor = ultima->duenos.de;
    for (size_t i = 0; i < ultima->duenos.n; i++)
        if (ultima->duenos.de[i].bytes > mayor->bytes)
            mayor = &ultima->duenos.de[i];
    if (ultima->heap >= crecimiento_minimo(mayor))
        decir("Al salir quedan %s, sobre todo de %s. Para saber si se perdieron, usa --memcheck.",
              tamano(ultima->heap), nombre(mayor));
}

void conclusion_de_massif(const struct perfil *perfil, const struct pico_de_proceso *picos,
                          size_t n)
{
    struct crecimiento crece[CRECIMIENTOS] = {0};
    if (!picos)
        crecimiento_buscar(perfil, NULL, crece);
    for (size_t i = 0; picos && i < n; i++)
        for (size_t j = 0; j < CRECIMIENTOS; j++)
            crecimiento_anotar(crece, picos[i].crece[j]);

    fase("conclusión");
    for (int i = 0; i < CRECIMIENTOS && crece[i].subida; i++)
        linea(quien("crece %d", i + 1), en_bytes("hasta", crece[i].hasta),
              en_bytes("al_final", crece[i].al_final),
              n > 1 ? cuenta("PID", crece[i].proceso->pid) : NADA,
              texto("función", crece[i].dueno.funcion),
              solo_si(*crece[i].dueno.lugar, texto("lugar", crece[i].dueno.lugar)),
              solo_si(*crece[i].dueno.camino, texto("camino", crece[i].dueno.camino)));

    if (picos && picos[0].proceso->causa) {
        decir("No hay cifras: %s.", picos[0].proceso->causa);
    } else if (perfil->curva[perfil->mayor].total == 0) {
        decir(
            "Massif no vio ningún malloc. Para ver lo que se pide con mmap o sbrk, usa --paginas.");
        if (!picos)
            decir("Tampoco ve el malloc de un binario estático.");
    } else {
        decir_el_pico(perfil);
        if (crece[0].subida && picos && crece[0].proceso != picos[0].proceso)
            decir("Lo que sigue es de otro proceso, el %ld.", crece[0].proceso->pid);
        if (crece[0].subida)
            decir_quien_crece(perfil, &crece[0]);
        else
            decir_que_nadie_crece(perfil, picos != NULL);
    }
}
