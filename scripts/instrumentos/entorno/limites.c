/* Lo que los límites de este proceso le dejan a un laboratorio. Solo salen los que aprietan. */
#include "prueba.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

/* Con esto le sobra a cualquier laboratorio. */
enum { PROCESOS = 32, DESCRIPTORES = 1024, KIB_EN_DISCO = 1024 * 1024 };

/* «recurso» debe caber en el enum sin signo de glibc y en el int de musl. */
static cifra limite(unsigned char recurso)
{
    struct rlimit tope;
    if (getrlimit(recurso, &tope) == -1 || tope.rlim_cur >= LLONG_MAX)
        return LLONG_MAX;
    return (cifra)tope.rlim_cur;
}

bool prueba_limitado(unsigned char recurso)
{
    return limite(recurso) != LLONG_MAX;
}

const char *prueba_carpeta(void)
{
    const char *carpeta = getenv("TMPDIR");
    return carpeta && *carpeta ? carpeta : "/var/tmp";
}

/* El límite es de todos los procesos del usuario. Un hijo cuenta hasta que se le espera. */
static int procesos_libres(void)
{
    pid_t hijos[PROCESOS];
    int n = 0;
    signal(SIGCHLD, SIG_DFL);
    for (; n < PROCESOS && (hijos[n] = fork()) != -1; n++)
        if (hijos[n] == 0)
            _exit(EXIT_SUCCESS);
    for (int i = 0; i < n; i++)
        waitpid(hijos[i], NULL, 0);
    return n;
}

static cifra kib_para_temporales(void)
{
    struct statvfs disco;
    if (access(prueba_carpeta(), W_OK | X_OK) == -1 || statvfs(prueba_carpeta(), &disco) == -1)
        return 0;
    if (disco.f_blocks == 0) /* como ramfs, que no tiene tamaño */
        return KIB_EN_DISCO;
    return (cifra)(disco.f_bavail * disco.f_frsize / KIB);
}

/* Por debajo de esto no arranca ningún laboratorio, o fallarían las propias pruebas. */
static void exigir_al_menos(unsigned char recurso, char opcion, cifra minimo, cifra unidad)
{
    if (limite(recurso) / unidad >= minimo)
        return;
    avisar("con «ulimit -%c %lld» no se puede medir nada: hace falta al menos %lld", opcion,
           limite(recurso) / unidad, minimo);
    _exit(2);
}

void probar_limites(void)
{
    exigir_al_menos(RLIMIT_AS, 'v', 64 * KIB, KIB);
    exigir_al_menos(RLIMIT_DATA, 'd', 64 * KIB, KIB);
    exigir_al_menos(RLIMIT_STACK, 's', 256, KIB);
    exigir_al_menos(RLIMIT_NOFILE, 'n', 32, 1);
    exigir_al_menos(RLIMIT_CPU, 't', 10, 1);

    fase("límites");
    cifra direcciones = limite(RLIMIT_AS) / KIB, datos = limite(RLIMIT_DATA) / KIB;
    cifra disco = kib_para_temporales();
    int procesos = procesos_libres();
    if (prueba_limitado(RLIMIT_AS))
        linea("ulimit -v", en_kib("direcciones", direcciones), en_kib("memoria", direcciones));
    if (prueba_limitado(RLIMIT_DATA))
        linea("ulimit -d", en_kib("memoria", datos));
    if (prueba_limitado(RLIMIT_FSIZE))
        linea("ulimit -f", en_kib("archivo", limite(RLIMIT_FSIZE) / KIB));
    if (limite(RLIMIT_NOFILE) < DESCRIPTORES)
        linea("ulimit -n", cuenta("descriptores", limite(RLIMIT_NOFILE)));
    if (procesos < PROCESOS)
        linea("ulimit -u o el cgroup", cuenta("procesos", procesos));
    /* Cada hilo reserva una pila de ese tamaño; la otra mitad queda para sus arenas. */
    cifra pila = limite(RLIMIT_STACK) / KIB,
          hilos = (datos < direcciones ? datos : direcciones) / 2 / pila;
    if (prueba_limitado(RLIMIT_STACK) && pila > 8 * KIB && hilos < PROCESOS)
        linea("ulimit -s", cuenta("procesos", hilos));
    if (disco < KIB_EN_DISCO)
        linea("TMPDIR", en_kib("archivo", disco));
}
