/* Mientras corre: sus finales, nuestras señales y lo que escribe. */
#include "interno.h"

#include <dirent.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INSISTENCIA_S = 3, TROZO = 64 * 1024 };

bool lanzador_es_ajeno(const struct lanzamiento *l, pid_t pid)
{
    if (l->trato == LANZADOR_JUZGADO && pid != l->pid && getsid(pid) == getsid(0))
        return true;
    for (int i = 0; i < LANZADOR_MAX_AJENOS && l->ajenos[i]; i++)
        if (l->ajenos[i] == pid)
            return true;
    return false;
}

/* waitid solo admite a un hijo: así se sabe sin leer el stat de nadie. */
static bool hay_hijo(idtype_t cual, pid_t pid)
{
    return waitid(cual, (id_t)pid, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

int lanzador_hijos(const struct lanzamiento *l, pid_t *hijos, int maximo)
{
    DIR *proc = hay_hijo(P_ALL, 0) ? opendir("/proc") : NULL;
    if (!proc)
        return 0;
    int n = 0;
    for (struct dirent *entrada; n < maximo && (entrada = readdir(proc));) {
        pid_t pid = (pid_t)strtol(entrada->d_name, NULL, 10);
        if (pid > 0 && hay_hijo(P_PID, pid) && !lanzador_es_ajeno(l, pid))
            hijos[n++] = pid;
    }
    closedir(proc);
    return n;
}

static void sumar_uso(struct rusage *total, const struct rusage *uso)
{
    total->ru_maxrss = MAX(total->ru_maxrss, uso->ru_maxrss);
    total->ru_minflt += uso->ru_minflt;
    total->ru_majflt += uso->ru_majflt;
    total->ru_inblock += uso->ru_inblock;
    timeradd(&total->ru_utime, &uso->ru_utime, &total->ru_utime);
    timeradd(&total->ru_stime, &uso->ru_stime, &total->ru_stime);
}

/* No adoptamos a los descendientes de un auxiliar: se les conoce por los tubos que mantienen. */
static bool queda_alguien(const struct lanzamiento *l)
{
    if (l->trato == LANZADOR_AUXILIAR)
        return l->tubo[STDOUT_FILENO] != -1 || l->tubo[STDERR_FILENO] != -1;
    if (l->trato == LANZADOR_DEL_USUARIO && !l->ajenos[0])
        return hay_hijo(P_ALL, 0);
    return lanzador_hijos(l, &(pid_t){0}, 1) > 0;
}

static void recoger_a(struct lanzamiento *l, pid_t pid)
{
    struct rusage uso;
    int estado;
    if (wait4(pid, &estado, WNOHANG, &uso) <= 0)
        return;
    sumar_uso(&l->uso, &uso);
    if (pid == l->pid && !l->acabo) {
        l->acabo = true;
        l->senal = WIFSIGNALED(estado) ? WTERMSIG(estado) : 0;
        l->estado = l->senal ? 128 + l->senal : WEXITSTATUS(estado);
    }
}

/* Un zombi ajeno no se toca, y waitid lo daría siempre el primero: entonces van de uno en uno. */
static void recoger_adoptados(struct lanzamiento *l)
{
    static pid_t hijos[LANZADOR_MAX_HIJOS];
    for (;;) {
        siginfo_t zombi = {0};
        if (waitid(P_ALL, 0, &zombi, WEXITED | WNOHANG | WNOWAIT) == -1 || !zombi.si_pid)
            return;
        if (lanzador_es_ajeno(l, zombi.si_pid))
            break;
        recoger_a(l, zombi.si_pid);
    }
    for (int n = lanzador_hijos(l, hijos, LANZADOR_MAX_HIJOS); n > 0; n--)
        recoger_a(l, hijos[n - 1]);
}

/* Recoge a los que hayan terminado. Devuelve si entre ellos está el comando, o el último. */
static bool recoger(struct lanzamiento *l)
{
    if (!l->quedan)
        return false;
    bool seguia = !l->acabo;
    if (seguia)
        recoger_a(l, l->pid);
    if (l->trato != LANZADOR_AUXILIAR)
        recoger_adoptados(l);
    l->quedan = !l->acabo || queda_alguien(l);
    return l->acabo && (seguia || !l->quedan);
}

/* Al comando o, si tiene un grupo propio, a todo él. */
void lanzador_mandar(const struct lanzamiento *l, int senal)
{
    if (l->pid && l->trato != LANZADOR_DEL_USUARIO)
        kill(-l->pid, senal);
    else if (l->pid && !l->acabo)
        kill(l->destinatario ? l->destinatario(l->pid) : l->pid, senal);
}

static void bastar(struct lanzamiento *l)
{
    if (!l->basta && l->al_bastar)
        l->al_bastar();
    l->basta = true;
}

void lanzador_detener(struct lanzamiento *l)
{
    if (l->basta)
        return;
    bastar(l);
    lanzador_mandar(l, SIGTERM);
}

static bool atender_senales(struct lanzamiento *l)
{
    bool hubo_parada = false;
    struct signalfd_siginfo aviso;
    while (read(l->senales, &aviso, sizeof aviso) > 0) {
        int senal = (int)aviso.ssi_signo;
        if (senal == SIGUSR1 || senal == SIGUSR2 || senal == SIGALRM) { /* él sabrá qué piden */
            lanzador_mandar(l, senal);
            continue;
        }
        long long pasado = senal == SIGCHLD ? 0 : lanzador_anotar_parada(senal);
        if (!pasado)
            continue;
        hubo_parada = true;
        l->parada = senal;
        bool de_teclado = senal == SIGINT || senal == SIGQUIT;
        if (l->trato != LANZADOR_DEL_USUARIO) {
            lanzador_detener(l);
            continue;
        }
        if (!de_teclado || !l->pid || l->acabo)
            bastar(l);
        if (!de_teclado || aviso.ssi_code != SI_KERNEL) /* la del terminal ya le llegó */
            lanzador_mandar(l, senal);
        if (pasado < (long long)INSISTENCIA_S * LANZADOR_SEGUNDO)
            lanzador_detener(l);
    }
    return hubo_parada;
}

void lanzador_cerrar_tubo(struct lanzamiento *l, int flujo)
{
    if (l->tubo[flujo] != -1)
        close(l->tubo[flujo]);
    l->tubo[flujo] = -1;
}

bool lanzador_recibir(struct lanzamiento *l, int flujo)
{
    static char trozo[TROZO];
    ssize_t n = read(l->tubo[flujo], trozo, sizeof trozo);
    if (n == 0)
        lanzador_cerrar_tubo(l, flujo);
    if (n > 0 && l->al_recibir)
        l->al_recibir(l->datos, flujo, trozo, (size_t)n);
    return n > 0;
}

enum lanzador_suceso lanzador_esperar(struct lanzamiento *l, long long plazo_us)
{
    for (bool vencido = false;;) {
        if (atender_senales(l))
            return LANZADOR_PARADA;
        if (recoger(l))
            return LANZADOR_FIN;
        if (vencido)
            return LANZADOR_PLAZO;

        long long falta = MIN(MAX(plazo_us - lanzador_ahora_us(), 0), 3600LL * LANZADOR_SEGUNDO);
        struct timespec espera = {falta / LANZADOR_SEGUNDO, falta % LANZADOR_SEGUNDO * 1000};
        struct pollfd canales[] = {{l->por_enviar ? l->tubo[STDIN_FILENO] : -1, POLLOUT, 0},
                                   {l->tubo[STDOUT_FILENO], POLLIN, 0},
                                   {l->tubo[STDERR_FILENO], POLLIN, 0},
                                   {l->senales, POLLIN, 0}};
        ppoll(canales, LANZADOR_FLUJOS + 1, &espera, NULL);
        for (int flujo = STDOUT_FILENO; flujo <= STDERR_FILENO; flujo++)
            if (canales[flujo].revents)
                lanzador_recibir(l, flujo);
        if (canales[0].revents || canales[1].revents || canales[2].revents)
            return LANZADOR_DATOS;
        vencido = lanzador_ahora_us() >= plazo_us;
    }
}
