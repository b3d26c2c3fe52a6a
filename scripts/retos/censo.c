#include "censo.h"
#include "carpeta.h"
#include "directorio.h"
#include "fallar.h"
#include "lineas.h"
#include "proceso.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ARCHIVOS = 1024, RESIDENTES_EN_STATM = 1 };
enum { FALLOS_DE_SUS_HIJOS = 11, BASE_DE_LA_PILA = 28 }; /* campos de stat */

static int proc(void)
{
    static int dir = -1;
    if (dir == -1)
        dir = proc_abrir("/proc");
    return dir;
}

/* Relativa a /proc. Vale hasta la siguiente llamada. */
static const char *ruta_de(pid_t pid, const char *archivo)
{
    static char ruta[PATH_MAX];
    snprintf(ruta, sizeof ruta, "%d/%s", pid, archivo);
    return ruta;
}

/* Lo que dice el stat de un proceso, o el del proceso de un hilo. */
static struct proceso ficha_de(pid_t pid)
{
    struct proceso ficha = proceso_abrir(proc(), pid);
    proceso_cerrar(&ficha);
    return ficha;
}

/* Sube por sus antepasados. Uno que nació antes que el juez no puede ser de los suyos. */
static bool es_del_programa(pid_t pid, pid_t programa, const struct proceso *juez)
{
    while (pid > 1 && getsid(pid) != getsid(0)) {
        if (getsid(pid) == programa)
            return true;
        struct proceso ficha = ficha_de(pid);
        if (!ficha.estado || ficha.nacimiento < juez->nacimiento)
            return false;
        if (ficha.padre == juez->pid)
            return true;
        pid = (pid_t)ficha.padre;
    }
    return false;
}

static char estado_del_hilo(DIR *hilos, pid_t tid)
{
    char nombre[16];
    snprintf(nombre, sizeof nombre, "%d", tid);
    struct proceso hilo = {.dir = openat(dirfd(hilos), nombre, O_PATH | O_CLOEXEC)};
    proceso_actualizar(&hilo);
    proceso_cerrar(&hilo);
    return hilo.estado;
}

/* Uno de los que proceso.h no guarda, numerado como en proc(5). */
static cifra campo_de_stat(pid_t pid, int campo)
{
    struct lineas lineas;
    lineas_abrir(&lineas, proc(), ruta_de(pid, "stat"));
    const char *linea = lineas_leer(&lineas);
    const char *resto = linea ? strrchr(linea, ')') : NULL; /* ahí acaba el campo 2 */
    for (int i = 2; resto && i < campo; i++)
        resto = strchr(resto + 1, ' ');
    cifra valor = resto ? strtoll(resto, NULL, 10) : na(CAUSA_ILEGIBLE);
    return lineas_cerrar(&lineas) ? na(lineas.error) : valor;
}

static void apuntar(struct censo *censo, pid_t pid)
{
    struct proceso ficha = ficha_de(pid);
    if (!ficha.estado)
        return;
    /* Valgrind espera a este mientras descarga símbolos: el programa no está parado. */
    censo->activo |= strcmp(ficha.nombre, "debuginfod-find") == 0;
    if (!es_na(ficha.tics))
        censo->cpu_ms += ficha.tics * 1000 / sysconf(_SC_CLK_TCK);

    pid_t vivo = 0;
    DIR *hilos = directorio_abrir(proc(), ruta_de(pid, "task"));
    for (pid_t hilo; hilos && (hilo = directorio_numero(hilos));) {
        char estado = estado_del_hilo(hilos, hilo);
        censo->activo |= estado == 'R' || estado == 'D';
        if (!vivo && estado && estado != 'Z' && estado != 'X')
            vivo = hilo;
    }
    if (hilos)
        closedir(hilos);
    cifra paginas = vivo ? procfs_numero(proc(), ruta_de(vivo, "statm"), RESIDENTES_EN_STATM) : 0;
    if (!es_na(paginas))
        censo->rss += paginas * (cifra)bytes_por_pagina() / KIB;
    cifra historia =
        sumar(campo_de_stat(pid, FALLOS_DE_SUS_HIJOS), campo_de_stat(pid, BASE_DE_LA_PILA));
    censo->plantilla += pid + (es_na(historia) ? 0 : historia % INT_MAX);
    censo->pid[censo->n] = pid;
    censo->hilo[censo->n++] = vivo;
}

void censar(struct censo *censo, pid_t programa)
{
    *censo = (struct censo){0};
    struct proceso juez = ficha_de(getpid());
    DIR *todos = directorio_abrir(proc(), ".");
    if (!juez.estado || !todos)
        fallar("no se pudo leer /proc");
    for (pid_t pid; censo->n < MAX_CENSO && (pid = directorio_numero(todos));)
        if (pid == programa || es_del_programa(pid, programa, &juez))
            apuntar(censo, pid);
    closedir(todos);
}

cifra leer_de_proc(pid_t pid, const char *archivo, const char *clave)
{
    struct lineas lineas;
    cifra total = na(CAUSA_AUSENTE), valor;
    lineas_abrir(&lineas, proc(), ruta_de(pid, archivo));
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
        int dir = openat(proc(), ruta_de(censo->hilo[i], ""), O_PATH | O_CLOEXEC);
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

static struct {
    struct {
        dev_t disco;
        ino_t inodo;
    } vistos[MAX_ARCHIVOS];
    int n;
    cifra kib;
} archivos;

static void contar_archivo(const struct stat *archivo)
{
    for (int i = 0; i < archivos.n; i++)
        if (archivos.vistos[i].disco == archivo->st_dev &&
            archivos.vistos[i].inodo == archivo->st_ino)
            return;
    if (archivos.n < MAX_ARCHIVOS) {
        archivos.vistos[archivos.n].disco = archivo->st_dev;
        archivos.vistos[archivos.n++].inodo = archivo->st_ino;
    }
    archivos.kib += archivo->st_blocks / 2;
}

static void contar_abiertos(pid_t pid)
{
    char del_juez[PATH_MAX + 1], destino[PATH_MAX];
    int largo = snprintf(del_juez, sizeof del_juez, "%s/", carpeta_del_juez());
    DIR *lista = directorio_abrir(proc(), ruta_de(pid, "fd"));
    if (!lista)
        return;
    for (struct dirent *fd; (fd = readdir(lista));) {
        struct stat enlace, archivo; /* los permisos del enlace dicen cómo se abrió */
        if (fstatat(dirfd(lista), fd->d_name, &enlace, AT_SYMLINK_NOFOLLOW) == -1 ||
            fstatat(dirfd(lista), fd->d_name, &archivo, 0) == -1 || !S_ISREG(archivo.st_mode))
            continue;
        bool aparte = readlinkat(dirfd(lista), fd->d_name, destino, sizeof destino) >= largo &&
                      memcmp(destino, del_juez, (size_t)largo) == 0;
        if (archivo.st_nlink == 0 || (enlace.st_mode & S_IWUSR && !aparte))
            contar_archivo(&archivo);
    }
    closedir(lista);
}

cifra kib_en_archivos(const struct censo *censo)
{
    archivos.n = 0;
    archivos.kib = 0;
    visitar_archivos_del_programa(contar_archivo);
    for (int i = 0; i < censo->n; i++)
        if (censo->hilo[i])
            contar_abiertos(censo->hilo[i]);
    return archivos.kib;
}
