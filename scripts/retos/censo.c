#include "censo.h"
#include "carpeta.h"
#include "fallar.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Los campos de /proc/PID/stat, numerados como en proc(5). */
enum { PADRE = 4, SESION = 6, UTIME = 14, CSTIME = 17, NACIMIENTO = 22, PAGINAS = 24 };
enum { MAX_ARCHIVOS = 1024 };

struct ficha {
    char estado;
    cifra campo[PAGINAS + 1];
};

static FILE *abrir(pid_t pid, const char *archivo)
{
    char ruta[64];
    snprintf(ruta, sizeof ruta, "/proc/%d/%s", pid, archivo);
    return fopen(ruta, "r");
}

static DIR *abrir_lista(pid_t pid, const char *lista)
{
    char ruta[64];
    snprintf(ruta, sizeof ruta, "/proc/%d/%s", pid, lista);
    return opendir(ruta);
}

/* La siguiente entrada numérica; 0 al acabar, y entonces cierra la lista. */
static pid_t siguiente(DIR *lista)
{
    if (!lista)
        return 0;
    for (struct dirent *entrada; (entrada = readdir(lista));) {
        pid_t numero = (pid_t)strtol(entrada->d_name, NULL, 10);
        if (numero > 0)
            return numero;
    }
    closedir(lista);
    return 0;
}

static bool leer_ficha(pid_t pid, struct ficha *ficha)
{
    char fila[1024];
    FILE *archivo = abrir(pid, "stat");
    if (!archivo)
        return false;
    fila[fread(fila, 1, sizeof fila - 1, archivo)] = '\0';
    fclose(archivo);
    char *resto = strrchr(fila, ')'); /* el nombre puede llevar cualquier cosa */
    if (!resto || strlen(resto) < 3)
        return false;
    ficha->estado = resto[2];
    resto += 3;
    for (int i = PADRE; i <= PAGINAS; i++)
        ficha->campo[i] = strtoll(resto, &resto, 10);
    return true;
}

/* Sube por sus antepasados. Uno que nació antes que el juez no puede ser de los suyos. */
static bool es_del_programa(struct ficha ficha, pid_t programa, const struct ficha *juez)
{
    while (ficha.campo[SESION] != juez->campo[SESION] &&
           ficha.campo[NACIMIENTO] >= juez->campo[NACIMIENTO]) {
        if (ficha.campo[SESION] == programa || ficha.campo[PADRE] == getpid())
            return true;
        if (ficha.campo[PADRE] <= 1 || !leer_ficha((pid_t)ficha.campo[PADRE], &ficha))
            break;
    }
    return false;
}

static void apuntar(struct censo *censo, pid_t pid, struct ficha ficha)
{
    for (int i = UTIME; i <= CSTIME; i++)
        censo->cpu_ms += ficha.campo[i] * 1000 / sysconf(_SC_CLK_TCK);

    pid_t vivo = 0;
    cifra paginas = 0;
    DIR *hilos = abrir_lista(pid, "task");
    for (pid_t hilo; (hilo = siguiente(hilos));) {
        if (!leer_ficha(hilo, &ficha) || strchr("ZX", ficha.estado))
            continue;
        censo->activo |= ficha.estado == 'R' || ficha.estado == 'D';
        vivo = vivo ? vivo : hilo;
        paginas = ficha.campo[PAGINAS];
    }
    censo->rss += paginas * (sysconf(_SC_PAGESIZE) / KIB);
    censo->pid[censo->n] = pid;
    censo->hilo[censo->n++] = vivo;
}

void censar(struct censo *censo, pid_t programa)
{
    *censo = (struct censo){0};
    struct ficha juez;
    if (!leer_ficha(getpid(), &juez))
        fallar_llamada("no se pudo leer /proc");
    DIR *todos = opendir("/proc");
    for (pid_t pid; (pid = siguiente(todos));) {
        struct ficha ficha;
        if (censo->n < MAX_CENSO && leer_ficha(pid, &ficha) &&
            (pid == programa || es_del_programa(ficha, programa, &juez)))
            apuntar(censo, pid, ficha);
    }
}

static bool sumar_fila(const char *fila, const char *clave, cifra *total)
{
    size_t largo = strlen(clave);
    if (strncmp(fila, clave, largo) != 0 || fila[largo] != ':')
        return false;
    *total += strtoll(fila + largo + 1, NULL, 10);
    return true;
}

cifra leer_de_proc(pid_t pid, const char *archivo, const char *clave)
{
    FILE *abierto = abrir(pid, archivo);
    if (!abierto)
        return na(errno);
    cifra total = 0;
    bool esta = false;
    for (char fila[PATH_MAX + 128]; fgets(fila, sizeof fila, abierto);)
        esta |= sumar_fila(fila, clave, &total);
    fclose(abierto);
    return esta ? total : na(CAUSA_AUSENTE);
}

struct muestra muestra_na(int causa)
{
    cifra x = na(causa);
    return (struct muestra){x, x, x, x, x, x, x, x, x, x};
}

struct muestra muestrear(const struct censo *censo)
{
    struct muestra m = {.archivos = kib_en_archivos(censo)};
    for (int i = 0; i < censo->n; i++) {
        if (!censo->hilo[i])
            continue;
        FILE *smaps = abrir(censo->hilo[i], "smaps");
        if (!smaps && (errno == ENOENT || errno == ESRCH))
            continue;
        if (!smaps)
            return muestra_na(errno);
        m.procesos++;
        for (char fila[PATH_MAX + 128]; fgets(fila, sizeof fila, smaps);) {
            m.mapeos += sumar_fila(fila, "Size", &m.virtual);
            sumar_fila(fila, "Rss", &m.rss);
            sumar_fila(fila, "Pss", &m.pss);
            sumar_fila(fila, "Private_Clean", &m.uss);
            sumar_fila(fila, "Private_Dirty", &m.uss);
            sumar_fila(fila, "Anonymous", &m.anonima);
            sumar_fila(fila, "Swap", &m.swap);
            sumar_fila(fila, "SwapPss", &m.swap_pss);
        }
        fclose(smaps);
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
    DIR *lista = abrir_lista(pid, "fd");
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
