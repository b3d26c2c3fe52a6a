#include "teclado.h"
#include "base/archivo.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"

#include <ctype.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

enum { MAX_BLANCOS = 10000 };

static bool interrumpida;
static sigset_t mascara; /* la de antes de aplazar las señales */

bool en_un_terminal(void)
{
    return isatty(STDIN_FILENO);
}

/* Byte a byte: lo que sobre de la entrada es de quien venga después. */
static size_t leer_hasta_el_salto(char *linea, size_t cabe)
{
    static const int PARADAS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t paradas;
    sigemptyset(&paradas);
    for (size_t i = 0; i < CUANTOS(PARADAS); i++)
        sigaddset(&paradas, PARADAS[i]);
    struct pollfd espera[] = {{STDIN_FILENO, POLLIN, 0}, {signalfd(-1, &paradas, 0), POLLIN, 0}};
    size_t n = 0;
    while (n < cabe && (n == 0 || linea[n - 1] != '\n')) {
        poll(espera, CUANTOS(espera), -1);
        interrumpida = espera[1].revents != 0;
        if (interrumpida || read(STDIN_FILENO, &linea[n], 1) != 1)
            break;
        n++;
    }
    close(espera[1].fd);
    return n;
}

/* Un Ctrl-C tira la línea a medias. NOFLSH la conserva, y sin ICANON el terminal la entrega. */
static size_t leer_sin_perder_nada(char *linea, size_t cabe)
{
    struct termios original;
    if (tcgetattr(STDIN_FILENO, &original) == -1)
        return leer_hasta_el_salto(linea, cabe);
    struct termios modo = original;
    modo.c_lflag |= NOFLSH;
    tcsetattr(STDIN_FILENO, TCSANOW, &modo);
    size_t n = leer_hasta_el_salto(linea, cabe);
    if (interrumpida) {
        modo.c_lflag &= ~(tcflag_t)ICANON;
        modo.c_cc[VMIN] = modo.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &modo);
        ssize_t pendientes = read(STDIN_FILENO, &linea[n], cabe - n);
        n += pendientes > 0 ? (size_t)pendientes : 0;
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &original);
    return n;
}

char *leer_linea(void)
{
    static char linea[4 * MAX_EXPLICACION];
    static int blancos;
    if (interrumpida)
        return NULL;
    entregar_salida();
    mascara = lanzador_aplazar();
    size_t n = leer_sin_perder_nada(linea, sizeof linea - 1);
    if (!interrumpida)
        lanzador_atender(mascara);
    for (size_t i = 0; i < n; i++) {
        if (linea[i] == '\0')
            fallar("la entrada trae bytes nulos: las respuestas deben ser texto UTF-8");
        blancos = isspace((unsigned char)linea[i]) ? blancos + 1 : 0;
        if (blancos > MAX_BLANCOS)
            fallar("la entrada pasa del límite de %d espacios o saltos seguidos", MAX_BLANCOS);
    }
    linea[n] = '\0';
    linea[strcspn(linea, "\n")] = '\0';
    return n ? linea : NULL;
}

char *leer_contestacion(void)
{
    char *linea = leer_linea();
    while (linea && !*recortar(linea) && !en_un_terminal())
        linea = leer_linea();
    if (interrumpida) /* el terminal puede haberse cerrado, y aún hay que guardar la línea */
        return linea && *recortar(linea) ? recortar(copiar(linea)) : NULL;
    if (!linea || !en_un_terminal()) /* nadie ha pulsado Enter */
        putchar('\n');
    entregar_salida();
    if (linea && !es_legible(linea))
        fallar("la entrada: %s", queja());
    return linea ? recortar(copiar(linea)) : NULL;
}

bool hay_interrupcion(void)
{
    return interrumpida;
}

void atender_interrupcion(const char *despedida)
{
    if (!interrumpida)
        return;
    fprintf(stderr, "\n%s\n", despedida);
    lanzador_atender(mascara);
}
