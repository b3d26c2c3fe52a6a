#include "jaula.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PLAZO_S = 300, MAX_INFORME_MIB = 16 };

/*
 * El juez es el proceso 1: el programa no puede matarlo, y al acabar él no queda nadie. Como su
 * ejecutable no se puede leer, el kernel tampoco deja tocar su memoria ni sus descriptores.
 */
static const char AISLAR[] =
    "bwrap --unshare-all --unshare-user --disable-userns --cap-drop ALL --as-pid-1 --new-session "
    "--die-with-parent --hostname jaula --clearenv --setenv PATH /usr/bin:/bin --proc /proc "
    "--dev /dev --size 268435456 --tmpfs /dev/shm --size 536870912 --tmpfs /tmp --chdir /fuentes";

/* Ni /usr/local, ni /usr/share, ni /opt. */
static const char SISTEMA[] =
    "/usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include /bin /lib /lib64 /etc/alternatives "
    "/etc/ld.so.cache";

/* Como el Makefile de nuevo.sh; el del alumno no se usa. */
static const char COMPILAR_Y_JUZGAR[] =
    "(set -- ./*.c; [ -e \"$1\" ] || exit 0\n"
    " ulimit -d 1048576; ulimit -f 131072\n"
    " timeout -v 60 cc -O2 -pthread -Wfatal-errors -o /tmp/programa \"$@\""
    " -I/kit/common /kit/libcommon.a -Wl,--as-needed -lm\n"
    ") </dev/null >&2 || exit 97\n"
    "exec \"$@\" </dev/null";

struct orden {
    const char **palabras;
    size_t n;
};

static void poner(struct orden *orden, const char *const *palabras)
{
    for (; *palabras; palabras++)
        AGREGAR(orden->palabras, orden->n, *palabras);
}
#define PONER(orden, ...) poner(orden, (const char *const[]){__VA_ARGS__, NULL})

/* Un kit puede estar instalado dentro de una carpeta del sistema, que puede tener dos nombres. */
static void tapar(struct orden *orden, const char *sistema, const char *secreto)
{
    char *fuera = ruta_real(sistema), *real = ruta_real(secreto);
    if (!fuera || !real || !empieza(real, componer("%s/", fuera)))
        return;
    char *dentro = componer("%s%s", sistema, real + strlen(fuera));
    PONER(orden, "--tmpfs", dentro, "--remount-ro", dentro);
}

/* Solo se llama en el hijo, que no libera nada. */
static char **orden_de_bwrap(const char *taller, const char *carpetas, const char *const *juez)
{
    struct orden orden = {0};
    poner(&orden, (const char **)palabras_de(AISLAR));
    for (char **ruta = palabras_de(SISTEMA); *ruta; ruta++) {
        PONER(&orden, "--ro-bind-try", *ruta, *ruta);
        tapar(&orden, *ruta, raiz);
        tapar(&orden, *ruta, "/usr/lib/memlab");
    }
    for (char **c = palabras_de(carpetas); *c; c++)
        PONER(&orden, "--ro-bind", componer("%s/%s", raiz, *c), componer("/kit/%s", *c));
    PONER(&orden, "--ro-bind", ruta_del_kit("common"), "/kit/common");
    PONER(&orden, "--ro-bind", ruta_del_kit(".build/libcommon.a"), "/kit/libcommon.a");
    char *suyo = componer("/kit/%s", juez[0]);
    PONER(&orden, "--ro-bind", componer("%s/fuentes", taller), "/fuentes");
    bool es_un_juez =
        empieza(juez[0], "reto"); /* quien examina la jaula sí debe leerse a sí mismo */
    PONER(&orden, "--perms", es_un_juez ? "0111" : "0555", "--file", "0", suyo);
    PONER(&orden, "--remount-ro", "/dev", "--remount-ro", "/");
    PONER(&orden, "sh", "-c", COMPILAR_Y_JUZGAR, "sh", suyo);
    poner(&orden, juez + 1);
    AGREGAR(orden.palabras, orden.n, NULL);
    return (char **)orden.palabras;
}

static void conectar(int flujo, const char *carpeta, const char *nombre, int modo)
{
    char *ruta = componer("%s/%s", carpeta, nombre);
    if (dup2(open(ruta, modo, 0600), flujo) == -1) {
        avisar("%s: %s", ruta, strerror(errno));
        _exit(ESTADO_ILEGIBLE);
    }
}

pid_t enjaular(const char *taller, const char *carpetas, const char *const *juez)
{
    pid_t pid = fork();
    if (pid == -1)
        fallar("no se puede crear un proceso (%s)", strerror(errno));
    if (pid > 0)
        return pid;
    conectar(STDERR_FILENO, taller, "errores", O_WRONLY | O_CREAT);
    conectar(STDOUT_FILENO, taller, "informe", O_WRONLY | O_CREAT);
    conectar(STDIN_FILENO, raiz, juez[0], O_RDONLY);
    for (char **fd = nombres_en("/proc/self/fd", "^([3-9]|[0-9]{2,})$"); *fd; fd++)
        close((int)strtol(*fd, NULL, 10));
    escribir_archivo("/proc/self/oom_score_adj", (struct contenido){"1000", strlen("1000")});
    /* Con los núcleos llenos, que un juez no desaloje a su programa cada vez que este escribe. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    alarm(PLAZO_S);
    char **orden = orden_de_bwrap(taller, carpetas, juez);
    execvp(orden[0], orden);
    fprintf(stderr, "bwrap: %s\n", errno == ENOENT ? "no está instalado" : strerror(errno));
    _exit(ESTADO_ILEGIBLE);
}

static struct contenido lo_escrito(const char *taller, const char *nombre)
{
    struct contenido contenido;
    char *ruta = componer("%s/%s", taller, nombre);
    if (!leer_archivo(ruta, MAX_INFORME_MIB, &contenido)) {
        soltar(contenido.bytes);
        contenido = (struct contenido){copiar(""), 0};
    }
    soltar(ruta);
    return contenido;
}

struct captura desenjaular(const char *taller, int estado)
{
    return (struct captura){lo_escrito(taller, "informe"), lo_escrito(taller, "errores"),
                            .estado =
                                WIFEXITED(estado) ? WEXITSTATUS(estado) : 128 + WTERMSIG(estado)};
}
