#include "jaula.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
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

/* La carpeta temporal de una jaula tiene sus fuentes/, su informe y sus errores. */
static char *temporal_de(const struct jaula *jaula, const char *nombre)
{
    return ruta_temporal(componer("%p/%s", (const void *)jaula, nombre));
}

/* Un kit puede estar instalado dentro de una carpeta del sistema, que puede tener dos nombres. */
static const char *const *tapar(const char *const *opciones, const char *sistema, const char *kit)
{
    const char *fuera = ruta_real(sistema), *real = ruta_real(kit);
    if (!fuera || !real || !empieza(real, componer("%s/", fuera)))
        return opciones;
    const char *dentro = componer("%s%s", sistema, real + strlen(fuera));
    return unir_listas(opciones, LISTA("--tmpfs", dentro, "--remount-ro", dentro));
}

static const char *const *con_bwrap(const char *fuentes, const char *carpeta,
                                    const char *const *orden)
{
    const char *const *bwrap = (const char **)palabras_de(AISLAR);
    for (char **ruta = palabras_de(SISTEMA); *ruta; ruta++) {
        bwrap = unir_listas(bwrap, LISTA("--ro-bind-try", *ruta, *ruta));
        bwrap = tapar(bwrap, *ruta, raiz);
        bwrap = tapar(bwrap, *ruta, "/usr/lib/memlab");
    }
    const char *const VISIBLES[][2] = {{ruta_del_kit(carpeta), componer("/kit/%s", carpeta)},
                                       {ruta_del_kit("common"), "/kit/common"},
                                       {ruta_del_kit(".build/libcommon.a"), "/kit/libcommon.a"},
                                       {fuentes, "/fuentes"}};
    for (size_t i = 0; i < CUANTOS(VISIBLES); i++)
        bwrap = unir_listas(bwrap, LISTA("--ro-bind", VISIBLES[i][0], VISIBLES[i][1]));

    /* El programa le llega por la entrada. El que examina la jaula sí debe leerse a sí mismo. */
    const char *programa = componer("/kit/%s", orden[0]);
    const char *permisos = cumple_patron("*/juez", programa) ? "0111" : "0555";
    bwrap = unir_listas(bwrap, LISTA("--perms", permisos, "--file", "0", programa));
    bwrap = unir_listas(bwrap, LISTA("--remount-ro", "/dev", "--remount-ro", "/"));
    bwrap = unir_listas(bwrap, LISTA("sh", "-c", COMPILAR_Y_JUZGAR, "sh", programa));
    return unir_listas(bwrap, orden + 1);
}

static void conectar(int flujo, const char *ruta, int modo)
{
    if (dup2(open(ruta, modo, 0600), flujo) == -1) {
        avisar("%s: %s", ruta, strerror(errno));
        _exit(ESTADO_ILEGIBLE);
    }
}

/* No usa el lanzador, que solo sabe esperar a un comando cada vez. */
void abrir_jaula(struct jaula *jaula, const struct fuentes *fuentes, const char *carpeta,
                 const char *const *orden)
{
    const char *copia = temporal_de(jaula, "fuentes");
    exigir(crear_carpeta(copia));
    for (const struct fuente *f = fuentes->lista; f < fuentes->lista + fuentes->n; f++)
        exigir(escribir_archivo(componer("%s/%s", copia, f->nombre), f->texto));
    jaula->pid = fork();
    if (jaula->pid == -1)
        fallar_llamada("no se puede crear un proceso");
    if (jaula->pid > 0)
        return;

    conectar(STDERR_FILENO, temporal_de(jaula, "errores"), O_WRONLY | O_CREAT);
    conectar(STDOUT_FILENO, temporal_de(jaula, "informe"), O_WRONLY | O_CREAT);
    conectar(STDIN_FILENO, ruta_del_kit(orden[0]), O_RDONLY);
    for (char **fd = nombres_en("/proc/self/fd", "^([3-9]|[0-9]{2,})$"); *fd; fd++)
        close((int)strtol(*fd, NULL, 10));
    escribir_archivo("/proc/self/oom_score_adj", (struct contenido){"1000", strlen("1000")});
    /* Con los núcleos llenos, que un juez no desaloje a su programa cada vez que este escribe. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    alarm(PLAZO_S);
    execvp("bwrap", (char *const *)con_bwrap(copia, carpeta, orden));
    fprintf(stderr, "bwrap: %s\n", errno == ENOENT ? "no está instalado" : strerror(errno));
    _exit(ESTADO_ILEGIBLE);
}

static struct contenido lo_escrito(const struct jaula *jaula, const char *nombre)
{
    struct contenido contenido;
    bool leido = leer_archivo(temporal_de(jaula, nombre), MAX_INFORME_MIB, &contenido);
    return leido ? contenido : (struct contenido){copiar(""), 0};
}

struct jaula *esperar_jaula(struct jaula *jaulas, size_t n)
{
    for (;;) {
        int estado;
        pid_t pid = wait(&estado);
        for (struct jaula *j = jaulas; j < jaulas + n; j++) {
            if (j->pid != pid)
                continue;
            j->pid = 0;
            j->resultado.salida = lo_escrito(j, "informe");
            j->resultado.errores = lo_escrito(j, "errores");
            j->resultado.estado = WIFEXITED(estado) ? WEXITSTATUS(estado) : 128 + WTERMSIG(estado);
            lanzador_borrar(temporal_de(j, ""));
            return j;
        }
    }
}

const char *remedio_para_la_jaula(const char *errores)
{
    if (strstr(errores, "no está instalado"))
        return "Instala bubblewrap con scripts/preparar.sh --docente";
    if (strstr(errores, "Unknown option"))
        return "Hace falta bubblewrap 0.8, y Ubuntu 22.04 trae uno anterior. Compílalo así: "
               "sudo apt install git meson pkg-config libcap-dev && "
               "git clone -b v0.11.0 https://github.com/containers/bubblewrap && cd bubblewrap && "
               "meson setup build && ninja -C build && sudo install build/bwrap /usr/local/bin";
    if (strstr(errores, "uid map") || strstr(errores, "RTM_NEWADDR"))
        return "En Ubuntu 24.04 lo impide AppArmor, hasta que actives el perfil de bubblewrap: "
               "sudo apt install apparmor-profiles && "
               "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d "
               "&& sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";
    return "El sistema no deja crear espacios de nombres de usuario. Si es un contenedor, califica "
           "fuera de él; si no, mira que sysctl user.max_user_namespaces no dé 0";
}
