/* Las reglas de lo que salió mal: una muerte, una petición negada, o lo que vio Memcheck. */
#include "base/texto.h"
#include "reglas.h"
#include "umbrales.h"

static const struct proceso *con_la_pila_llena(const struct registro *r)
{
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++)
        if (r->limites.pila && ultimo_de(p->cuenta.pila) > r->limites.pila / 2)
            return p;
    return NULL;
}

/* No cabe en el espacio de direcciones, y tampoco se ha podido leer entero del registro. */
static const entero ABSURDO = 1LL << 47;

void reglas_de_fallos(struct diagnostico *d)
{
    const struct registro *r = d->registro;
    for (size_t i = 0; i < r->n_procesos; i++) {
        for (const struct dueno *x = d->duenos[i].de; x < d->duenos[i].de + d->duenos[i].n; x++) {
            struct hallazgo h = hallazgo_del_dueno(x);
            h.forma = FALLO;
            h.gravedad = PROBLEMA;
            if (h.bytes >= ABSURDO)
                h.bytes = 0;
            if (x->clase == RECHAZO)
                anadir(d, h);
        }
    }
    const char *senal = senal_de(r);
    bool explicada = d->n > 0 && d->hallazgos[0].forma == FALLO;
    if (!*senal || explicada || *r->memcheck.fallo)
        return;
    struct hallazgo h = {ERROR, PROBLEMA, FALLO, .pid = r->pico.pid};
    if (igual(senal, "KILL")) {
        h.tipo = LIMITE;
        h.gravedad = r->limites.muertes ? PROBLEMA : AVISO;
        h.bytes = r->pico.registrado;
    } else if (igual(senal, "SEGV") && con_la_pila_llena(r)) {
        h.tipo = PILA;
        h.proceso = con_la_pila_llena(r);
    }
    anadir(d, h);
}

/* A algunos bloques de una fuga aún los apunta un resto de puntero: no son otro hallazgo. */
static bool tambien_pierde(struct duenos duenos, const struct dueno *dueno)
{
    const char *camino = camino_en_texto(dueno->camino);
    for (const struct dueno *x = duenos.de; x < duenos.de + duenos.n; x++)
        if (x->clase == PERDIDO && x->al_final >= dueno->al_final &&
            igual(camino_en_texto(x->camino), camino))
            return true;
    return false;
}

/* Si es LIMPIO, esos bloques no son un hallazgo. */
static enum gravedad gravedad_de_los_bloques(const struct diagnostico *d, const struct dueno *dueno,
                                             enum tipo tipo)
{
    if (dueno->clase == PERDIDO) {
        /* El veredicto ya deja fuera lo poco que pierde una utilidad junto al programa. */
        if (!dueno->propio && !igual(d->registro->memcheck.veredicto, "fuga"))
            return LIMPIO;
        return dueno->propio || dueno->al_final >= POCA_MEMORIA ? PROBLEMA : AVISO;
    }
    if (dueno->clase == RECHAZO || tambien_pierde(duenos_en(d, dueno->proceso), dueno))
        return LIMPIO;
    if (!dueno->propio)
        return dueno->al_final >= BASTANTE_MEMORIA ? AVISO : LIMPIO;
    if (tipo == HILOS || tipo == DESCRIPTORES)
        return dueno->bloques >= UN_MONTON ? PROBLEMA : AVISO;
    bool son_muchos = dueno->bloques >= UN_MONTON || dueno->al_final >= POCA_MEMORIA;
    return son_muchos || !dueno->interno ? AVISO : LIMPIO;
}

static void juzgar_bloques(struct diagnostico *d, const struct dueno *dueno)
{
    struct hallazgo h = hallazgo_del_dueno(dueno);
    if (!dueno->interno && cumple_regex("fopen|fdopen|popen|opendir|tmpfile", dueno->por))
        h.tipo = DESCRIPTORES;
    h.forma = dueno->clase == DUDOSO ? QUIZA_SE_PIERDE : QUEDO;
    if (dueno->clase == PERDIDO)
        h.forma = SE_PIERDE;
    h.gravedad = gravedad_de_los_bloques(d, dueno, h.tipo);
    if (h.gravedad != LIMPIO)
        anadir(d, h);
}

void reglas_de_memcheck(struct diagnostico *d)
{
    const struct registro *r = d->registro;
    if (*r->memcheck.fallo)
        return;
    bool murio = false;
    for (const struct error_de_memoria *e = r->errores; e < r->errores + r->n_errores; e++) {
        bool de_pila = igual(e->que, "recursión") || igual(e->que, "marco_grande");
        bool es_suyo =
            e->mortal || camino_es_propio(e->camino) || !igual(e->que, "sin_inicializar");
        anadir(d, (struct hallazgo){de_pila ? PILA : ERROR, es_suyo ? PROBLEMA : AVISO, FALLO,
                                    .pid = e->pid, .error = e});
        murio |= e->mortal;
    }
    for (size_t i = 0; i < r->n_procesos && !murio; i++)
        for (size_t j = 0; j < d->duenos[i].n; j++)
            juzgar_bloques(d, &d->duenos[i].de[j]);
}
