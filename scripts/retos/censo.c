#include "censo.h"
#include "base/texto.h"
#include "carpeta.h"
#include "directorio.h"
#include "instrumentos/muestreo/archivos.h"
#include "instrumentos/muestreo/grupo.h"
#include "lineas.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static struct grupo grupo = {.sin_io = true, .maximo = MAX_CENSO};
static struct archivos archivos; /* el visitante de la carpeta no recibe otro argumento */

/* Vale hasta la siguiente llamada. */
static const char *ruta_de(pid_t pid, const char *archivo)
{
    return componer_provisional("/proc/%d/%s", pid, archivo);
}

void censo_seguir(const struct lanzamiento *lanzamiento)
{
    if (!grupo.comando) {
        grupo.proc = proc_abrir("/proc");
        grupo.raiz = proceso_abrir(grupo.proc, getpid());
    }
    if (!grupo.raiz.estado)
        fallar("no se pudo leer /proc");
    grupo.comando = lanzamiento;
}

/* Estos campos de stat, numerados como en proc(5), no los guarda proceso.h. */
static struct historial_de_proceso historial_de(pid_t pid)
{
    enum { FALLOS_DE_SUS_HIJOS = 11, BASE_DE_LA_PILA = 28 };
    cifra campo[BASE_DE_LA_PILA + 1] = {0};
    struct lineas lineas;
    lineas_abrir(&lineas, AT_FDCWD, ruta_de(pid, "stat"));
    const char *linea = lineas_leer(&lineas);
    const char *resto = linea ? strrchr(linea, ')') : NULL; /* ahí acaba el campo 2 */
    for (int i = 3; resto && i <= BASE_DE_LA_PILA && (resto = strchr(resto + 1, ' ')); i++)
        campo[i] = strtoll(resto, NULL, 10);
    lineas_cerrar(&lineas);
    return (struct historial_de_proceso){campo[FALLOS_DE_SUS_HIJOS], campo[BASE_DE_LA_PILA]};
}

/* Apunta si alguno está activo. Devuelve uno vivo, o 0. */
static pid_t mirar_hilos(struct censo *censo, pid_t pid)
{
    DIR *hilos = directorio_abrir(AT_FDCWD, ruta_de(pid, "task"));
    if (!hilos)
        return 0;
    pid_t vivo = 0;
    for (pid_t tid; (tid = directorio_numero(hilos));) {
        const char *nombre = componer_provisional("%d", tid);
        struct proceso hilo = {.dir = openat(dirfd(hilos), nombre, O_PATH | O_CLOEXEC)};
        proceso_actualizar(&hilo);
        proceso_cerrar(&hilo);
        censo->activo |= hilo.estado == 'R' || hilo.estado == 'D';
        if (!vivo && hilo.estado && hilo.estado != 'Z' && hilo.estado != 'X')
            vivo = tid;
    }
    closedir(hilos);
    return vivo;
}

void censar(struct censo *censo, pid_t programa)
{
    *censo = (struct censo){0};
    if (!grupo.comando || grupo.comando->pid != programa)
        return;
    grupo_censar(&grupo);
    for (size_t i = 0; i < grupo.n; i++) {
        const struct proceso *proceso = &grupo.miembros[i].proceso;
        /* Valgrind espera a este mientras descarga símbolos: el programa no está parado. */
        censo->activo |= igual(proceso->nombre, "debuginfod-find");
        if (!es_na(proceso->tics))
            censo->cpu_ms += proceso->tics * 1000 / sysconf(_SC_CLK_TCK);
        censo->rss = acumular(censo->rss, grupo.miembros[i].memoria.rss);
        censo->pid[i] = proceso->pid;
        censo->hilo[i] = mirar_hilos(censo, proceso->pid);
        censo->historial[i] = historial_de(proceso->pid);
        censo->n++;
    }
}

bool son_los_mismos_procesos(const struct censo *antes, const struct censo *ahora)
{
    int iguales = 0;
    for (int i = 0; i < antes->n; i++)
        for (int j = 0; j < ahora->n; j++)
            if (antes->pid[i] == ahora->pid[j])
                iguales +=
                    !memcmp(&antes->historial[i], &ahora->historial[j], sizeof *antes->historial);
    return iguales == antes->n && iguales == ahora->n;
}

cifra leer_de_proc(pid_t pid, const char *archivo, const char *clave)
{
    struct lineas lineas;
    cifra total = na(CAUSA_AUSENTE), valor;
    lineas_abrir(&lineas, AT_FDCWD, ruta_de(pid, archivo));
    for (const char *linea; (linea = lineas_leer(&lineas));)
        if (procfs_linea(linea, clave, &valor))
            total = acumular(total, valor);
    return lineas_cerrar(&lineas) ? na(lineas.error) : total;
}

struct muestra muestra_na(int causa)
{
    cifra x = na(causa);
    return (struct muestra){x, x, x, x, x, x, x, x, x, x};
}

static void sumar_mapeo(const struct mapeo *mapeo, void *muestra)
{
    struct muestra *m = muestra;
    const cifra *kib = mapeo->uso.kib;
    m->mapeos++;
    m->virtual += (cifra)((mapeo->fin - mapeo->inicio) / KIB);
    m->rss = sumar(m->rss, kib[RSS]);
    m->pss = sumar(m->pss, kib[PSS]);
    m->uss = sumar(m->uss, uso_uss(&mapeo->uso));
    m->anonima = sumar(m->anonima, kib[ANONYMOUS]);
    m->swap = sumar(m->swap, kib[SWAP]);
    m->swap_pss = sumar(m->swap_pss, kib[SWAP_PSS]);
}

struct muestra muestrear(const struct censo *censo)
{
    struct muestra m = {.archivos = kib_en_archivos(censo)};
    for (int i = 0; i < censo->n; i++) {
        int dir = open(ruta_de(censo->hilo[i], ""), O_PATH | O_CLOEXEC);
        if (dir == -1) /* un zombi, o uno que se fue */
            continue;
        int causa = smaps_recorrer(dir, sumar_mapeo, &m);
        close(dir);
        if (causa && causa != ENOENT && causa != ESRCH)
            return muestra_na(causa);
        m.procesos += !causa;
    }
    return m.mapeos ? m : muestra_na(CAUSA_SE_FUE);
}

static void apuntar_de_su_carpeta(const struct stat *datos)
{
    archivos_apuntar(&archivos, datos, (struct archivo){.ruta = ""});
}

cifra kib_en_archivos(const struct censo *censo)
{
    const char *carpeta = carpeta_del_juez();
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    archivos = (struct archivos){0};
    visitar_archivos_del_programa(apuntar_de_su_carpeta);
    for (int i = 0; i < censo->n; i++) {
        int dir = open(ruta_de(censo->hilo[i], ""), O_PATH | O_CLOEXEC);
        archivos_apuntar_abiertos(&archivos, dir, censo->pid[i]);
        close(dir);
    }
    /* Lo demás que haya en la carpeta del juez, como un informe de Valgrind, no es suyo. */
    const char *del_juez = componer("%s/", carpeta);
    cifra kib = 0;
    for (size_t i = 0; i < archivos.n; i++)
        if (archivos.de[i].sin_nombre || !empieza(archivos.de[i].ruta, del_juez))
            kib += archivos.de[i].kib;
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    return kib;
}
