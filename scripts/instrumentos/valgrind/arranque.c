#define _GNU_SOURCE 1 /* memmem */

#include "arranque.h"
#include "instrumentos/lanzador/lanzador.h"
#include "vector.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DESCRIPTORES = 65536, MAX_QUEJA = 300 };

/* Lo busca como execvp. */
static int abrir_programa(const char *programa)
{
    const char *camino = getenv("PATH");
    if (strchr(programa, '/') || !camino)
        return open(programa, O_RDONLY | O_CLOEXEC);
    for (;; camino++) {
        char ruta[PATH_MAX];
        int largo = (int)strcspn(camino, ":");
        snprintf(ruta, sizeof ruta, "%.*s%s%s", largo, camino, largo ? "/" : "", programa);
        if (access(ruta, X_OK) == 0)
            return open(ruta, O_RDONLY | O_CLOEXEC);
        camino += largo;
        if (!*camino)
            return -1;
    }
}

static bool leer_en(int fd, size_t posicion, void *destino, size_t bytes)
{
    return pread(fd, destino, bytes, (off_t)posicion) == (ssize_t)bytes;
}

/* Si la ruta de su cargador dinámico contiene ese texto. */
static bool su_cargador_tiene(const char *programa, const char *texto)
{
    char cargador[PATH_MAX] = "";
    ElfW(Ehdr) elf;
    ElfW(Phdr) segmento;
    int fd = abrir_programa(programa);
    if (leer_en(fd, 0, &elf, sizeof elf) && memcmp(elf.e_ident, ELFMAG, SELFMAG) == 0)
        for (size_t i = 0; i < elf.e_phnum; i++)
            if (leer_en(fd, elf.e_phoff + i * sizeof segmento, &segmento, sizeof segmento) &&
                segmento.p_type == PT_INTERP && segmento.p_filesz < sizeof cargador)
                leer_en(fd, segmento.p_offset, cargador, segmento.p_filesz);
    close(fd);
    return strstr(cargador, texto) != NULL;
}

bool valgrind_es_dinamico(const char *programa)
{
    return su_cargador_tiene(programa, "ld");
}

bool valgrind_es_de_musl(const char *programa)
{
    return su_cargador_tiene(programa, "ld-musl");
}

/* Los nombres de los símbolos dinámicos son la única tabla de textos que se carga en memoria. */
bool valgrind_con_sanitizador(const char *programa)
{
    static const char INICIO[] = "san_init"; /* __asan_init, __tsan_init, __msan_init… */
    bool lo_lleva = false;
    ElfW(Ehdr) elf;
    ElfW(Shdr) seccion;
    int fd = abrir_programa(programa);
    if (leer_en(fd, 0, &elf, sizeof elf) && memcmp(elf.e_ident, ELFMAG, SELFMAG) == 0)
        for (size_t i = 0; i < elf.e_shnum; i++)
            if (leer_en(fd, elf.e_shoff + i * sizeof seccion, &seccion, sizeof seccion) &&
                seccion.sh_type == SHT_STRTAB && (seccion.sh_flags & SHF_ALLOC)) {
                char *nombres = malloc(seccion.sh_size);
                if (nombres && leer_en(fd, seccion.sh_offset, nombres, seccion.sh_size))
                    lo_lleva |= memmem(nombres, seccion.sh_size, INICIO, sizeof INICIO) != NULL;
                free(nombres);
            }
    close(fd);
    return lo_lleva;
}

struct palabras {
    const char **de;
    size_t n;
};

static void agregar(struct palabras *orden, const char *palabra)
{
    orden->de = (const char **)vector_crecer((void *)orden->de, orden->n, sizeof *orden->de);
    orden->de[orden->n++] = palabra;
}

const char **valgrind_orden(const char *const *opciones, const char *const *comando)
{
    /* No arranca con un límite enorme, como el de algunos contenedores. */
    struct rlimit limite;
    if (getrlimit(RLIMIT_NOFILE, &limite) == 0 && limite.rlim_cur > MAX_DESCRIPTORES)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){MAX_DESCRIPTORES, MAX_DESCRIPTORES});

    struct palabras orden = {0};
    agregar(&orden, "valgrind");
    agregar(&orden, "--command-line-only=yes"); /* ni .valgrindrc ni VALGRIND_OPTS */
    agregar(&orden, "--vgdb=no");
    if (valgrind_es_de_musl(comando[0])) /* su libc no tiene soname */
        agregar(&orden, "--soname-synonyms=somalloc=NONE");
    while (*opciones)
        agregar(&orden, *opciones++);
    agregar(&orden, "--");
    while (*comando)
        agregar(&orden, *comando++);
    agregar(&orden, NULL);
    return orden.de;
}

/* Deja su mensaje en una sola línea, de ASCII y sin blancos repetidos. */
static void recoger_queja(void *datos, int flujo, const char *bytes, size_t n)
{
    char *queja = datos;
    size_t largo = strlen(queja);
    (void)flujo;
    for (size_t i = 0; i < n && largo < MAX_QUEJA; i++) {
        if (bytes[i] > ' ' && bytes[i] <= '~' && !strchr("\"\\", bytes[i]))
            queja[largo++] = bytes[i];
        else if (queja[largo - 1] != ' ')
            queja[largo++] = ' ';
    }
    queja[largo] = '\0';
}

static const char *probar(const char *herramienta, const char *const *opciones)
{
    static char queja[MAX_QUEJA + 1];
    snprintf(queja, sizeof queja, "Valgrind no arranca con %s: ", herramienta);
    size_t sin_mensaje = strlen(queja);
    char temporal[PATH_MAX + 8]; /* si muere, no borra sus archivos */
    snprintf(temporal, sizeof temporal, "TMPDIR=%s",
             lanzador_temporal() ? lanzador_temporal() : "");
    const char **orden = valgrind_orden(opciones, LANZADOR_ORDEN("true"));
    struct lanzamiento prueba = {.orden = orden,
                                 .trato = LANZADOR_AUXILIAR,
                                 .flujo = {LANZADOR_NADA, LANZADOR_NADA, LANZADOR_TUBO},
                                 .entorno = LANZADOR_ORDEN(temporal),
                                 .al_recibir = recoger_queja,
                                 .datos = queja};
    int estado = lanzador_ejecutar(&prueba);
    free((void *)orden);
    if (prueba.error == ENOENT)
        return "Valgrind no está instalado";
    if (!queja[sin_mensaje])
        snprintf(queja + sin_mensaje, sizeof queja - sin_mensaje, "%s",
                 lanzador_como_termino(estado));
    return estado ? queja : NULL;
}

static const char *probar_memcheck(void)
{
    return probar("Memcheck", LANZADOR_ORDEN("--tool=memcheck", "-q", "--read-inline-info=no",
                                             "--undef-value-errors=no", "--leak-check=no"));
}

void valgrind_evitar_debuginfod(bool para_memcheck)
{
    const char *valor = getenv("DEBUGINFOD_URLS");
    char *servidores = valor ? strdup(valor) : NULL;
    if (!servidores)
        return;
    unsetenv("DEBUGINFOD_URLS");
    if (para_memcheck && probar_memcheck()) /* en Arch, de ahí salen los símbolos de ld.so */
        setenv("DEBUGINFOD_URLS", servidores, 1);
    free(servidores);
}

/* Memcheck necesita todo lo que necesita Massif, y los símbolos de ld.so: basta arrancarlo a él. */
const char *valgrind_queja(void)
{
    valgrind_evitar_debuginfod(true);
    const char *queja = probar("Massif", LANZADOR_ORDEN("--tool=massif", "--version"));
    return queja ? queja : probar_memcheck();
}
