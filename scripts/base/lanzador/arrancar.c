/* Del fork al exec. */
#include "interno.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HOLGURA_KIB = 192 }; /* lo que aún toca execvp */

/* Lo que el hijo dice por el canal: justo antes de su exec y, si falla, otra vez. */
struct noticia {
    long maxrss, error;
};

static void dar_noticia(int canal, int error)
{
    struct rusage propio;
    getrusage(RUSAGE_SELF, &propio);
    send(canal, &(struct noticia){propio.ru_maxrss, error}, sizeof(struct noticia), MSG_NOSIGNAL);
}

static _Noreturn void ser_el_hijo(const struct lanzamiento *l, const int suyos[], int canal)
{
    if (l->trato == LANZADOR_AUXILIAR)
        setpgid(0, 0);
    if (l->trato == LANZADOR_JUZGADO)
        setsid();
    prctl(PR_SET_PDEATHSIG, l->trato == LANZADOR_JUZGADO ? SIGKILL : SIGTERM);
    if (read(canal, &(char){0}, 1) != 1) /* el padre ya murió */
        _exit(EXIT_FAILURE);

    for (int i = 0; i < LANZADOR_FLUJOS; i++)
        if (suyos[i] != -1)
            dup2(suyos[i], i);
    for (const char *const *variable = l->entorno; variable && *variable; variable++)
        putenv((char *)*variable);
    if (l->antes_de_exec)
        l->antes_de_exec();
    lanzador_devolver_senales(l->trato == LANZADOR_DEL_USUARIO);
    dar_noticia(canal, 0);
    if (!l->carpeta || chdir(l->carpeta) == 0)
        execvp(l->orden[0], (char *const *)l->orden);
    dar_noticia(canal, errno);
    _exit(EXIT_FAILURE);
}

/* Deja en *suyo el descriptor que recibirá el hijo, o -1 si hereda el nuestro. */
static bool abrir_flujo(struct lanzamiento *l, int i, int *suyo)
{
    int flujo = l->flujo[i], extremos[2];
    bool es_entrada = i == STDIN_FILENO;
    if (flujo == LANZADOR_HEREDADO && es_entrada && l->trato != LANZADOR_DEL_USUARIO)
        flujo = LANZADOR_NADA;

    if (flujo == LANZADOR_HEREDADO)
        return true;
    if (flujo == LANZADOR_NADA) {
        *suyo = open("/dev/null", O_RDWR | O_CLOEXEC);
    } else if (flujo != LANZADOR_TUBO) {
        *suyo = fcntl(flujo, F_DUPFD_CLOEXEC, 0);
    } else if (pipe2(extremos, O_CLOEXEC) == 0) {
        *suyo = extremos[es_entrada ? 0 : 1];
        l->tubo[i] = extremos[es_entrada ? 1 : 0];
        fcntl(l->tubo[i], F_SETFL, O_NONBLOCK);
    }
    return *suyo != -1;
}

static void crear_hijo(struct lanzamiento *l)
{
    int suyos[LANZADOR_FLUJOS] = {-1, -1, -1}, canal[2] = {-1, -1};
    bool listo = l->senales != -1 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, canal) == 0;
    for (int i = 0; i < LANZADOR_FLUJOS; i++)
        listo = listo && abrir_flujo(l, i, &suyos[i]);
    pid_t pid = listo ? fork() : -1;
    if (pid == 0) {
        close(canal[0]);
        ser_el_hijo(l, suyos, canal[1]);
    }
    if (pid == -1)
        l->error = errno;
    else
        l->pid = pid;
    l->canal = canal[0];
    close(canal[1]);
    for (int i = 0; i < LANZADOR_FLUJOS; i++)
        if (suyos[i] != -1)
            close(suyos[i]);
}

/* Desde aquí las señales se leen al esperar, y nunca llegan a media muestra. */
static void retener_senales(struct lanzamiento *l)
{
    sigset_t senales = lanzador_paradas();
    sigaddset(&senales, SIGCHLD);
    if (l->trato == LANZADOR_DEL_USUARIO) {
        sigaddset(&senales, SIGINT); /* tras un «&» llega ignorada, pero kill -INT debe valer */
        sigaddset(&senales, SIGUSR1);
        sigaddset(&senales, SIGUSR2);
        sigaddset(&senales, SIGALRM);
    }
    sigprocmask(SIG_BLOCK, &senales, &l->mascara);
    l->senales = signalfd(-1, &senales, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* Sus huérfanos pasarán a ser hijos nuestros, y no de init. */
static void adoptar(struct lanzamiento *l)
{
    pid_t previos[LANZADOR_MAX_AJENOS] = {0};
    lanzador_hijos(l, previos, LANZADOR_MAX_AJENOS);
    memcpy(l->ajenos, previos, sizeof previos);
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) == -1 && l->trato == LANZADOR_DEL_USUARIO)
        avisar("este kernel no deja adoptar huérfanos: los del comando no se contarán");
}

void lanzador_preparar(struct lanzamiento *l)
{
    for (int i = 0; i < LANZADOR_FLUJOS; i++)
        l->tubo[i] = -1;
    retener_senales(l);
    if (!l->orden)
        return;
    if (l->trato != LANZADOR_AUXILIAR)
        adoptar(l);
    crear_hijo(l);
    l->quedan = true;
}

static void no_arranco(struct lanzamiento *l)
{
    if (l->pid)
        waitpid(l->pid, NULL, 0);
    l->acabo = true;
    l->quedan = false;
    l->estado = l->error == ENOENT ? 127 : 126;
    if (l->trato != LANZADOR_DEL_USUARIO)
        return;
    const char *nombre = l->orden[0];
    if (l->error == ENOENT && !strchr(nombre, '/') && access(nombre, F_OK) == 0)
        avisar("%s: no existe en el PATH; para el de esta carpeta, escribe ./%s", nombre, nombre);
    else if (l->error == ENOENT && access(nombre, F_OK) == 0)
        avisar("%s: no existe su intérprete; mira su línea «#!»", nombre);
    else if (l->error == ENOENT)
        avisar("%s: no existe", nombre);
    else if (l->error == EACCES)
        avisar("%s: sin permiso de ejecución", nombre);
    else
        avisar("%s: no se pudo ejecutar (%s)", nombre, strerror(l->error));
}

bool lanzador_soltar(struct lanzamiento *l)
{
    if (!l->orden)
        return true;
    if (l->pid && send(l->canal, "", 1, MSG_NOSIGNAL) == 1) {
        struct noticia noticia;
        while (read(l->canal, &noticia, sizeof noticia) > 0) { /* exec lo cierra */
            l->heredado_kib = noticia.maxrss + HOLGURA_KIB;
            l->error = (int)noticia.error;
        }
    }
    close(l->canal);
    if (l->error)
        no_arranco(l);
    return !l->error;
}

bool lanzador_arrancar(struct lanzamiento *l)
{
    lanzador_preparar(l);
    return lanzador_soltar(l);
}

int lanzador_ejecutar(struct lanzamiento *l)
{
    lanzador_arrancar(l);
    return lanzador_terminar(l);
}

static bool es_ejecutable(const char *ruta)
{
    struct stat datos;
    return stat(ruta, &datos) == 0 && S_ISREG(datos.st_mode) && access(ruta, X_OK) == 0;
}

const char *buscar_programa(const char *programa)
{
    if (strchr(programa, '/'))
        return es_ejecutable(programa) ? programa : NULL;
    const char *camino = getenv("PATH");
    for (camino = camino ? camino : "/bin:/usr/bin";; camino++) {
        int largo = (int)strcspn(camino, ":");
        const char *ruta = componer("%.*s%s/%s", largo, camino, largo ? "" : ".", programa);
        if (es_ejecutable(ruta))
            return ruta;
        camino += largo;
        if (!*camino)
            return NULL;
    }
}
