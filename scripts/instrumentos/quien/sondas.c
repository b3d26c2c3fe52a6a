/*
 * Crea la memoria compartida y lee sus fichas. No la mapea, porque a nosotros también nos limita
 * ulimit -v. La escribe un programa quizá corrupto: nada se da por bueno.
 */
#include "base/arena.h"
#include "base/sistema.h"
#include "interno.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_ZONAS = 128 << 10, ZONAS_ENTRE_RECOGIDAS = 64 };

struct sonda *sondas;
size_t n_sondas;

static int compartida = -1;
static size_t n_zonas;
static bool congelado;

static off_t posicion_de(size_t numero)
{
    return (off_t)numero * SONDA_BYTES_POR_ZONA;
}

int compartida_crear(void)
{
    struct rlimit archivos = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &archivos);
    n_zonas = MAX(MIN(archivos.rlim_cur / SONDA_BYTES_POR_ZONA, MAX_ZONAS), 2);
    struct sonda_cabecera cabecera = {.firma = SONDA_FIRMA};
    int fd = memfd_create("memlab-sonda", MFD_CLOEXEC);
    if (fd != -1 && ftruncate(fd, posicion_de(n_zonas)) == 0 &&
        write(fd, &cabecera, sizeof cabecera) == sizeof cabecera)
        compartida = fd;
    return compartida;
}

bool compartida_llena(void)
{
    return n_sondas == n_zonas;
}

bool compartida_leer(size_t numero, size_t posicion, void *destino, size_t bytes)
{
    return pread(compartida, destino, bytes, posicion_de(numero) + (off_t)posicion) ==
           (ssize_t)bytes;
}

static void leer_ficha(size_t numero)
{
    struct sonda *s = &sondas[numero];
    compartida_leer(numero, 0, &s->ficha, sizeof s->ficha);
    s->ficha.nombre[sizeof s->ficha.nombre - 1] = '\0';
    s->ficha.n_sitios = MIN(s->ficha.n_sitios, SONDA_SITIOS);
    s->ficha.n_texto = MIN(s->ficha.n_texto, SONDA_TEXTO);
    if (s->programa || s->ficha.pid <= 0)
        return;
    char programa[PATH_MAX] = "";
    compartida_leer(numero, offsetof(struct sonda_zona, texto[SONDA_PROGRAMA]), programa,
                    sizeof programa - 1);
    s->programa = texto_unico(programa);
    s->del_sistema = es_del_sistema(programa);
}

static void recoger(size_t numero)
{
    leer_ficha(numero);
    if (sondas[numero].programa)
        pilas_recoger(numero);
}

/* Las zonas que aún pueden cambiar, de la más antigua a la más nueva. */
static size_t *abiertas, n_abiertas;

static void buscar_zonas_nuevas(void)
{
    struct sonda_cabecera cabecera = {0};
    compartida_leer(0, 0, &cabecera, sizeof cabecera);
    while (n_sondas <= cabecera.repartidas && !compartida_llena()) {
        if (n_sondas > 0)
            AGREGAR(abiertas, n_abiertas, n_sondas);
        AGREGAR(sondas, n_sondas, (struct sonda){0});
    }
    for (size_t i = 0; i < n_abiertas; i++)
        if (!sondas[abiertas[i]].programa)
            leer_ficha(abiertas[i]);
}

static size_t ultima_abierta_de(int pid)
{
    for (size_t i = n_abiertas; i-- > 0;)
        if (sondas[abiertas[i]].ficha.pid == pid)
            return abiertas[i];
    return 0;
}

static bool termino(size_t numero)
{
    int pid = sondas[numero].ficha.pid;
    return pid > 0 && (ultima_abierta_de(pid) != numero ||
                       (kill(pid, 0) == -1 && errno == ESRCH)); /* solo pregunta */
}

/* Un make ejecuta miles de programas: la RAM de sus zonas se devuelve según terminan. */
static void recoger_las_terminadas(void)
{
    for (size_t i = 0; i < n_abiertas; i++)
        sondas[abiertas[i]].termino = termino(abiertas[i]);
    size_t quedan = 0;
    for (size_t i = 0; i < n_abiertas; i++) {
        size_t numero = abiertas[i];
        if (!sondas[numero].termino) {
            abiertas[quedan++] = numero;
            continue;
        }
        recoger(numero);
        fallocate(compartida, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, posicion_de(numero),
                  SONDA_BYTES_POR_ZONA);
    }
    n_abiertas = quedan;
}

static void poner_al_dia(void)
{
    static size_t en_la_ultima_recogida;
    buscar_zonas_nuevas();
    if (n_sondas >= en_la_ultima_recogida + ZONAS_ENTRE_RECOGIDAS) {
        en_la_ultima_recogida = n_sondas;
        recoger_las_terminadas();
    }
}

/* Pudo hacer exec de un programa que no carga la sonda. Si ya no se sabe, se supone que no. */
static bool sigue_en_su_programa(const struct sonda *s)
{
    char ruta[PATH_MAX] = "";
    if (readlink(componer_provisional("/proc/%d/exe", s->ficha.pid), ruta, sizeof ruta - 1) == -1)
        return true;
    return strcmp(ruta, s->programa) == 0 || strstr(ruta, " (deleted)");
}

static cifra paginas_de(size_t desde, size_t hasta)
{
    size_t pagina = (size_t)getpagesize();
    return hasta > desde ? (cifra)((hasta - 1) / pagina - desde / pagina + 1) : 0;
}

struct quien_totales totales_de(size_t numero)
{
    const size_t texto = offsetof(struct sonda_zona, texto);
    const size_t sitios = offsetof(struct sonda_zona, sitios);
    const struct sonda_ficha *f = &sondas[numero].ficha;
    cifra anonimas = 0, compartidas = 1; /* la cabecera */
    for (size_t i = 0; i < sizeof f->tocadas; i++)
        anonimas += __builtin_popcount(f->tocadas[i]);
    compartidas += paginas_de(0, texto + f->n_texto);
    compartidas += paginas_de(sitios, sitios + f->n_sitios * sizeof(struct sonda_sitio));
    return (struct quien_totales){.sonda = (int)numero,
                                  .vivos = f->total[SONDA_MALLOC].vivos / KIB,
                                  .mapeados = f->total[SONDA_MMAP].vivos / KIB,
                                  .liberados = f->liberados / KIB,
                                  .bloques = f->total[SONDA_MALLOC].bloques,
                                  .reloj = f->reloj,
                                  .propia_anonima = anonimas * getpagesize() / KIB,
                                  .propia_compartida = compartidas * getpagesize() / KIB};
}

struct quien_totales quien_totales(int pid)
{
    if (compartida == -1)
        return (struct quien_totales){0};
    if (!congelado)
        poner_al_dia();
    size_t numero = ultima_abierta_de(pid);
    if (!numero || !sigue_en_su_programa(&sondas[numero]))
        return (struct quien_totales){0};
    if (!congelado)
        leer_ficha(numero);
    sondas[numero].consultada = true;
    return totales_de(numero);
}

void quien_congelar(void)
{
    if (compartida == -1 || congelado)
        return;
    congelado = true;
    buscar_zonas_nuevas();
    for (size_t i = 0; i < n_abiertas; i++) {
        sondas[abiertas[i]].termino = termino(abiertas[i]);
        recoger(abiertas[i]);
    }
}
