#include "ejecucion.h"
#include "base/lanzador/lanzador.h"
#include "carpeta.h"
#include "fallar.h"
#include "interno.h"
#include "reloj.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { SEGUNDOS_DE_CPU = 4, MIB_DE_MEMORIA = 512, MIB_DE_SALIDA = 64, MAX_PROCESOS = 64 };
enum { RONDA_MS = 20, SEGUNDOS_PARADO = 4, SEGUNDOS_DE_RELOJ = 100, MAX_LENTITUD = 15 };

enum { ENTRADA, SALIDA };

static pid_t juez;
static cifra lentitud;

/* La ejecución en marcha. */
static struct marcha {
    bool abierta;
    struct lanzamiento l;
    struct censo censo;
    cifra inicio_ms, proxima_ronda_ms, parado_ms;
    struct censo medido; /* el de la última medida, hasta que se cierra la entrada; o vacío */
} marcha;

static cifra ahora_ms(void)
{
    return lanzador_ahora_us() / 1000;
}

static cifra en_ms(struct timeval tiempo)
{
    return tiempo.tv_sec * 1000LL + tiempo.tv_usec / 1000;
}

/* Lo que gastaron los procesos que ya acabaron. */
static void sumar_gasto(struct ejecucion *e)
{
    e->pico = marcha.l.uso.ru_maxrss;
    e->cpu_ms = en_ms(marcha.l.uso.ru_utime) + en_ms(marcha.l.uso.ru_stime);
}

/* El censo llega de un golpe a los nietos que dejaron el grupo; el lanzador tardaría más. */
static void matar_a_todos(void)
{
    if (!marcha.abierta || getpid() != juez)
        return;
    marcha.abierta = false;
    if (marcha.l.quedan) {
        censar(&marcha.censo, marcha.l.pid);
        for (int i = 0; i < marcha.censo.n; i++)
            kill(marcha.censo.pid[i], SIGKILL);
    }
    marcha.censo.n = 0;
    lanzador_detener(&marcha.l);
    lanzador_terminar(&marcha.l);
}

static void mirar_limites(struct ejecucion *e, cifra archivos)
{
    const struct censo *censo = &marcha.censo;
    cifra segundos = e->max_segundos * lentitud;
    if (censo->n > MAX_PROCESOS)
        anotar_percance("creó más de %d procesos", MAX_PROCESOS);
    else if (censo->rss + archivos > (cifra)e->max_mib * KIB)
        anotar_percance("ocupó más de %d MiB", e->max_mib);
    else if (censo->cpu_ms + e->cpu_ms > segundos * 1000)
        anotar_percance("no acabó tras %lld s de CPU", segundos);
    else if (marcha.parado_ms > SEGUNDOS_PARADO * 1000)
        anotar_percance("se quedó parado %d s, sin responder ni acabar", SEGUNDOS_PARADO);
    else if (ahora_ms() - marcha.inicio_ms > SEGUNDOS_DE_RELOJ * 1000)
        anotar_percance("no acabó en %d s", SEGUNDOS_DE_RELOJ);
}

static bool queda_algo_en(int tubo)
{
    int bytes = 0;
    ioctl(marcha.l.tubo[tubo], FIONREAD, &bytes);
    return bytes > 0;
}

/* Quien espera a la CPU no está parado, y una ronda tardía vale poco: la carga no da alarmas. */
static void hacer_ronda(struct ejecucion *e)
{
    censar(&marcha.censo, marcha.l.pid);
    cifra archivos = kib_en_archivos(&marcha.censo);
    e->archivos = MAX(e->archivos, archivos);
    /* Si hay salida por leer, el lento es el juez. */
    if (!marcha.censo.activo && !queda_algo_en(SALIDA))
        marcha.parado_ms += MIN(RONDA_MS + ahora_ms() - marcha.proxima_ronda_ms, 5 * RONDA_MS);
    mirar_limites(e, archivos);
    cifra vivos = 0;
    for (int i = 0; i < marcha.censo.n; i++)
        vivos += marcha.censo.hilo[i] != 0;
    e->procesos = MAX(e->procesos, vivos);
    e->relevo |= marcha.medido.n && !son_los_mismos_procesos(&marcha.medido, &marcha.censo);
    marcha.proxima_ronda_ms = ahora_ms() + RONDA_MS;
}

static void recibir(void *ejecucion, int flujo, const char *bytes, size_t n)
{
    struct ejecucion *e = ejecucion;
    struct datos *destino = flujo == SALIDA ? &e->salida : &e->errores;
    if (destino->n + n > (size_t)MIB_DE_SALIDA * MIB)
        anotar_percance("escribió más de %d MiB", MIB_DE_SALIDA);
    else
        anadir_bytes(destino, bytes, n);
}

/* Un paso de cualquier espera. Leer siempre lo que escribe evita que los dos se bloqueen. */
static void atender(struct ejecucion *e, bool hay_que_enviar, cifra espera_ms)
{
    struct lanzamiento *l = &marcha.l;
    l->por_enviar = hay_que_enviar;
    l->datos = e;
    lanzador_esperar(l, lanzador_ahora_us() + espera_ms * 1000);
    if (l->parada)
        matar_a_todos(); /* y con ellos se va el juez */
    sumar_gasto(e);
    e->estado = l->estado;
    if (l->senal)
        e->se_cayo |= anotar_senal(l->senal);
    else if (l->estado != 0 && !e->admite_error)
        e->se_cayo |= anotar_percance("terminó con estado %d", l->estado);
    if (ahora_ms() >= marcha.proxima_ronda_ms)
        hacer_ronda(e);
}

/* Cada espera empieza con esto, y sigue mientras en_marcha. */
static void empezar_espera(void)
{
    marcha.parado_ms = 0;
}

static bool en_marcha(void)
{
    return !percance_del_programa() && !(marcha.l.acabo && marcha.l.tubo[SALIDA] == -1);
}

static void preparar_al_programa(void)
{
    setenv("TMPDIR", carpeta_del_programa(), 1);
    poner_topes();
}

void arrancar(struct ejecucion *e)
{
    e->max_segundos = e->max_segundos ? e->max_segundos : SEGUNDOS_DE_CPU;
    e->max_mib = e->max_mib ? e->max_mib : MIB_DE_MEMORIA;
    e->estado = e->cpu_ms = e->pico = e->archivos = 0;
    e->procesos = 1;
    e->relevo = false;
    e->numero = apuntar_orden(e->orden);
    vaciar(&e->salida);
    vaciar(&e->errores);
    if (percance_del_programa())
        return;
    vaciar_carpeta_del_programa();
    marcha = (struct marcha){.abierta = true,
                             .l = {.orden = e->orden,
                                   .trato = LANZADOR_JUZGADO,
                                   .carpeta = carpeta_del_programa(),
                                   .flujo = {LANZADOR_TUBO, LANZADOR_TUBO, LANZADOR_TUBO},
                                   .antes_de_exec = preparar_al_programa,
                                   .al_recibir = recibir,
                                   .datos = e},
                             .inicio_ms = ahora_ms(),
                             .proxima_ronda_ms = ahora_ms() + RONDA_MS};
    censo_seguir(&marcha.l);
    e->pid = lanzador_arrancar(&marcha.l) ? marcha.l.pid : -1;
    if (e->pid == -1)
        anotar_percance("no se pudo ejecutar %s: %s", e->orden[0], causa_texto(marcha.l.error));
}

void enviar(struct ejecucion *e, const struct datos *entrada)
{
    apuntar_entrada(e->numero, entrada);
    for (size_t enviado = 0; enviado < entrada->n && en_marcha(); atender(e, true, RONDA_MS)) {
        ssize_t n = write(marcha.l.tubo[ENTRADA], entrada->bytes + enviado, entrada->n - enviado);
        if (n == -1 && errno != EAGAIN)
            return; /* ya no lee: lo dirán su final o su resultado */
        if (n > 0) {
            enviado += (size_t)n;
            empezar_espera();
        }
        if (enviado == entrada->n)
            return;
    }
}

void esperar_lineas(struct ejecucion *e, cifra lineas)
{
    for (empezar_espera(); e->salida.lineas < lineas && en_marcha();)
        atender(e, false, RONDA_MS);
    if (e->salida.lineas < lineas)
        e->se_cayo |= anotar_percance("terminó antes de responder a todo");
}

/* Un censo no es simultáneo, y dos procesos podrían turnarse: hacen falta dos seguidos. */
void esperar_reposo(struct ejecucion *e)
{
    empezar_espera();
    for (int seguidos = 0; seguidos < 2 && en_marcha();) {
        atender(e, false, seguidos ? 1 : 5);
        bool quieto = !queda_algo_en(ENTRADA) && !queda_algo_en(SALIDA);
        if (quieto)
            censar(&marcha.censo, marcha.l.pid);
        quieto = quieto && !marcha.censo.activo;
        seguidos = quieto && !queda_algo_en(SALIDA) ? seguidos + 1 : 0;
    }
}

struct muestra medir(struct ejecucion *e)
{
    esperar_reposo(e);
    if (!en_marcha())
        e->se_cayo |= anotar_percance("terminó antes de que se acabara su entrada");
    if (percance_del_programa())
        return muestra_na(CAUSA_DEL_PERCANCE);
    hacer_ronda(e);
    marcha.medido = marcha.censo;
    return muestrear(&marcha.censo);
}

void terminar(struct ejecucion *e)
{
    if (marcha.abierta) {
        marcha.medido.n = 0;
        lanzador_cerrar_tubo(&marcha.l, ENTRADA);
        for (empezar_espera(); en_marcha();)
            atender(e, false, RONDA_MS);
        matar_a_todos();
        sumar_gasto(e);
        cifra dejados = kib_en_archivos(&marcha.censo);
        e->archivos = MAX(e->archivos, dejados);
    }
    e->estado = salvo_percance(e->estado);
    e->cpu_ms = salvo_percance(e->cpu_ms);
    e->pico = salvo_percance(e->pico);
    e->archivos = salvo_percance(e->archivos);
    e->procesos = salvo_percance(e->procesos);
}

void ejecutar(struct ejecucion *e, const struct datos *entrada)
{
    arrancar(e);
    if (entrada)
        enviar(e, entrada);
    terminar(e);
}

/* Cuántas veces más que a un portátil modesto le cuesta a esta máquina estrenar una página. */
static cifra medir_lentitud(void)
{
    enum { VECES = 200, NS_POR_VEZ = 15000 };
    cifra antes = reloj_ns(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < VECES; i++)
        munmap(memset(reservar(1), 1, 1), 1);
    cifra veces = (reloj_ns(CLOCK_PROCESS_CPUTIME_ID) - antes) / VECES / NS_POR_VEZ;
    return MIN(MAX(veces, 1), MAX_LENTITUD);
}

static void al_salir(void)
{
    marcha.l.al_recibir = NULL; /* su ejecución puede no existir ya */
    matar_a_todos();
}

void preparar_ejecuciones(void)
{
    signal(SIGINT, SIG_DFL); /* tras un «&» llega ignorada */
    lanzador_iniciar();
    juez = getpid();
    lentitud = medir_lentitud();
    carpeta_del_juez();
    atexit(al_salir);
}
