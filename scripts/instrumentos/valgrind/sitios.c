/*
 * Tras cada mensaje de Memcheck viene su pila, de dentro afuera:
 *
 *     ==7== 4,096 bytes in 2 blocks are definitely lost in loss record 1 of 3
 *     ==7==    at 0x48417B4: malloc (vg_replace_malloc.c:381)
 *     ==7==    by 0x109146: atender (servidor.c:12)
 */
#include "flujo.h"
#include "fugas.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

struct traduccion {
    const char *ingles, *espanol;
};

static const struct traduccion ACCESOS[] = {
    {"Invalid read", "lectura indebida"},
    {"Invalid write", "escritura indebida"},
    {"Invalid free", "liberación indebida"},
    {"Mismatched free", "mezcla de malloc, new o new[] con el free o el delete de otro"},
    {"Jump to the invalid address", "salto a una dirección no válida"},
    {"points to unaddressable", "llamada al sistema con un puntero no válido"},
    {"Source and destination overlap", "copia entre zonas que se solapan"},
    {0}};
static const char SIN_INICIALIZAR[] = "uso de un valor sin inicializar";

static const struct traduccion DIRECCIONES[] = {
    {"not stack'd, malloc'd", "en una dirección que no es de nadie, como la de un puntero nulo"},
    {"'s stack", "en la pila"},
    {" free'd", "en un bloque que ya liberó"},
    {" after a block", "más allá del final de un bloque que pidió"},
    {" before a block", "antes del principio de un bloque que pidió"},
    {" inside a block", "en un bloque que pidió"},
    {0}};

/* Si una señal termina el proceso, la libc no suelta las pilas que guardaba para reutilizarlas. */
enum { PILAS_GUARDADAS = 8 };

struct lista {
    struct sitio *de;
    size_t n;
};

struct busqueda {
    struct flujo archivo;
    const char *mensaje; /* la línea que toca, sin su «==PID== »; NULL al acabar */
    struct lista perdidos, alcanzables, hilos;
    struct sitios sitios;
};

static const char *traducir(const struct traduccion *tabla, const char *mensaje)
{
    while (tabla->ingles && !strstr(mensaje, tabla->ingles))
        tabla++;
    return tabla->espanol;
}

static void avanzar(struct busqueda *b)
{
    do
        b->mensaje = flujo_leer(&b->archivo);
    while (b->mensaje && strncmp(b->mensaje, "==", 2) != 0);
    if (b->mensaje) {
        b->mensaje += strspn(b->mensaje, "=0123456789");
        b->mensaje += strspn(b->mensaje, " ");
    }
}

static const char *marco_de(const char *mensaje)
{
    if (!mensaje || (strncmp(mensaje, "at 0x", 5) != 0 && strncmp(mensaje, "by 0x", 5) != 0))
        return NULL;
    const char *dos_puntos = strstr(mensaje, ": ");
    return dos_puntos ? dos_puntos + 2 : NULL;
}

/* Lee la pila que sigue al mensaje, y se queda con su dueño. */
static struct sitio leer_pila(struct busqueda *b)
{
    struct sitio sitio = {0};
    enum interes mejor = SIN_NOMBRE;
    avanzar(b);
    for (const char *marco; (marco = marco_de(b->mensaje)); avanzar(b)) {
        enum interes interes = marco_interes(marco);
        if (mejor != PROPIO)
            sitio.proposito = marco_proposito(sitio.proposito, marco);
        if (interes > mejor || !*sitio.funcion) {
            static char copia[FLUJO_MAX_LINEA];
            snprintf(copia, sizeof copia, "%s", interes == DEL_CARGADOR ? MARCO_CARGADOR : marco);
            snprintf(sitio.lugar, sizeof sitio.lugar, "%s", marco_partir(copia));
            snprintf(sitio.funcion, sizeof sitio.funcion, "%.199s", copia);
            mejor = interes;
        } else if (interes == PROPIO && !*sitio.desde) {
            snprintf(sitio.desde, sizeof sitio.desde, "%s", marco);
        }
    }
    return sitio;
}

static void agregar(struct lista *lista, struct sitio sitio)
{
    lista->de = vector_crecer(lista->de, lista->n, sizeof sitio);
    lista->de[lista->n++] = sitio;
}

/* Los hilos que seguían vivos se van descontando de los bloques de hilos que aparecen. */
static void leer_bloques(struct busqueda *b, cifra *hilos_vivos)
{
    cifra bytes = registro_numero_tras(b->mensaje, "");
    cifra bloques = registro_numero_tras(b->mensaje, " bytes in ");
    bool alcanzable = strstr(b->mensaje, "still reachable"),
         dudoso = strstr(b->mensaje, "possibly");
    bool con_colgados = strstr(b->mensaje, " indirect) ");
    struct sitio sitio = leer_pila(b);
    sitio.con_colgados = con_colgados;
    sitio.bytes = bytes;
    sitio.bloques = bloques;
    if (!dudoso || sitio.proposito != DE_UN_HILO || bloques <= 0) {
        agregar(alcanzable ? &b->alcanzables : &b->perdidos, sitio);
        return;
    }
    cifra vivos = bloques < *hilos_vivos ? bloques : *hilos_vivos;
    *hilos_vivos -= vivos;
    sitio.bloques -= vivos;
    sitio.bytes = bytes * sitio.bloques / bloques;
    b->sitios.de_hilos_vivos += bytes - sitio.bytes;
    if (sitio.bloques > 0) {
        agregar(&b->perdidos, sitio);
        agregar(&b->hilos, sitio);
    }
}

static void leer_acceso(struct busqueda *b, const char *tipo)
{
    struct acceso acceso = {.tipo = tipo, .sitio = leer_pila(b)};
    if (b->mensaje && strncmp(b->mensaje, "Address ", 8) == 0) {
        acceso.donde = traducir(DIRECCIONES, b->mensaje);
        acceso.bloque = leer_pila(b);
    }
    b->sitios.acceso = acceso;
}

/* Un acceso indebido pesa más que un valor sin inicializar, aunque llegue después. */
static const char *error_que_importa(const struct busqueda *b)
{
    const char *anterior = b->sitios.acceso.tipo;
    if (!anterior && strstr(b->mensaje, " uninitialised "))
        return SIN_INICIALIZAR;
    return !anterior || anterior == SIN_INICIALIZAR ? traducir(ACCESOS, b->mensaje) : NULL;
}

static void leer_proceso(struct busqueda *b, const char *ruta, const struct registro *proceso)
{
    cifra hilos_vivos = proceso->hilos_vivos + (proceso->por_senal ? PILAS_GUARDADAS : 0);
    bool al_salir = false; /* el programa puede pedir antes sus propias búsquedas de fugas */
    flujo_abrir(&b->archivo, ruta);
    do
        avanzar(b);
    while (b->mensaje && strncmp(b->mensaje, "Parent PID: ", 12) != 0);
    while (b->mensaje) {
        const char *error = error_que_importa(b);
        al_salir |= strcmp(b->mensaje, "HEAP SUMMARY:") == 0;
        if (error)
            leer_acceso(b, error);
        else if (al_salir && strstr(b->mensaje, " in loss record ") &&
                 !strstr(b->mensaje, "indirectly lost")) /* ya van con el bloque del que cuelgan */
            leer_bloques(b, &hilos_vivos);
        else
            avanzar(b);
    }
    flujo_cerrar(&b->archivo);
}

static int por_lugar(const struct sitio *uno, const struct sitio *otro)
{
    int orden = strcmp(uno->funcion, otro->funcion);
    return orden ? orden : strcmp(uno->lugar, otro->lugar);
}

static int por_bytes(const void *a, const void *b)
{
    const struct sitio *uno = a, *otro = b;
    if (uno->bytes == otro->bytes)
        return por_lugar(uno, otro);
    return uno->bytes < otro->bytes ? 1 : -1;
}

static int por_lugar_y_bytes(const void *a, const void *b)
{
    int orden = por_lugar(a, b);
    return orden ? orden : por_bytes(a, b);
}

/* Suma los de una misma línea, que conserva su mayor llamador. Libera la lista. */
static void elegir_mayores(struct lista lista, struct sitio *mayores, size_t cuantos)
{
    if (!lista.de)
        return;
    qsort(lista.de, lista.n, sizeof *lista.de, por_lugar_y_bytes);
    size_t n = 1;
    for (size_t i = 1; i < lista.n; i++) {
        if (por_lugar(&lista.de[n - 1], &lista.de[i]) != 0) {
            lista.de[n++] = lista.de[i];
            continue;
        }
        lista.de[n - 1].bytes += lista.de[i].bytes;
        lista.de[n - 1].bloques += lista.de[i].bloques;
    }
    qsort(lista.de, n, sizeof *lista.de, por_bytes);
    memcpy(mayores, lista.de, (n < cuantos ? n : cuantos) * sizeof *mayores);
    free(lista.de);
}

struct sitios sitios_buscar(const struct analisis *analisis)
{
    struct busqueda b = {0};
    for (size_t i = 0; i < analisis->n; i++) {
        const struct registro *proceso = &analisis->registros[i];
        if (!proceso->causa)
            leer_proceso(&b, analisis_archivo(analisis, proceso, "log"), proceso);
    }
    elegir_mayores(b.perdidos, b.sitios.perdido, MAYORES);
    elegir_mayores(b.alcanzables, b.sitios.alcanzable, MAYORES);
    elegir_mayores(b.hilos, &b.sitios.sin_join, 1);
    return b.sitios;
}
