#include "instrumentos/orden/orden.h"
#include "massif.h"
#include "prosa.h"
#include "salida.h"

#include <string.h>

/* Por debajo de las dos cosas a la vez, unos bloques no son noticia. */
enum { POCOS_BYTES = 16 * KIB, POCOS_BLOQUES = 10 };

static const char *nombre(const char *funcion, const char *lugar)
{
    return orden_texto(*lugar ? "%.200s (%.100s)" : "%.200s", funcion, lugar);
}

static void pedir_lineas(const char *funcion, const char *lugar)
{
    if (!strchr(lugar, ':') && *funcion != '(')
        decir("Para ver el archivo y la línea, compila con -g.");
}

static void decir_el_pico(const struct perfil *perfil)
{
    const char *pico = tamano(perfil->curva[perfil->mayor].heap);
    const char *que = perfil->de_paginas ? "mapeados" : "pedidos";
    if (!perfil->duenos.n) {
        decir("En el pico hay %s %s.", pico, que);
        return;
    }
    const struct dueno *dueno = &perfil->duenos.de[0];
    pedir_lineas(dueno->funcion, dueno->lugar);
    decir("En el pico hay %s %s. %s, con %s, es %s.", pico, que,
          perfil->del_arbol == perfil->mayor ? "El mayor dueño" : "En el mayor árbol, el primero",
          tamano(dueno->bytes), nombre(dueno->funcion, dueno->lugar));
}

static bool lo_libera(const struct crecimiento *crece)
{
    return crece->al_final < crece->hasta / 2;
}

/* De una lista de crecimientos, qué hacer con el primero. */
static const char *consejo(const struct perfil *perfil, const struct crecimiento *crece)
{
    if (crece->proposito == DE_UN_ARCHIVO) /* sus búferes los libera la libc al salir */
        return "Tiene cada vez más archivos abiertos: si ya no los usa, falta fclose o closedir.";
    if (lo_libera(crece)) {
        for (int i = 0; i < CRECIMIENTOS; i++)
            if (crece[i].proposito == DE_UN_HILO && lo_libera(&crece[i]))
                return "Sube con el número de hilos y baja con ellos: no es una fuga.";
        return "Lo libera al acabar, y Memcheck no verá nada. Es normal en un solo trabajo. Si es "
               "una caché o una cola, ponle un tope.";
    }
    if (crece->proposito == DE_UN_HILO) {
        if (crece->proceso && crece->proceso->hilos_vivos < POCOS_BLOQUES)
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
    decir("%s crece%s hasta %s.", nombre(crece->funcion, crece->lugar),
          crece->sin_parar && !lo_libera(crece) ? " sin parar," : "", tamano(crece->hasta));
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
    if (!hasta_la_salida || perfil->de_paginas || ultima->heap < POCOS_BYTES || !ultima->duenos.n)
        return;
    const struct dueno *mayor = ultima->duenos.de;
    for (size_t i = 0; i < ultima->duenos.n; i++)
        if (ultima->duenos.de[i].bytes > mayor->bytes)
            mayor = &ultima->duenos.de[i];
    decir("Al salir quedan %s, sobre todo de %s. Para saber si se perdieron, usa --memcheck.",
          tamano(ultima->heap), nombre(mayor->funcion, mayor->lugar));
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
              texto("función", crece[i].funcion),
              solo_si(*crece[i].lugar, texto("lugar", crece[i].lugar)));

    if (picos && picos[0].proceso->causa) {
        decir("No hay cifras: %s.", picos[0].proceso->causa);
    } else if (perfil->curva[perfil->mayor].heap == 0) {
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

static bool es_noticia(const struct sitio *sitio)
{
    return sitio->bytes >= POCOS_BYTES || sitio->bloques >= POCOS_BLOQUES;
}

static void decir_bloques(const char *verbo, const struct sitio *sitio)
{
    decir("%s %s en %lld %s que pide %s%s%s.", verbo, tamano(sitio->bytes), sitio->bloques,
          sitio->bloques == 1 ? "bloque" : "bloques", nombre(sitio->funcion, sitio->lugar),
          *sitio->desde ? ", desde " : "", sitio->desde);
}

static void decir_el_error(const struct acceso *acceso)
{
    decir("Arregla primero este error: %s en %s.", acceso->tipo,
          nombre(acceso->sitio.funcion, acceso->sitio.lugar));
    if (acceso->donde && *acceso->bloque.funcion)
        decir("Ocurre %s %s.", acceso->donde, nombre(acceso->bloque.funcion, acceso->bloque.lugar));
    else if (acceso->donde)
        decir("Ocurre %s.", acceso->donde);
}

static void decir_lo_perdido(const struct sitio *perdido)
{
    decir_bloques("Pierde", perdido);
    if (perdido->proposito == DE_UN_ARCHIVO)
        decir("Son de archivos que abre: falta fclose o closedir.");
    else if (perdido->con_colgados)
        decir(
            "Ahí entra lo que colgaba: una lista, un árbol o un ciclo de shared_ptr que nadie "
            "libera.");
    else
        decir("Al salir ya nada apunta a su comienzo: falta un free o un delete.");
}

static void decir_lo_alcanzable(const struct sitio *alcanzable)
{
    decir_bloques("Al salir conserva", alcanzable);
    if (alcanzable->proposito == DE_UN_ARCHIVO && alcanzable->bloques >= POCOS_BLOQUES)
        decir("Son archivos que abre y no cierra: falta fclose o closedir.");
    else if (alcanzable->bloques >= POCOS_BLOQUES)
        decir("No están perdidos, pero si son más cuanto más dura el programa, se acumulan.");
}

/* De lo más grave a lo menos. Unos pocos bytes perdidos nunca van delante. */
void conclusion_de_memcheck(const struct fugas *fugas)
{
    const struct sitios *sitios = &fugas->sitios;
    const struct sitio *perdido = sitios->perdido, *alcanzable = sitios->alcanzable;
    while (perdido < sitios->perdido + MAYORES - 1 && perdido->proposito == DE_UN_HILO)
        perdido++; /* esos tienen su propia frase */
    bool pierde = es_noticia(perdido), acumula = alcanzable->bloques >= POCOS_BLOQUES;
    bool conserva_mas = acumula && alcanzable->bytes > 10 * perdido->bytes;

    fase("conclusión");
    if (es_na(fugas->perdidos)) {
        decir("No hay cifras: %s.", fugas->causa);
        return;
    }
    if (fugas->causa)
        decir("Algún proceso quedó sin revisar: %s.", fugas->causa);
    if (sitios->acceso.tipo)
        decir_el_error(&sitios->acceso);
    if (sitios->sin_join.bloques)
        decir(
            "De los hilos que crea %s, %lld %s su pila tras acabar: falta pthread_join o "
            "pthread_detach.",
            nombre(sitios->sin_join.funcion, sitios->sin_join.lugar), sitios->sin_join.bloques,
            sitios->sin_join.bloques == 1 ? "conserva" : "conservan");
    if (conserva_mas || (!pierde && (acumula || alcanzable->bytes >= MIB)))
        decir_lo_alcanzable(alcanzable);
    if (pierde)
        decir_lo_perdido(perdido);
    else if (perdido->bytes)
        decir("Lo perdido es poco, y solo importa si se repite: %s que pide %s.",
              tamano(perdido->bytes), nombre(perdido->funcion, perdido->lugar));
    if (perdido->bytes)
        pedir_lineas(perdido->funcion, perdido->lugar);
    if (pierde || sitios->acceso.tipo || sitios->sin_join.bloques)
        return;
    if (!fugas->pedidos) {
        decir(
            "Memcheck no vio ningún malloc. Para ver lo que se pide con mmap o sbrk, usa "
            "--paginas.");
    } else if (!acumula || alcanzable->proposito != DE_UN_ARCHIVO) {
        if (!perdido->bytes && !fugas->causa)
            decir("No pierde ningún bloque.");
        decir("Memcheck solo mira al salir, y no ve crecer una caché.");
        decir("Para saber quién crece, repite sin --memcheck.");
    }
}
