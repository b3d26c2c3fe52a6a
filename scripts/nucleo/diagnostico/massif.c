#include "massif.h"
#include "base/sistema.h"
#include "base/texto.h"
#include "nucleo/formato/consulta.h"
#include "nucleo/formato/fila.h"
#include "palabras.h"

enum { POCOS_HILOS = 10 };

/* Las filas del registro de las que sale la conclusión. */
struct visto {
    struct fila pico, dueno, al_final, dueno_al_final, general;
    struct fila *crecen; /* del peor al mejor */
    size_t n_crecen;
    bool de_paginas;
    bool medido; /* lo tomó el kit, así que llega hasta la salida */
};

COMO_PRINTF static void decir(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    parrafo((struct pagina){.destino = stdout}, "%s", vcomponer(formato, argumentos));
    va_end(argumentos);
}

static const char *tamano(struct fila fila, const char *clave)
{
    return en_tamano(fila_numero(fila, clave));
}

static const char *nombre(struct fila dueno)
{
    const char *lugar = fila_texto(dueno, "lugar");
    return componer(*lugar ? "%.200s (%.100s)" : "%.200s", fila_texto(dueno, "funcion"), lugar);
}

static bool le_falta_la_linea(struct fila dueno)
{
    const char *funcion = fila_texto(dueno, "funcion");
    if (empieza(funcion, "??? (in "))
        return !es_del_sistema(funcion + strlen("??? (in "));
    return fila_tiene(dueno, "camino") && !strchr(fila_texto(dueno, "lugar"), ':');
}

static void decir_el_pico(const struct visto *v)
{
    entero heap = fila_numero(v->pico, "heap"), pilas = fila_numero(v->pico, "pilas");
    const char *cuanto = componer("%s %s", en_tamano(heap), v->de_paginas ? "mapeados" : "pedidos");
    if (pilas)
        cuanto = componer("%s: %s y %s de pila", en_tamano(heap + pilas), cuanto, en_tamano(pilas));
    if (le_falta_la_linea(v->dueno))
        decir("Para ver el archivo y la línea, compila con -g.");
    decir("En el pico hay %s.", cuanto);
    bool del_pico = fila_numero(v->pico, "caminos_de") == fila_numero(v->pico, "instantanea");
    if (fila_tiene(v->dueno, "bytes"))
        decir("%s, con %s, es %s.", del_pico ? "El mayor dueño" : "En el mayor árbol, el primero",
              tamano(v->dueno, "bytes"), nombre(v->dueno));
}

static bool lo_libera(struct fila crece)
{
    return fila_numero(crece, "al_final") < fila_numero(crece, "hasta") / 2;
}

static bool es_para(struct fila crece, const char *proposito)
{
    return igual(fila_texto(crece, "para"), proposito);
}

static const char *consejo(const struct visto *v)
{
    struct fila peor = v->crecen[0];
    if (es_para(peor, "archivo")) /* sus búferes los libera la libc al salir */
        return "Tiene cada vez más archivos abiertos: si ya no los usa, falta fclose o closedir.";
    if (lo_libera(peor)) {
        for (size_t i = 0; i < v->n_crecen; i++)
            if (es_para(v->crecen[i], "hilo") && lo_libera(v->crecen[i]))
                return "Sube con el número de hilos y baja con ellos: no es una fuga.";
        return "Lo libera al acabar, y Memcheck no verá nada. Es normal en un solo trabajo. Si es "
               "una caché o una cola, ponle un tope.";
    }
    if (es_para(peor, "hilo") && v->medido && fila_numero(peor, "hilos_vivos") < POCOS_HILOS)
        return "Son hilos que acabaron y conservan su pila: falta pthread_join o pthread_detach.";
    if (es_para(peor, "hilo"))
        return "Es memoria de hilos: crea cada vez más.";
    if (v->de_paginas)
        return "Sigue mapeado al acabar. Si lo pide con mmap, busca el munmap que falta.";
    return "Sigue pedido al acabar. Para saber si se pierde o solo se acumula, usa --memcheck.";
}

static void decir_quien_crece(const struct visto *v)
{
    struct fila peor = v->crecen[0];
    if (fila_tiene(peor, "pid") && fila_numero(peor, "pid") != fila_numero(v->general, "pid"))
        decir("Lo que sigue es de otro proceso, el %lld.", fila_numero(peor, "pid"));
    bool sin_parar = fila_numero(peor, "sin_parar") && !lo_libera(peor);
    decir("%s crece%s hasta %s.", nombre(peor), sin_parar ? " sin parar," : "",
          tamano(peor, "hasta"));
    if (strstr(fila_texto(peor, "camino"), " < "))
        decir("Lo pide por este camino: %s.", fila_texto(peor, "camino"));
    decir("%s", consejo(v));
}

static void decir_que_nadie_crece(const struct visto *v)
{
    if (fila_numero(v->general, "faltan_arboles")) {
        decir("Para saber quién crece faltan árboles: toma el perfil con --detailed-freq=1.");
        return;
    }
    decir("No se ve a nadie crecer de forma sostenida%s.",
          v->de_paginas ? "" : " con malloc. Lo que pida con mmap solo sale con --paginas");
    if (v->medido && !v->de_paginas && fila_tiene(v->dueno_al_final, "funcion"))
        decir("Al salir quedan %s, sobre todo de %s. Para saber si se perdieron, usa --memcheck.",
              tamano(v->al_final, "heap"), nombre(v->dueno_al_final));
}

static struct visto leer(const struct lectura *registro)
{
    size_t pico = buscar_fase(registro, "pico"), crecimiento = buscar_fase(registro, "crecimiento");
    struct visto v = {.pico = fila_de(registro, pico, ""),
                      .dueno = fila_de(registro, pico, "dueno 1"),
                      .al_final = fila_de(registro, pico, "al final"),
                      .dueno_al_final = fila_de(registro, crecimiento, "al final"),
                      .general = fila_de(registro, crecimiento, "")};
    v.de_paginas = igual(fila_texto(fila_de(registro, 0, ""), "modo"), "páginas");
    v.medido = fila_tiene(v.general, "pid");
    for (struct fila f = primera_fila(registro, "crecimiento"); f.sujeto; f = siguiente_fila(f))
        if (empieza(f.sujeto, "crece "))
            AGREGAR(v.crecen, v.n_crecen, f);
    return v;
}

/* Sus claves desde «para» solo sirven para elegir las frases. */
static void escribir_crecimiento(struct fila crece)
{
    printf("  %s:", crece.sujeto);
    for (size_t i = crece.desde; i < crece.hasta; i++) {
        const struct medida *m = &crece.lectura->medidas[i];
        const char *clave = serie_de(crece.lectura, m)->clave;
        if (igual(clave, "para"))
            break;
        printf("%s %s=%s%s%s", i > crece.desde ? ";" : "", clave, m->valor, *m->unidad ? " " : "",
               m->unidad);
    }
    putchar('\n');
}

void concluir_de_massif(const struct lectura *registro)
{
    struct visto v = leer(registro);
    puts("\nFASE: conclusión");
    for (size_t i = 0; i < v.n_crecen; i++)
        escribir_crecimiento(v.crecen[i]);
    if (fila_tiene(v.general, "sin_cifras")) {
        decir("No hay cifras: %s.", fila_texto(v.general, "sin_cifras"));
    } else if (fila_numero(v.pico, "total") == 0) {
        decir(
            "Massif no vio ningún malloc. Para ver lo que se pide con mmap o sbrk, usa --paginas.");
        if (!v.medido)
            decir("Tampoco ve el malloc de un binario estático.");
    } else {
        decir_el_pico(&v);
        if (v.n_crecen)
            decir_quien_crece(&v);
        else
            decir_que_nadie_crece(&v);
    }
}
