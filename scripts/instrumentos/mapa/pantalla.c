/* El terminal: cuánto mide, cómo se redibuja, y cómo dejarlo como estaba. */
#include "dibujo.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ALTERNATIVA_SIN_CURSOR "\033[?1049h\033[?25l"
#define NORMAL_CON_CURSOR "\033[?25h\033[?1049l"

static volatile sig_atomic_t ocupada;

bool pantalla_disponible(void)
{
    const char *tipo = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(tipo && strcmp(tipo, "dumb") == 0);
}

bool pantalla_con_color(void)
{
    const char *sin_color = getenv("NO_COLOR");
    return pantalla_disponible() && !(sin_color && *sin_color);
}

void pantalla_medir(int *filas, int *columnas)
{
    struct winsize medida = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &medida);
    *filas = medida.ws_row ? medida.ws_row : 24;
    *columnas = medida.ws_col ? medida.ws_col : 80;
}

/* Con write, porque printf no se puede usar mientras se atiende una señal. */
static void enviar(const char *orden)
{
    ssize_t escritos = write(STDOUT_FILENO, orden, strlen(orden));
    (void)escritos; /* si el terminal ya no está, no hay nada que arreglar */
}

void pantalla_devolver(void)
{
    if (ocupada)
        enviar(SIN_ATRIBUTOS DOBLAR_FILAS NORMAL_CON_CURSOR);
    ocupada = false;
}

/* Deja que la señal haga lo de siempre. De raise solo se vuelve tras Ctrl-Z y fg. */
static void atender(int senal)
{
    struct sigaction nuestra;
    pantalla_devolver();
    sigaction(senal, &(struct sigaction){.sa_handler = SIG_DFL}, &nuestra);
    raise(senal);
    sigaction(senal, &nuestra, NULL);
    ocupada = true;
    enviar(ALTERNATIVA_SIN_CURSOR);
}

void pantalla_ocupar(void)
{
    static const int SENALES[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGTSTP, SIGALRM,
                                  SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT, SIGSEGV, SIGBUS};
    struct sigaction accion = {.sa_handler = atender, .sa_flags = SA_RESTART | SA_NODEFER};
    for (size_t i = 0; i < sizeof SENALES / sizeof *SENALES; i++)
        sigaction(SENALES[i], &accion, NULL);
    atexit(pantalla_devolver);
    ocupada = true;
    enviar(ALTERNATIVA_SIN_CURSOR);
}
