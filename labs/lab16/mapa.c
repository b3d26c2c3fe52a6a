/*
 * El RSS dice cuántas páginas; pagemap dice cuáles. Aquí se leen, sin root y sin tocar el proceso.
 * De dibujarlas se encarga scripts/instrumentos/mapa/.
 */
#include "escaneo.h"
#include "fallar.h"
#include "instrumentos/mapa/visor.h"
#include "opciones.h"
#include "proceso.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: mapa [--seguir] [--mapeo DIRECCIÓN] PID\n"
    "Dibuja las páginas de un proceso tuyo. En un terminal, los mapeos mayores; en una tubería o\n"
    "un archivo, todos, con sus cuentas en páginas. Con NO_COLOR=1 usa letras en vez de colores.\n"
    "  --seguir           redibuja hasta que el proceso termine, y marca lo último que cambió\n"
    "  --mapeo DIRECCIÓN  solo el mapeo que la contiene; en hexadecimal, como en maps o pmap\n";

/* pagemap tiene 8 bytes por página virtual. Sin root oculta el marco físico, pero no estos bits. */
#define BIT_PRESENTE (1ULL << 63)
#define BIT_SWAP (1ULL << 62)
#define BIT_ARCHIVO (1ULL << 61) /* también lo lleva la memoria de MAP_SHARED */
#define BIT_GUARDA (1ULL << 58)  /* MADV_GUARD_INSTALL: lleva el de swap sin estar allí */
#define BIT_EXCLUSIVA (1ULL << 56)
#define BITS (BIT_PRESENTE | BIT_SWAP | BIT_ARCHIVO | BIT_GUARDA | BIT_EXCLUSIVA)

static enum estado clasificar(uint64_t entrada, const struct zona *zona)
{
    if (!(entrada & BIT_PRESENTE))
        return (entrada & BIT_SWAP) && !(entrada & BIT_GUARDA) ? EN_SWAP : AUSENTE;
    /* En un mapeo anónimo, solo la página enorme de ceros puede llevar el bit de archivo. */
    if (entrada == ENTRADA_DE_CEROS || ((entrada & BIT_ARCHIVO) && zona->anonima))
        return DE_CEROS;
    /* De un mapeo MAP_SHARED no importa de dónde sale la página, sino si alguien más la usa. */
    if ((entrada & BIT_ARCHIVO) && zona->permisos[3] == 'p')
        return DE_ARCHIVO;
    return entrada & BIT_EXCLUSIVA ? EXCLUSIVA : COMPARTIDA;
}

/* Las entradas iguales y seguidas se clasifican de una vez. */
static void apuntar(struct censo *censo, struct zona *zona, uint64_t entrada, uint64_t primera,
                    uint64_t n)
{
    censo_apuntar(censo, zona, clasificar(entrada, zona), primera, n);
    if ((entrada & BIT_PRESENTE) && (entrada & BIT_EXCLUSIVA))
        zona->cuentas.exclusivas += (cifra)n; /* también las de archivo: es el USS */
}

static int leer_zona(int pagemap, struct censo *censo, struct zona *zona)
{
    for (uint64_t pagina = zona->primera; pagina < zona->fin;) {
        uint64_t entradas[LOTE], n = zona->fin - pagina < LOTE ? zona->fin - pagina : LOTE;
        ssize_t leidos = pread(pagemap, entradas, n * 8, (off_t)(pagina * 8));
        if (leidos != (ssize_t)(n * 8))
            return leidos == -1 ? errno : ESRCH;

        bool marcadas = false;
        for (uint64_t i = 0, fin = 0; i < n; i = fin) {
            /* La página de ceros es igual que una heredada con fork: presente y no exclusiva. */
            if (!marcadas && (entradas[i] & BIT_PRESENTE) && !(entradas[i] & BIT_EXCLUSIVA)) {
                marcar_ceros(pagemap, entradas, pagina, n);
                marcadas = true;
            }
            uint64_t entrada = entradas[i] & BITS;
            while (fin < n && (entradas[fin] & BITS) == entrada)
                fin++;
            apuntar(censo, zona, entrada, pagina + i, fin - i);
        }
        pagina += n;
        if (!(entradas[n - 1] & BITS))
            pagina = saltar_hueco(pagemap, pagina, zona->fin);
    }
    return 0;
}

/* dir es un /proc/PID abierto: maps da sus mapeos, y pagemap, las páginas de cada uno. */
static int censar(int dir, struct censo *censo)
{
    int pagemap = openat(dir, "pagemap", O_RDONLY);
    if (pagemap == -1)
        return errno;
    int error = censo_leer_maps(censo, dir, hay_escaneo(pagemap));
    for (size_t i = 0; i < censo->n_zonas && !error; i++)
        if (!censo->zonas[i].ilegible)
            error = leer_zona(pagemap, censo, &censo->zonas[i]);
    close(pagemap);
    return error;
}

int main(int argc, char **argv)
{
    bool seguir = false;
    const char *mapeo = NULL;
    char **resto = leer_opciones(argc, argv, AYUDA,
                                 OPCIONES(BANDERA("seguir", &seguir), TEXTO("mapeo", &mapeo)));
    if (!*resto)
        fallar("falta el PID; mira --ayuda");
    nada_mas(resto + 1);
    int pid = (int)leer_numero("el PID", *resto, 1, MAX_PID);
    return visor_mostrar(pid, mapeo, seguir, censar);
}
