/*
 * El servicio del reto 10. Leerlo no abre ninguna caja: todas llevan este mismo código, y solo
 * cambia su ETIQUETA, de la que sale el plan. Lo compila nuevo.sh.
 */
#include "nucleo/rangos/plan.h"

#include <err.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#ifndef ETIQUETA
#define ETIQUETA "Caja de muestra"
#endif

/* Así su nombre no llega al programa, y un perfil solo puede culpar a «atender». */
#define SIN_NOMBRE static inline __attribute__((always_inline))

enum { KIB = 1024, MIB = 1024 * KIB, MAX_LINEA = 128 };
enum { TOPE = 512 * MIB, RESERVADO = 256 * MIB, TROZO = 16 * KIB, TROZOS_DEL_PICO = 256 };
enum { CABEN_POCAS = 24, CABEN_TODAS = TOPE / MENOR_FALLO };

struct cache {
    size_t guardadas;
    struct {
        long cliente;
        void *datos;
    } entradas[CABEN_TODAS];
};

struct ficha {
    struct ficha *anterior;
};

/* Todo junto, porque los nombres de los campos tampoco llegan al programa. */
static struct {
    struct cache sin_limite, acotada;
    struct ficha *fichas;
    void *reserva;
    int memfd;
    off_t en_el_memfd;
    sem_t hilo_listo;
    size_t gastado;
} estado;

/* El mismo mensaje para todo: la causa diría la clase del fallo. */
static void exigir(bool concedido)
{
    if (!concedido)
        errx(EXIT_FAILURE,
             "el sistema no me da más recursos; mira «ulimit -a», o manda menos órdenes");
}

SIN_NOMBRE void *tocar(void *memoria, size_t bytes)
{
    exigir(memoria && memoria != MAP_FAILED);
    for (size_t i = 0; i < bytes; i += KIB)
        ((volatile char *)memoria)[i] = 1;
    return memoria;
}

SIN_NOMBRE void *bloque(size_t bytes)
{
    return tocar(malloc(bytes), bytes);
}

SIN_NOMBRE void *mapeo(size_t bytes)
{
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/*
 * Devuelve si el cliente era nuevo. Si está llena, hereda el bloque del más antiguo: uno liberado
 * se uniría a un hueco vecino, y curaría ese fallo.
 */
SIN_NOMBRE bool recordar(struct cache *cache, size_t caben, long cliente, size_t bytes)
{
    for (size_t i = 0; i < cache->guardadas && i < caben; i++)
        if (cache->entradas[i].cliente == cliente)
            return false;
    size_t sitio = cache->guardadas++ % caben;
    cache->entradas[sitio].cliente = cliente;
    if (!cache->entradas[sitio].datos)
        cache->entradas[sitio].datos = bloque(bytes);
    return true;
}

static void *trabajar(void *bytes)
{
    enum { YA_OCUPADO = 8 * KIB }; /* por el descriptor del hilo y sus primeras llamadas */
    char pila[*(size_t *)bytes - YA_OCUPADO];
    tocar(pila, sizeof pila);
    sem_post(&estado.hilo_listo);
    for (;;)
        pause();
    return NULL;
}

SIN_NOMBRE void dejar_un_hilo(size_t bytes)
{
    pthread_t hilo;
    pthread_attr_t atributos;
    pthread_attr_init(&atributos);
    pthread_attr_setstacksize(&atributos, bytes + MENOR_FALLO);
    exigir(pthread_create(&hilo, &atributos, trabajar, &bytes) == 0);
    pthread_attr_destroy(&atributos);
    sem_wait(&estado.hilo_listo);
}

/* El bloque anterior encoge cuando ya tiene otro detrás, y en su hueco no cabe el siguiente. */
SIN_NOMBRE void dejar_un_hueco(size_t bytes)
{
    struct ficha *nueva = bloque(bytes);
    nueva->anterior = estado.fichas ? realloc(estado.fichas, sizeof *nueva) : NULL;
    estado.fichas = nueva;
}

SIN_NOMBRE void subir_y_bajar(void)
{
    void *trozos[TROZOS_DEL_PICO];
    for (int i = 0; i < TROZOS_DEL_PICO; i++)
        trozos[i] = bloque(TROZO);
    for (int i = 0; i < TROZOS_DEL_PICO; i++)
        free(trozos[i]);
}

/* Devuelve los bytes que se queda un fallo. */
__attribute__((noinline)) static size_t atender(enum efecto efecto, size_t bytes, long cliente)
{
    switch (efecto) {
    case PERDIDOS:
        bloque(bytes);
        return bytes; /* NOLINT(clang-analyzer-unix.Malloc): de eso se trata */
    case CACHE:
        return recordar(&estado.sin_limite, CABEN_TODAS, cliente, bytes) ? bytes : 0;
    case MAPEOS:
        tocar(mapeo(bytes), bytes);
        return bytes;
    case HILOS:
        dejar_un_hilo(bytes);
        return bytes;
    case MEMFD:
        exigir(posix_fallocate(estado.memfd, estado.en_el_memfd, (off_t)bytes) == 0);
        estado.en_el_memfd += (off_t)bytes;
        return bytes;
    case HUECOS:
        dejar_un_hueco(bytes);
        return bytes;
    case CACHE_ACOTADA:
        recordar(&estado.acotada, CABEN_POCAS, cliente, bytes);
        return 0;
    case RESERVA:
        if (!estado.reserva)
            estado.reserva = tocar(mapeo(RESERVADO), 0);
        return 0;
    case PICO:
        subir_y_bajar();
        return 0;
    default:
        free(bloque(TROZO));
        return 0;
    }
}

static void preparar(void)
{
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* con páginas enormes, crecería a saltos */
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 * MAYOR_FALLO); /* todos los bloques, en el heap */
#else
    warnx("sin el malloc de glibc, algún fallo puede no verse: mídeme en un sistema que lo tenga");
#endif
    estado.memfd = memfd_create("datos", 0);
    exigir(estado.memfd != -1);
    sem_init(&estado.hilo_listo, 0, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
}

static void explicar(FILE *destino)
{
    fputs(ETIQUETA, destino);
    fputs("\nLee de su entrada una orden y un número de cliente por línea, como «abrir 7». Hay:\n ",
          destino);
    for (int i = 0; i < ORDENES_DE_LA_CAJA; i++)
        fprintf(destino, " %s", NOMBRE_DE_ORDEN[i]);
    fputc('\n', destino);
}

/* Se salta las líneas en blanco, y devuelve false cuando se acaba la entrada. */
static bool leer_orden(int *orden, long *cliente)
{
    static long numero;
    for (char linea[MAX_LINEA]; fgets(linea, sizeof linea, stdin);) {
        char nombre[MAX_LINEA], cifras[MAX_LINEA], sobra;
        const char *texto = strncmp(linea, "\uFEFF", 3) == 0 ? linea + 3 : linea;
        int campos = sscanf(texto, "%127s %18[0-9] %c", nombre, cifras, &sobra);
        numero++;
        if (campos == EOF && *linea)
            continue;
        *orden = campos == 2 ? buscar_orden(nombre) : SIN_ORDEN;
        if (*orden != SIN_ORDEN) {
            *cliente = strtol(cifras, NULL, 10);
            return true;
        }
        warnx("la línea %ld no es una orden con su número, como «abrir 7»; mira --ayuda", numero);
        if (!isatty(STDIN_FILENO))
            exit(2);
    }
    return false;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        bool pide_ayuda = !strcmp(argv[1], "--ayuda") || !strcmp(argv[1], "--help");
        explicar(pide_ayuda ? stdout : stderr);
        return pide_ayuda ? EXIT_SUCCESS : 2;
    }
    preparar();
    struct plan plan = plan_de(ETIQUETA);
    long cliente;
    for (int orden, previa = SIN_ORDEN; leer_orden(&orden, &cliente); previa = orden) {
        const struct papel *papel = plan.papeles;
        while (papel->orden != orden)
            papel++;
        bool actua = papel->previa == SIN_ORDEN || papel->previa == previa;
        estado.gastado += atender(actua ? papel->efecto : INOCUA, papel->bytes, cliente);
        if (estado.gastado >= TOPE)
            errx(EXIT_FAILURE, "he llegado a mi tope de memoria; manda menos órdenes");
        if (printf("%s %ld: hecho\n", NOMBRE_DE_ORDEN[orden], cliente) < 0)
            err(EXIT_FAILURE, "no puedo escribir");
    }
    return EXIT_SUCCESS;
}
