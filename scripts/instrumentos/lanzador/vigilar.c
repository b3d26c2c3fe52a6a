/* Del exec al último descendiente. */
#define _GNU_SOURCE 1

#include "interno.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACIA_S = 5, INSISTENCIA_S = 3, AGONIA_S = 10, RONDA_US = 20 * 1000 };
enum { MAX_HIJOS = 4096, MAX_NOMBRADOS = 5, TROZO = 64 * 1024 };

static long long dentro_de(int segundos)
{
    return lanzador_ahora_us() + (long long)segundos * LANZADOR_SEGUNDO;
}

bool lanzador_es_ajeno(const struct lanzamiento *l, pid_t pid)
{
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

/* A los descendientes de un auxiliar no los adoptamos: se les conoce por los tubos que mantienen.
 */
static bool queda_alguien(const struct lanzamiento *l)
{
    if (l->trato == LANZADOR_AUXILIAR)
        return l->tubo[STDOUT_FILENO] != -1 || l->tubo[STDERR_FILENO] != -1;
    if (!l->ajenos[0])
        return hay_hijo(P_ALL, 0);
    return lanzador_hijos(l, &(pid_t){0}, 1) > 0;
}

/* Recoge a los que hayan terminado. Devuelve si entre ellos está el comando, o el último. */
static bool recoger(struct lanzamiento *l)
{
    if (!l->quedan)
        return false;
    bool seguia = !l->acabo;
    pid_t cual = l->trato == LANZADOR_AUXILIAR ? l->pid : -1, pid;
    struct rusage uso;
    int estado;
    while ((pid = wait4(cual, &estado, WNOHANG, &uso)) > 0) {
        if (!lanzador_es_ajeno(l, pid))
            sumar_uso(&l->uso, &uso);
        if (pid == l->pid && !l->acabo) {
            l->acabo = true;
            l->senal = WIFSIGNALED(estado) ? WTERMSIG(estado) : 0;
            l->estado = l->senal ? 128 + l->senal : WEXITSTATUS(estado);
        }
    }
    l->quedan = !l->acabo || queda_alguien(l);
    return l->acabo && (seguia || !l->quedan);
}

/* Al comando o, si tiene un grupo propio, a todo él. */
static void mandar(const struct lanzamiento *l, int senal)
{
    if (l->pid && l->trato != LANZADOR_DEL_USUARIO)
        kill(-l->pid, senal);
    else if (l->pid && !l->acabo)
        kill(l->destinatario ? l->destinatario(l->pid) : l->pid, senal);
}

void lanzador_detener(struct lanzamiento *l)
{
    if (!l->basta)
        mandar(l, SIGTERM);
    l->basta = true;
}

static bool atender_senales(struct lanzamiento *l)
{
    bool hubo_parada = false;
    struct signalfd_siginfo aviso;
    while (read(l->senales, &aviso, sizeof aviso) > 0) {
        int senal = (int)aviso.ssi_signo;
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
        if (!de_teclado || aviso.ssi_code != SI_KERNEL) /* la del terminal ya le llegó */
            mandar(l, senal);
        if (!de_teclado || !l->pid || l->acabo)
            l->basta = true;
        else if (pasado < (long long)INSISTENCIA_S * LANZADOR_SEGUNDO)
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

static bool recibir(struct lanzamiento *l, int flujo)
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
                recibir(l, flujo);
        if (canales[0].revents || canales[1].revents || canales[2].revents)
            return LANZADOR_DATOS;
        vencido = lanzador_ahora_us() >= plazo_us;
    }
}

static void nombrar_a_los_que_quedan(const struct lanzamiento *l, const char *suerte)
{
    static pid_t hijos[MAX_HIJOS];
    int n = lanzador_hijos(l, hijos, MAX_HIJOS);
    for (int i = 0; i < MIN(n, MAX_NOMBRADOS); i++) {
        char ruta[64], nombre[64] = "?";
        snprintf(ruta, sizeof ruta, "/proc/%d/comm", hijos[i]);
        FILE *comm = fopen(ruta, "re");
        if (comm && fgets(nombre, sizeof nombre, comm))
            nombre[strcspn(nombre, "\n")] = '\0';
        if (comm)
            fclose(comm);
        lanzador_avisar("«%s» (PID %d) %s", nombre, hijos[i], suerte);
    }
    if (n > MAX_NOMBRADOS)
        lanzador_avisar("y lo mismo otros %d procesos", n - MAX_NOMBRADOS);
}

/*
 * Solo podemos nombrar a nuestros hijos, pero al morir cada uno heredamos los suyos. Cada cual
 * recibe la señal una vez: muchos servidores entienden la segunda como «sal sin guardar».
 */
static void acabar_con_todos(struct lanzamiento *l, int senal, int segundos)
{
    static pid_t hijos[MAX_HIJOS], avisados[MAX_HIJOS];
    int n_avisados = 0;
    if (senal == SIGTERM)
        avisados[n_avisados++] = l->pid; /* de eso se encargó quien puso «basta» */
    else
        mandar(l, senal);
    for (long long plazo = dentro_de(segundos); l->quedan && lanzador_ahora_us() < plazo;) {
        int n = l->trato == LANZADOR_AUXILIAR ? 0 : lanzador_hijos(l, hijos, MAX_HIJOS);
        for (int i = 0; i < n; i++) {
            int j = 0;
            while (j < n_avisados && avisados[j] != hijos[i])
                j++;
            if (j == n_avisados)
                kill(hijos[i], senal);
            if (j == n_avisados && senal == SIGTERM && n_avisados < MAX_HIJOS)
                avisados[n_avisados++] = hijos[i];
        }
        if (senal == SIGKILL && l->trato == LANZADOR_AUXILIAR && l->acabo)
            return;
        long long ronda = senal == SIGKILL ? RONDA_US / 10 : RONDA_US;
        if (lanzador_esperar(l, lanzador_ahora_us() + ronda) == LANZADOR_PARADA &&
            senal == SIGTERM && l->trato == LANZADOR_DEL_USUARIO)
            return; /* quien insiste no quiere esperar */
    }
}

static void no_dejar_a_nadie(struct lanzamiento *l)
{
    lanzador_detener(l);
    if (l->trato != LANZADOR_JUZGADO)
        acabar_con_todos(l, SIGTERM, l->gracia_s ? l->gracia_s : GRACIA_S);
    if (l->quedan && l->trato == LANZADOR_DEL_USUARIO)
        nombrar_a_los_que_quedan(l, "no termina por las buenas: se le mata");
    if (l->quedan)
        acabar_con_todos(l, SIGKILL, AGONIA_S);
}

int lanzador_terminar(struct lanzamiento *l)
{
    lanzador_cerrar_tubo(l, STDIN_FILENO);
    while (l->pid && !l->acabo && !l->basta)
        lanzador_esperar(l, LLONG_MAX);
    long long plazo = dentro_de(l->prorroga_s);
    while (l->quedan && !l->basta && !l->parada && lanzador_ahora_us() < plazo)
        lanzador_esperar(l, plazo);

    atender_senales(l); /* el Ctrl-C que acabó con él puede estar aún por leer */
    if (l->basta || l->parada || l->trato != LANZADOR_DEL_USUARIO)
        no_dejar_a_nadie(l);
    if (l->quedan && l->trato == LANZADOR_DEL_USUARIO)
        nombrar_a_los_que_quedan(l, "sigue en marcha");
    if (l->pid && !l->acabo)
        l->estado = 128 + SIGKILL;

    for (int flujo = STDOUT_FILENO; flujo <= STDERR_FILENO; flujo++) {
        for (int trozos = 0; trozos < 16 && recibir(l, flujo);
             trozos++) /* lo que cabe en un tubo */
            continue;
        lanzador_cerrar_tubo(l, flujo);
    }
    if (l->trato != LANZADOR_AUXILIAR)
        prctl(PR_SET_CHILD_SUBREAPER, 0);
    close(l->senales);
    if (l->parada && l->trato != LANZADOR_DEL_USUARIO) {
        lanzador_olvidar_parada();
        raise(l->parada); /* llega en cuanto nadie la tenga aplazada */
    }
    lanzador_atender(l->mascara);
    return l->estado;
}
