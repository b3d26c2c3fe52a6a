/* El final: que no quede nadie o, si queda, que se sepa. */
#include "base/archivo.h"
#include "interno.h"

#include <limits.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { GRACIA_S = 5, AGONIA_S = 10, RONDA_US = 20 * 1000, MAX_NOMBRADOS = 5 };
enum { TROZOS_POR_TUBO = 16 }; /* lo más que le cabe: quien siga escribiendo no nos retiene */

static long long dentro_de(int segundos)
{
    return lanzador_ahora_us() + (long long)segundos * LANZADOR_SEGUNDO;
}

static void nombrar_a_los_que_quedan(const struct lanzamiento *l, const char *suerte)
{
    static pid_t hijos[LANZADOR_MAX_HIJOS];
    int n = lanzador_hijos(l, hijos, LANZADOR_MAX_HIJOS);
    for (int i = 0; i < MIN(n, MAX_NOMBRADOS); i++) {
        struct por_lineas comm = {0};
        leer_archivo(componer("/proc/%d/comm", hijos[i]), 1, &comm.resto);
        const char *nombre = siguiente_linea(&comm);
        avisar("«%s» (PID %d) %s", nombre ? nombre : "?", hijos[i], suerte);
    }
    if (n > MAX_NOMBRADOS)
        avisar("y lo mismo otros %d procesos", n - MAX_NOMBRADOS);
}

static bool figura(pid_t pid, const pid_t *lista, int n)
{
    for (int i = 0; i < n; i++)
        if (lista[i] == pid)
            return true;
    return false;
}

/*
 * Solo conocemos a nuestros hijos, pero al morir cada uno heredamos los suyos. Cada cual recibe un
 * solo TERM: muchos servidores entienden el segundo como «sal sin guardar».
 */
static void despedir_a_todos(struct lanzamiento *l)
{
    static pid_t hijos[LANZADOR_MAX_HIJOS], avisados[LANZADOR_MAX_HIJOS];
    int n_avisados = 0;
    long long plazo = dentro_de(l->gracia_s ? l->gracia_s : GRACIA_S);
    lanzador_detener(l);
    while (l->quedan && lanzador_ahora_us() < plazo) {
        int n = l->trato == LANZADOR_AUXILIAR ? 0 : lanzador_hijos(l, hijos, LANZADOR_MAX_HIJOS);
        for (int i = 0; i < n && n_avisados < LANZADOR_MAX_HIJOS; i++) {
            if (hijos[i] == l->pid || figura(hijos[i], avisados, n_avisados))
                continue;
            kill(hijos[i], SIGTERM);
            avisados[n_avisados++] = hijos[i];
        }
        bool insiste = lanzador_esperar(l, lanzador_ahora_us() + RONDA_US) == LANZADOR_PARADA;
        if (insiste && l->trato == LANZADOR_DEL_USUARIO)
            return;
    }
}

static void matar_a_todos(struct lanzamiento *l)
{
    static pid_t hijos[LANZADOR_MAX_HIJOS];
    for (long long plazo = dentro_de(AGONIA_S); l->quedan && lanzador_ahora_us() < plazo;) {
        lanzador_mandar(l, SIGKILL);
        if (l->trato == LANZADOR_AUXILIAR && l->acabo) /* no hay más que su grupo */
            return;
        int n = l->trato == LANZADOR_AUXILIAR ? 0 : lanzador_hijos(l, hijos, LANZADOR_MAX_HIJOS);
        for (int i = 0; i < n; i++)
            kill(hijos[i], SIGKILL);
        lanzador_esperar(l, lanzador_ahora_us() + RONDA_US / 10);
    }
}

static void no_dejar_a_nadie(struct lanzamiento *l)
{
    if (l->trato != LANZADOR_JUZGADO)
        despedir_a_todos(l);
    if (l->quedan && l->trato == LANZADOR_DEL_USUARIO)
        nombrar_a_los_que_quedan(l, "no termina por las buenas: se le mata");
    matar_a_todos(l);
}

int lanzador_terminar(struct lanzamiento *l)
{
    lanzador_cerrar_tubo(l, STDIN_FILENO);
    long long plazo = l->max_s ? dentro_de(l->max_s) : LLONG_MAX;
    while (l->pid && !l->acabo && !l->basta)
        if (lanzador_esperar(l, plazo) == LANZADOR_PLAZO)
            lanzador_detener(l);
    plazo = dentro_de(l->prorroga_s);
    while (l->quedan && !l->basta && !l->parada && lanzador_ahora_us() < plazo)
        lanzador_esperar(l, plazo);

    lanzador_esperar(l, 0); /* el Ctrl-C que acabó con él puede estar aún por leer */
    if (l->basta || l->parada || l->trato != LANZADOR_DEL_USUARIO)
        no_dejar_a_nadie(l);
    if (l->quedan && l->trato == LANZADOR_DEL_USUARIO)
        nombrar_a_los_que_quedan(l, "sigue en marcha");
    if (l->pid && !l->acabo)
        l->estado = 128 + SIGKILL;

    for (int flujo = STDOUT_FILENO; flujo <= STDERR_FILENO; flujo++) {
        int trozos = 0;
        while (trozos < TROZOS_POR_TUBO && lanzador_recibir(l, flujo))
            trozos++;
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
