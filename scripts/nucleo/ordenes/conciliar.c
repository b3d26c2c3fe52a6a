/* Para memoria.sh --heap: por qué el pico residente y el de Massif no coinciden. */
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"
#include "nucleo/formato/consulta.h"
#include "ordenes.h"
#include "reparto.h"

#include <math.h>
#include <stdlib.h>

/* Lo que dijo cada ejecución, en el formato del kit. La que no dio resultado está vacía. */
struct informes {
    struct lectura nativo, bloques, paginas, memcheck;
};

struct parte {
    const char *clave;
    double kib;
    const char *que_es;
};

static struct lectura abrir(const char *ruta)
{
    struct contenido contenido;
    struct lectura lectura;
    exigir(leer_archivo(ruta, MAX_SALIDA_MIB, &contenido));
    exigir(leer_salida(contenido, ruta, &lectura));
    return lectura;
}

static const struct medida *medida_de(const struct lectura *lectura, const char *fase,
                                      const char *nombre)
{
    size_t i = buscar_fase(lectura, fase);
    struct selector selector = selector_de(nombre);
    const struct medida *medida = i == NINGUNO ? NULL : buscar(lectura, i, &selector, NULL);
    selector_liberar(&selector);
    return medida;
}

/* Tal como está escrita: un texto, con sus comillas. "" si no está. */
static const char *escrita(const struct lectura *lectura, const char *fase, const char *nombre)
{
    const struct medida *medida = medida_de(lectura, fase, nombre);
    return medida ? medida->valor : "";
}

static double kib(const struct lectura *lectura, const char *nombre)
{
    const struct medida *medida = medida_de(lectura, "pico", nombre);
    return medida ? round(valor_de(medida, false) * equivale(medida->unidad, "KiB")) : NAN;
}

static double o_cero(double valor)
{
    return isnan(valor) ? 0 : valor;
}

static struct medido medido_en(const struct informes *de)
{
    double fija = o_cero(kib(&de->nativo, "proceso 1.pila") + kib(&de->nativo, "proceso 1.datos"));
    return (struct medido){
        .dinamica = fmax(0, kib(&de->nativo, "proceso 1.anónima") - fija),
        .en_brk = o_cero(kib(&de->nativo, "proceso 1.heap")),
        .pedido = kib(&de->bloques, "heap"),
        .cabeceras = kib(&de->bloques, "extra"),
        .de_malloc = kib(&de->paginas, "origen.malloc"),
        .directo = kib(&de->paginas, "origen.directo"),
        .de_hilos = kib(&de->paginas, "origen.hilos"),
        .sin_camino = kib(&de->paginas, "origen desconocido.bytes"),
    };
}

static void imprimir_pedido(const struct lectura *bloques)
{
    double pedido = kib(bloques, "heap");
    if (isnan(pedido)) {
        puts("  pedido=NA; causa=\"Massif no dio el perfil del mayor proceso\"");
        return;
    }
    if (igual(escrita(bloques, "pico", "heap"), "0")) {
        puts("  pedido=NA; causa=\"Massif no vio ningún bloque: o no usa malloc, o es estático\"");
        return;
    }
    printf("  pedido=%.0f KiB; lo más que el mayor proceso tuvo pedido a malloc (Massif)\n",
           pedido);
    for (int i = 1; i <= 3; i++) {
        char bytes[32], funcion[32];
        snprintf(bytes, sizeof bytes, "dueño %d.bytes", i);
        snprintf(funcion, sizeof funcion, "dueño %d.función", i);
        if (kib(bloques, bytes) > pedido / 20)
            printf("  dueño %d: tiene=%.0f KiB; función=%s\n", i, kib(bloques, bytes),
                   escrita(bloques, "pico", funcion));
    }
}

static int de_mayor_a_menor(const void *una, const void *otra)
{
    double a = ((const struct parte *)una)->kib, b = ((const struct parte *)otra)->kib;
    return (a < b) - (a > b);
}

static void imprimir_partes(const struct lectura *nativo, struct reparto r, double pico)
{
    double pila = o_cero(kib(nativo, "proceso 1.pila"));
    double datos = o_cero(kib(nativo, "proceso 1.datos"));
    struct parte partes[] = {
        {"malloc", r.en_bloques, "bloques de malloc en uso"},
        {"cabeceras", r.cabeceras, "lo que malloc añade a cada bloque, que pesa si son pequeños"},
        {"retenida", r.retenida, "la guarda el asignador: huecos libres que no devolvió al kernel"},
        {"directa", r.directa, "mapeada directamente, sin malloc: un asignador propio, o hilos"},
        {"dudosa", r.dudosa, "de malloc o mapeada directamente: estas medidas no lo distinguen"},
        {"sin_explicar", r.sin_explicar, "bajo Valgrind no la pidió: ¿hace lo mismo cada vez?"},
        {"pila", pila, "la pila: variables locales y recursión"},
        {"globales", datos, "variables globales, suyas y de sus bibliotecas"},
        {"archivos", kib(nativo, "proceso 1.archivo"),
         "el programa, sus bibliotecas y otros archivos"},
        {"compartida", kib(nativo, "proceso 1.compartida"), "memoria compartida, fuera de malloc"},
        {"otros_procesos", pico - kib(nativo, "proceso 1.RSS"), "el RSS de los demás procesos"},
    };
    qsort(partes, CUANTOS(partes), sizeof *partes, de_mayor_a_menor);
    printf(
        "  De los %.0f KiB del pico residente, malloc explica el %.0f %%. El mayor proceso es "
        "%s:\n",
        pico, 100 * r.en_bloques / pico, escrita(nativo, "pico", "proceso 1.nombre"));
    double menores = 0;
    for (const struct parte *parte = partes; parte < partes + CUANTOS(partes); parte++) {
        if (parte->kib >= pico / 50 || igual(parte->clave, "malloc"))
            printf("    %s=%.0f KiB; %.0f %%, %s\n", parte->clave, parte->kib,
                   100 * parte->kib / pico, parte->que_es);
        else
            menores += parte->kib;
    }
    printf("    menores=%.0f KiB; las partes que no llegan al 2 %%\n", menores);
}

/* Lo que Massif cuenta y el RSS no. */
static void imprimir_exceso(const struct lectura *nativo, struct medido m, struct reparto r,
                            double margen)
{
    double sin_ver = fmax(0, kib(nativo, "registrado") - kib(nativo, "proceso 1.RSS"));
    double a_la_vez = fmin(m.pedido, m.de_malloc + m.sin_camino);
    double sin_tocar = a_la_vez - r.en_bloques - r.dudosa - sin_ver;
    if (sin_tocar > margen)
        printf(
            "  sin_tocar=%.0f KiB; pedida a malloc y nunca tocada%s: Massif la cuenta, el RSS no\n",
            sin_tocar, kib(nativo, "Swap") > margen ? ", o en swap" : "");
    if (m.pedido - a_la_vez > margen)
        puts("  El máximo de malloc fue en otro momento que el de las páginas mapeadas.");
    if (sin_ver > margen)
        printf("  Aviso: el reparto es de la mayor muestra, y un proceso llegó a %.0f KiB más.\n",
               sin_ver);
    if (isnan(kib(nativo, "proceso 1.pila")))
        puts("  Aviso: no se leyó smaps a tiempo, y la pila y las globales van en otra parte.");
}

/* Devuelve si Memcheck alcanza a ver la memoria que el programa pide en marcha. */
static bool explicar_pico(const struct informes *de)
{
    struct medido medido = medido_en(de);
    double pico = kib(&de->nativo, "muestreado");
    const char *causa = NULL;
    if (isnan(pico + kib(&de->nativo, "proceso 1.anónima")))
        causa = "ninguna muestra dio la memoria anónima del mayor proceso";
    else if (isnan(medido.pedido + medido.de_malloc))
        causa =
            "al repetir no hubo perfil del mayor proceso: ¿hace lo mismo cada vez? make, por "
            "ejemplo, "
            "no";
    if (causa) {
        printf("  malloc=NA; causa=\"%s\"\n", causa);
        return false;
    }

    /* Ni dos ejecuciones ni los contadores del kernel coinciden al KiB. */
    double margen = fmax(KIB, kib(&de->nativo, "proceso 1.RSS") / 20);
    struct reparto r = repartir(medido, margen);
    imprimir_partes(&de->nativo, r, pico);
    imprimir_exceso(&de->nativo, medido, r, margen);
    puts("  Es una estimación: junta los picos de varias ejecuciones.");
    /* De los demás procesos no se sabe cómo piden su memoria. */
    double ajena = kib(&de->nativo, "anónima") - kib(&de->nativo, "proceso 1.anónima");
    double compartida = kib(&de->nativo, "compartida");
    return r.directa + r.dudosa + r.sin_explicar + compartida + ajena < KIB;
}

static void explicar_fugas(const struct lectura *memcheck, bool lo_ve_todo)
{
    const char *veredicto = escrita(memcheck, "memcheck", "veredicto");
    puts("\nFASE: fugas");
    if (!*veredicto) {
        puts("  perdidos=NA; causa=\"Memcheck no dio resultado\"");
        return;
    }
    if (igual(veredicto, "\"ningún malloc\"") ||
        !es_numero(escrita(memcheck, "memcheck", "perdidos"))) {
        puts("  perdidos=NA; veredicto=\"no se sabe\"; causa=\"Memcheck no vio ningún malloc\"");
        return;
    }
    printf("  perdidos=%s B; alcanzables=%s B; bloques de malloc al salir, en todos los procesos\n",
           escrita(memcheck, "memcheck", "perdidos"), escrita(memcheck, "memcheck", "alcanzables"));
    if (igual(veredicto, "\"fuga\""))
        puts("  veredicto=\"fuga\"; massif.sh --memcheck dice dónde se pidieron");
    else if (!igual(veredicto, "\"sin fuga\""))
        puts("  veredicto=\"no se sabe\"; algún proceso quedó sin revisar");
    else if (!lo_ve_todo)
        puts("  veredicto=\"no se sabe\"; los bloques de malloc están bien, pero puede haber más");
    else
        puts("  veredicto=\"sin fuga\"; solo habla de los bloques de malloc, y de esta ejecución");
    if (!lo_ve_todo)
        puts(
            "  Memcheck no ve la memoria directa ni la compartida: ahí una fuga pasa inadvertida.");
}

int conciliar(char **argumentos)
{
    struct informes de = {abrir(argumentos[0]), abrir(argumentos[1]), abrir(argumentos[2]),
                          abrir(argumentos[3])};
    puts("\nFASE: heap");
    imprimir_pedido(&de.bloques);
    explicar_fugas(&de.memcheck, explicar_pico(&de));
    lectura_liberar(&de.nativo);
    lectura_liberar(&de.bloques);
    lectura_liberar(&de.paginas);
    lectura_liberar(&de.memcheck);
    return EXIT_SUCCESS;
}
