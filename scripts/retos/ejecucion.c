#include "ejecucion.h"
#include "carpeta.h"
#include "fallar.h"
#include "lanzar.h"
#include "reloj.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEGUNDOS_DE_CPU = 4, MIB_DE_MEMORIA = 512, MIB_DE_SALIDA = 64, MAX_PROCESOS = 64 };
enum { RONDA_MS = 20, SEGUNDOS_PARADO = 4, SEGUNDOS_DE_RELOJ = 100, MAX_LENTITUD = 15 };

static pid_t juez;
static cifra lentitud;
static volatile sig_atomic_t interrupcion;

/* La ejecución en marcha. */
static struct marcha {
    pid_t pid;
    int tubos[TUBOS];
    bool acabo; /* el primer proceso; pueden quedar otros */
    struct censo censo;
    cifra inicio_ms, proxima_ronda_ms, parado_ms;
} marcha;

static cifra ahora_ms(void)
{
    return reloj_ns(CLOCK_MONOTONIC) / 1000000;
}

static cifra mayor(cifra a, cifra b)
{
    return a > b ? a : b;
}

static cifra menor(cifra a, cifra b)
{
    return a < b ? a : b;
}

static void cerrar(int tubo)
{
    if (marcha.tubos[tubo] != -1)
        close(marcha.tubos[tubo]);
    marcha.tubos[tubo] = -1;
}

/* Si es un hijo del juez y ya acabó, suma lo que gastó. */
static void recoger(struct ejecucion *e, pid_t pid)
{
    int estado;
    struct rusage uso;
    if (wait4(pid, &estado, WNOHANG, &uso) <= 0)
        return;
    e->pico = mayor(e->pico, uso.ru_maxrss);
    e->cpu_ms += (uso.ru_utime.tv_sec + uso.ru_stime.tv_sec) * 1000 +
                 (uso.ru_utime.tv_usec + uso.ru_stime.tv_usec) / 1000;
    if (pid != marcha.pid)
        return;
    marcha.acabo = true;
    e->estado = WEXITSTATUS(estado);
    if (WIFSIGNALED(estado))
        anotar_senal(WTERMSIG(estado));
    else if (e->estado != 0 && !e->admite_error)
        anotar_fallo("terminó con estado %lld", e->estado);
}

/* Primero el grupo, de un golpe; después, los que se salieron de él. */
static void matar_a_todos(struct ejecucion *e)
{
    if (!marcha.acabo)
        kill(-marcha.pid, SIGKILL);
    for (cifra plazo = ahora_ms() + 10000; ahora_ms() < plazo; poll(NULL, 0, 1)) {
        censar(&marcha.censo, marcha.pid);
        if (marcha.censo.n == 0)
            break;
        kill(-marcha.pid, SIGKILL);
        for (int i = 0; i < marcha.censo.n; i++) {
            kill(marcha.censo.pid[i], SIGKILL);
            recoger(e, marcha.censo.pid[i]);
        }
    }
    marcha.pid = 0;
}

static void mirar_limites(struct ejecucion *e, cifra archivos)
{
    const struct censo *censo = &marcha.censo;
    cifra segundos = e->max_segundos * lentitud;
    if (censo->n > MAX_PROCESOS)
        anotar_fallo("creó más de %d procesos", MAX_PROCESOS);
    else if (censo->rss + archivos > (cifra)e->max_mib * KIB)
        anotar_fallo("ocupó más de %d MiB", e->max_mib);
    else if (censo->cpu_ms + e->cpu_ms > segundos * 1000)
        anotar_fallo("no acabó tras %lld s de CPU", segundos);
    else if (marcha.parado_ms > SEGUNDOS_PARADO * 1000)
        anotar_fallo("se quedó parado %d s, sin responder ni acabar", SEGUNDOS_PARADO);
    else if (ahora_ms() - marcha.inicio_ms > SEGUNDOS_DE_RELOJ * 1000)
        anotar_fallo("no acabó en %d s", SEGUNDOS_DE_RELOJ);
}

static bool queda_algo_en(int tubo)
{
    int bytes = 0;
    ioctl(marcha.tubos[tubo], FIONREAD, &bytes);
    return bytes > 0;
}

/* Quien espera a la CPU no está parado, y una ronda tardía vale poco: la carga no da alarmas. */
static void hacer_ronda(struct ejecucion *e)
{
    censar(&marcha.censo, marcha.pid);
    cifra archivos = kib_en_archivos(&marcha.censo);
    e->archivos = mayor(e->archivos, archivos);
    /* Si hay salida por leer, el lento es el juez. */
    if (!marcha.censo.activo && !queda_algo_en(SALIDA))
        marcha.parado_ms += menor(RONDA_MS + ahora_ms() - marcha.proxima_ronda_ms, 5 * RONDA_MS);
    mirar_limites(e, archivos);
    cifra vivos = 0;
    for (int i = 0; i < marcha.censo.n; i++)
        if (marcha.censo.hilo[i])
            vivos++;
        else
            recoger(e, marcha.censo.pid[i]);
    e->procesos = mayor(e->procesos, vivos);
    marcha.proxima_ronda_ms = ahora_ms() + RONDA_MS;
}

static bool recibir(int tubo, struct datos *destino)
{
    char trozo[64 * KIB];
    ssize_t n = read(marcha.tubos[tubo], trozo, sizeof trozo);
    if (n == 0)
        cerrar(tubo);
    if (n <= 0)
        return false;
    anadir_bytes(destino, trozo, (size_t)n);
    if (destino->n > (size_t)MIB_DE_SALIDA * MIB)
        anotar_fallo("escribió más de %d MiB", MIB_DE_SALIDA);
    return true;
}

/* Un paso de cualquier espera. Leer siempre lo que escribe evita que los dos se bloqueen. */
static void atender(struct ejecucion *e, bool hay_que_enviar, int espera_ms)
{
    struct pollfd tubos[] = {{hay_que_enviar ? marcha.tubos[ENTRADA] : -1, POLLOUT, 0},
                             {marcha.tubos[SALIDA], POLLIN, 0},
                             {marcha.tubos[ERRORES], POLLIN, 0}};
    poll(tubos, TUBOS, espera_ms);
    if (interrupcion)
        exit(EXIT_FAILURE);
    if (tubos[SALIDA].revents)
        recibir(SALIDA, &e->salida);
    if (tubos[ERRORES].revents)
        recibir(ERRORES, &e->errores);
    if (!marcha.acabo)
        recoger(e, marcha.pid);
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
    return !fallo_del_programa() && !(marcha.acabo && marcha.tubos[SALIDA] == -1);
}

void arrancar(struct ejecucion *e)
{
    e->max_segundos = e->max_segundos ? e->max_segundos : SEGUNDOS_DE_CPU;
    e->max_mib = e->max_mib ? e->max_mib : MIB_DE_MEMORIA;
    e->estado = e->cpu_ms = e->pico = e->archivos = 0;
    e->procesos = 1;
    vaciar(&e->salida);
    vaciar(&e->errores);
    if (fallo_del_programa())
        return;
    vaciar_carpeta_del_programa();
    marcha = (struct marcha){.inicio_ms = ahora_ms(), .proxima_ronda_ms = ahora_ms() + RONDA_MS};
    e->pid = lanzar(e->orden, marcha.tubos);
    if (e->pid == -1)
        anotar_fallo("no se pudo ejecutar %s: %s", e->orden[0], causa_texto(errno));
    else
        marcha.pid = e->pid;
}

void enviar(struct ejecucion *e, const struct datos *entrada)
{
    for (size_t enviado = 0; enviado < entrada->n && en_marcha(); atender(e, true, RONDA_MS)) {
        ssize_t n = write(marcha.tubos[ENTRADA], entrada->bytes + enviado, entrada->n - enviado);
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
        anotar_fallo("terminó antes de responder a todo");
}

/* Un censo no es simultáneo, y dos procesos podrían turnarse: hacen falta dos seguidos. */
void esperar_reposo(struct ejecucion *e)
{
    empezar_espera();
    for (int seguidos = 0; seguidos < 2 && en_marcha();) {
        atender(e, false, seguidos ? 1 : 5);
        bool quieto = !queda_algo_en(ENTRADA) && !queda_algo_en(SALIDA);
        if (quieto)
            censar(&marcha.censo, marcha.pid);
        quieto = quieto && !marcha.censo.activo;
        seguidos = quieto && !queda_algo_en(SALIDA) ? seguidos + 1 : 0;
    }
}

struct muestra medir(struct ejecucion *e)
{
    esperar_reposo(e);
    if (!en_marcha())
        anotar_fallo("terminó antes de que se acabara su entrada");
    if (fallo_del_programa())
        return muestra_na(CAUSA_DEL_FALLO);
    hacer_ronda(e);
    return muestrear(&marcha.censo);
}

void terminar(struct ejecucion *e)
{
    if (marcha.pid) {
        cerrar(ENTRADA);
        for (empezar_espera(); en_marcha();)
            atender(e, false, marcha.tubos[SALIDA] == -1 ? 1 : RONDA_MS);
        matar_a_todos(e);
        while (e->errores.n <= (size_t)MIB_DE_SALIDA * MIB && recibir(ERRORES, &e->errores))
            continue;
        cerrar(SALIDA);
        cerrar(ERRORES);
        e->archivos = mayor(e->archivos, kib_en_archivos(&marcha.censo));
    }
    e->estado = si_no_fallo(e->estado);
    e->cpu_ms = si_no_fallo(e->cpu_ms);
    e->pico = si_no_fallo(e->pico);
    e->archivos = si_no_fallo(e->archivos);
    e->procesos = si_no_fallo(e->procesos);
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
    return menor(mayor(veces, 1), MAX_LENTITUD);
}

static void al_interrumpir(int senal)
{
    interrupcion = senal;
}

static void al_salir(void)
{
    if (getpid() != juez)
        return;
    if (marcha.pid)
        matar_a_todos(&(struct ejecucion){0});
    borrar_carpetas();
    if (interrupcion)
        _exit(128 + interrupcion);
}

void preparar_ejecuciones(void)
{
    const struct sigaction accion = {.sa_handler = al_interrumpir};
    sigaction(SIGINT, &accion, NULL);
    sigaction(SIGTERM, &accion, NULL);
    sigaction(SIGHUP, &accion, NULL);
    signal(SIGCHLD, SIG_DFL); /* si viniera ignorada, no habría a quién esperar */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    juez = getpid();
    lentitud = medir_lentitud();
    crear_carpetas();
    atexit(al_salir);
}
