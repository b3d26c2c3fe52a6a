#include "ejecutar.h"
#include "avisos.h"
#include "senales.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PLAZO = 120 }; /* segundos; el laboratorio más lento tarda unos pocos */
enum { GRACIA = 5 };  /* segundos entre pedir que termine y matarlo */
enum { SALIDA, ERRORES, SENALES, CANALES };

struct vigilancia {
    struct ejecucion *ejecucion;
    pid_t hijo; /* encabeza su propio grupo de procesos */
    struct pollfd canal[CANALES];
    FILE *memoria[SENALES];
    time_t limite;
    size_t contar_hasta;
    bool avisado, recogido;
    int senal;
};

static time_t segundos(void)
{
    struct timespec ahora;
    clock_gettime(CLOCK_MONOTONIC, &ahora);
    return ahora.tv_sec;
}

static _Noreturn void ser_el_hijo(struct comando comando, int salida, int errores)
{
    sigset_t ninguna;
    sigemptyset(&ninguna);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    sigprocmask(SIG_SETMASK, &ninguna, NULL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(salida, STDOUT_FILENO);
    if (comando.callado)
        dup2(errores, STDERR_FILENO);
    if (!comando.carpeta || chdir(comando.carpeta) == 0)
        execvp(comando.argumentos[0], (char *const *)comando.argumentos);
    avisar("no se pudo ejecutar %s (%s)", comando.argumentos[0], strerror(errno));
    _exit(127);
}

static void detener(struct vigilancia *v)
{
    if (v->avisado)
        return;
    kill(-v->hijo, SIGTERM);
    v->avisado = true;
    v->limite = segundos() + GRACIA;
}

static void atender_canal(struct vigilancia *v, int canal)
{
    char trozo[16 * KIB];
    ssize_t leidos = read(v->canal[canal].fd, trozo, sizeof trozo);
    if (leidos <= 0) {
        close(v->canal[canal].fd);
        v->canal[canal].fd = -1;
    } else if (canal == SALIDA && v->contar_hasta) {
        v->ejecucion->contados += (size_t)leidos;
        v->ejecucion->desbordada = v->ejecucion->contados > v->contar_hasta;
    } else if (ftell(v->memoria[canal]) + leidos <= (long)MAX_SALIDA_MIB * MIB) {
        fwrite(trozo, 1, (size_t)leidos, v->memoria[canal]);
    } else {
        v->ejecucion->desbordada = true;
    }
    if (v->ejecucion->desbordada)
        detener(v);
}

static void atender_senal(struct vigilancia *v)
{
    struct signalfd_siginfo aviso;
    int estado;
    if (read(v->canal[SENALES].fd, &aviso, sizeof aviso) != sizeof aviso)
        return;
    if (aviso.ssi_signo != SIGCHLD) {
        v->senal = (int)aviso.ssi_signo;
        detener(v);
    } else if (!v->recogido && waitpid(v->hijo, &estado, WNOHANG) == v->hijo) {
        v->ejecucion->estado = WIFEXITED(estado) ? WEXITSTATUS(estado) : 128 + WTERMSIG(estado);
        v->recogido = true;
        detener(v); /* a los que haya dejado sueltos */
    }
}

static void vigilar(struct vigilancia *v)
{
    while (!v->recogido || v->canal[SALIDA].fd != -1 || v->canal[ERRORES].fd != -1) {
        if (segundos() > v->limite && v->avisado) {
            kill(-v->hijo, SIGKILL);
            if (!v->recogido)
                waitpid(v->hijo, NULL, 0);
            return;
        }
        if (segundos() > v->limite) {
            v->ejecucion->agotada = true;
            detener(v);
        }
        if (poll(v->canal, CANALES, 250) <= 0)
            continue;
        for (int canal = SALIDA; canal <= ERRORES; canal++)
            if (v->canal[canal].revents)
                atender_canal(v, canal);
        if (v->canal[SENALES].revents)
            atender_senal(v);
    }
}

struct ejecucion ejecutar(struct comando comando)
{
    struct ejecucion ejecucion = {0};
    sigset_t vigiladas = senales_de_fin(), antes;
    sigaddset(&vigiladas, SIGCHLD);
    sigprocmask(SIG_BLOCK, &vigiladas, &antes);

    int salida[2], errores[2], senales = signalfd(-1, &vigiladas, SFD_CLOEXEC);
    if (senales == -1 || pipe2(salida, O_CLOEXEC) == -1 || pipe2(errores, O_CLOEXEC) == -1)
        fallar("no se pudo preparar la ejecución (%s)", strerror(errno));
    pid_t hijo = fork();
    if (hijo == -1)
        fallar("no se pudo crear un proceso (%s)", strerror(errno));
    if (hijo == 0)
        ser_el_hijo(comando, salida[1], errores[1]);
    setpgid(hijo, hijo); /* en los dos, porque no se sabe cuál llega antes */
    close(salida[1]);
    close(errores[1]);

    struct vigilancia v = {
        &ejecucion,
        hijo,
        {{salida[0], POLLIN, 0}, {errores[0], POLLIN, 0}, {senales, POLLIN, 0}},
        {escribir_en(&ejecucion.salida), escribir_en(&ejecucion.errores)},
        .limite = segundos() + PLAZO,
        .contar_hasta = comando.contar_hasta,
    };
    vigilar(&v);
    fclose(v.memoria[SALIDA]);
    fclose(v.memoria[ERRORES]);
    for (int canal = 0; canal < CANALES; canal++)
        if (v.canal[canal].fd != -1)
            close(v.canal[canal].fd);
    if (v.senal)
        raise(v.senal);
    atender_senales(antes);
    return ejecucion;
}

void ejecucion_liberar(struct ejecucion *ejecucion)
{
    free(ejecucion->salida.bytes);
    free(ejecucion->errores.bytes);
    *ejecucion = (struct ejecucion){0};
}

bool hay_programa(const char *nombre)
{
    const char *buscar[] = {"bash", "-c", "type -P \"$0\"", nombre, NULL};
    struct ejecucion ejecucion = ejecutar((struct comando){.argumentos = buscar});
    bool hay = acabo_bien(&ejecucion);
    ejecucion_liberar(&ejecucion);
    return hay;
}

bool acabo_bien(const struct ejecucion *ejecucion)
{
    return ejecucion->estado == 0 && !ejecucion->agotada && !ejecucion->desbordada;
}

char *como_termino(const struct ejecucion *ejecucion)
{
    static const char *const NOMBRES[] = {
        [SIGHUP] = "HUP",   [SIGINT] = "INT",   [SIGQUIT] = "QUIT", [SIGILL] = "ILL",
        [SIGTRAP] = "TRAP", [SIGABRT] = "ABRT", [SIGBUS] = "BUS",   [SIGFPE] = "FPE",
        [SIGKILL] = "KILL", [SIGUSR1] = "USR1", [SIGSEGV] = "SEGV", [SIGUSR2] = "USR2",
        [SIGPIPE] = "PIPE", [SIGALRM] = "ALRM", [SIGTERM] = "TERM", [SIGXCPU] = "XCPU",
        [SIGXFSZ] = "XFSZ", [SIGSYS] = "SYS"};
    int senal = ejecucion->estado - 128;
    if (ejecucion->agotada)
        return componer("no terminó en %d s", PLAZO);
    if (ejecucion->desbordada)
        return componer("escribió más de %d MiB", MAX_SALIDA_MIB);
    if (senal > 0 && senal < (int)CUANTOS(NOMBRES) && NOMBRES[senal])
        return componer("murió por la señal %s", NOMBRES[senal]);
    return componer("terminó con estado %d", ejecucion->estado);
}
