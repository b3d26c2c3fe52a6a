#define _GNU_SOURCE 1 /* O_PATH y strchrnul */

#include "proceso.h"
#include "directorio.h"
#include "fallar.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Los campos de stat, con la numeración de proc(5). */
enum { ESTADO = 3, PADRE, BANDERAS = 9, MINFLT, CMINFLT, MAJFLT, CMAJFLT };
enum { UTIME = 14, STIME, CUTIME, CSTIME, HILOS = 20, NACIMIENTO = 22, SENAL = 38 };
enum { PF_FORKNOEXEC = 0x40, PF_KTHREAD = 0x200000, KCMP_VM = 1 };

int proc_abrir(const char *ruta)
{
    int proc = open(ruta, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (proc == -1)
        fallar_llamada("%s", ruta);
    return proc;
}

static void olvidar_stat(struct proceso *proceso, int causa)
{
    proceso->estado = 0;
    proceso->causa_de_stat = causa;
    proceso->padre = proceso->hilos = proceso->minflt = proceso->majflt = na(causa);
    proceso->nacimiento = proceso->tics = na(causa);
}

struct proceso proceso_ausente(int pid, int causa)
{
    struct proceso proceso = {.pid = pid, .dir = -1, .causa = causa};
    olvidar_stat(&proceso, causa);
    return proceso;
}

/* El nombre puede llevar espacios, paréntesis y saltos de línea: llega hasta el último «)». */
static int interpretar_stat(const char *stat, struct proceso *proceso)
{
    const char *abre = strchr(stat, '('), *cierra = strrchr(stat, ')');
    if (!abre || !cierra || cierra < abre || strlen(cierra) < 3)
        return CAUSA_ILEGIBLE;
    snprintf(proceso->nombre, sizeof proceso->nombre, "%.*s", (int)(cierra - abre - 1), abre + 1);
    proceso->estado = cierra[2];
    proceso->causa_de_stat = 0;

    cifra campo[SENAL];
    const char *resto = cierra + 3;
    for (int i = ESTADO + 1; i < SENAL; i++) {
        if (*resto == ' ')
            resto++;
        const char *digitos = resto;
        campo[i] = i <= NACIMIENTO ? cifra_leer(&digitos) : 0;
        resto = strchrnul(resto, ' ');
    }
    proceso->es_hilo = strncmp(resto, " -1", 3) == 0; /* un hilo no envía señal al terminar */
    proceso->del_kernel = !es_na(campo[BANDERAS]) && (campo[BANDERAS] & PF_KTHREAD);
    proceso->sin_exec = !es_na(campo[BANDERAS]) && (campo[BANDERAS] & PF_FORKNOEXEC);
    proceso->padre = campo[PADRE];
    proceso->hilos = campo[HILOS];
    proceso->nacimiento = campo[NACIMIENTO];
    proceso->minflt = sumar(campo[MINFLT], campo[CMINFLT]);
    proceso->majflt = sumar(campo[MAJFLT], campo[CMAJFLT]);
    proceso->tics = sumar(sumar(campo[UTIME], campo[STIME]), sumar(campo[CUTIME], campo[CSTIME]));
    return 0;
}

int proceso_actualizar(struct proceso *proceso)
{
    char stat[2048];
    int fd = openat(proceso->dir, "stat", O_RDONLY | O_CLOEXEC);
    ssize_t leidos = fd == -1 ? -1 : read(fd, stat, sizeof stat - 1);
    int causa = leidos == -1 ? errno : 0;
    if (fd != -1)
        close(fd);
    if (!causa) {
        stat[leidos] = '\0';
        causa = interpretar_stat(stat, proceso);
    }
    if (causa)
        olvidar_stat(proceso, causa);
    return causa;
}

static struct proceso abrir_tarea(int proc, int pid)
{
    char ruta[16];
    snprintf(ruta, sizeof ruta, "%d", pid);
    int dir = openat(proc, ruta, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (dir == -1)
        return proceso_ausente(pid, errno == ENOENT ? ESRCH : errno);
    struct proceso tarea = {.pid = pid, .dir = dir};
    proceso_actualizar(&tarea);
    return tarea;
}

/* Con hidepid, /proc niega a los procesos ajenos. La señal 0 no se envía: solo pregunta si existe.
 */
static bool esta_oculto(int proc, int pid)
{
    char yo[16] = "";
    bool mismos_numeros =
        readlinkat(proc, "self", yo, sizeof yo - 1) > 0 && strtol(yo, NULL, 10) == getpid();
    return mismos_numeros && pid > 0 && (kill(pid, 0) == 0 || errno == EPERM);
}

struct proceso proceso_abrir(int proc, int pid)
{
    struct proceso hilo = abrir_tarea(proc, pid);
    bool negado = hilo.causa == ESRCH || hilo.causa_de_stat == ENOENT;
    if (negado && esta_oculto(proc, pid)) {
        proceso_cerrar(&hilo);
        return proceso_ausente(pid, CAUSA_OCULTO);
    }
    cifra grupo = hilo.es_hilo ? procfs_campo(hilo.dir, "status", "Tgid") : 0;
    if (grupo <= 0 || grupo > MAX_PID)
        return hilo;
    /* Si el hilo sigue vivo después de abrir su proceso, ese número no se ha reutilizado. */
    struct proceso proceso = abrir_tarea(proc, (int)grupo);
    bool vale = !proceso.causa && proceso_actualizar(&hilo) == 0;
    proceso_cerrar(vale ? &hilo : &proceso);
    return vale ? proceso : hilo;
}

void proceso_cerrar(struct proceso *proceso)
{
    if (proceso->dir != -1)
        close(proceso->dir);
    proceso->dir = -1;
}

bool proceso_es_zombi(const struct proceso *proceso)
{
    return proceso->estado == 'Z' && proceso->hilos <= 1;
}

int proceso_abrir_memoria(const struct proceso *proceso)
{
    DIR *tareas = proceso->estado == 'Z' ? directorio_abrir(proceso->dir, "task") : NULL;
    int dir = -1;
    for (int tid; tareas && dir == -1 && (tid = directorio_numero(tareas));) {
        struct proceso hilo = abrir_tarea(dirfd(tareas), tid);
        if (!hilo.estado || hilo.estado == 'Z')
            proceso_cerrar(&hilo);
        dir = hilo.dir;
    }
    if (tareas)
        closedir(tareas);
    return dir != -1 ? dir : dup(proceso->dir);
}

int proceso_explicar(const struct proceso *proceso, int error)
{
    if (proceso->causa)
        return proceso->causa;
    struct proceso ahora = *proceso;
    if (proceso_actualizar(&ahora) && proceso->estado)
        return CAUSA_SE_FUE;
    if (ahora.del_kernel)
        return CAUSA_HILO_DEL_KERNEL;
    if (proceso_es_zombi(&ahora))
        return CAUSA_ZOMBI;
    return error == ESRCH && ahora.estado ? CAUSA_SE_FUE : error;
}

/* En una copia de /proc, o en el de otro contenedor, los mismos números son otros procesos. */
static bool es_de_aqui(const struct proceso *proceso)
{
    struct stat suyo, nuestro;
    return fstat(proceso->dir, &suyo) == 0 && stat("/proc/self", &nuestro) == 0 &&
           suyo.st_dev == nuestro.st_dev;
}

/*
 * Dos copias hechas con fork también pueden coincidir en todo, así que hace falta otro indicio: el
 * padre está detenido en vfork, o el hijo no ha fallado bastante para mapear él sus archivos.
 */
static bool parece_la_misma(const struct proceso *padre, const struct proceso *hijo)
{
    enum { ARCHIVO, N = 6, PAGINAS_POR_FALLO = 16 };
    static const char *const CLAVES[N] = {"RssFile", "RssAnon", "VmRSS",
                                          "VmHWM",   "VmSize",  "VmPTE"};
    if (hijo->padre != padre->pid)
        return false;
    cifra del_padre[N], del_hijo[N];
    procfs_campos(padre->dir, "status", N, CLAVES, del_padre);
    procfs_campos(hijo->dir, "status", N, CLAVES, del_hijo);
    if (es_na(del_hijo[ARCHIVO]) || memcmp(del_padre, del_hijo, sizeof del_hijo) != 0)
        return false;
    cifra kib_por_fallo = PAGINAS_POR_FALLO * (cifra)bytes_por_pagina() / KIB;
    cifra alcance = multiplicar(sumar(hijo->minflt, hijo->majflt), kib_por_fallo);
    return padre->estado == 'D' || (!es_na(alcance) && alcance < del_hijo[ARCHIVO] / 2);
}

static bool tiene_memoria(const struct proceso *proceso)
{
    return proceso->estado && proceso->estado != 'Z' && !proceso->del_kernel;
}

bool proceso_misma_memoria(const struct proceso *uno, const struct proceso *otro)
{
    if (!tiene_memoria(uno) || !tiene_memoria(otro)) /* para kcmp, dos que no tienen son iguales */
        return false;
    long orden = es_de_aqui(uno) ? syscall(SYS_kcmp, uno->pid, otro->pid, KCMP_VM, 0L, 0L) : -1;
    if (orden != -1)
        return orden == 0;
    return parece_la_misma(uno, otro) || parece_la_misma(otro, uno);
}
