/* Lo que un programa deja al salir. Uno de 1 ms acaba antes de que se le vea desde fuera. */
#include "sonda.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int abiertos_al_empezar;

/*
 * No se mira /proc, porque quien agotó sus descriptores no podría abrirlo. El kernel da siempre el
 * menor que está libre, así que basta con llegar a una tanda vacía. Los tres primeros no cuentan.
 */
static int contar_descriptores(void)
{
    enum { TANDA = 32, HEREDABLES = 256 }; /* una shell deja los suyos por debajo */
    struct pollfd tanda[TANDA];
    int abiertos = 0;
    for (int primero = 3, antes = 0; primero < HEREDABLES || abiertos > antes; primero += TANDA) {
        antes = abiertos;
        for (int i = 0; i < TANDA; i++)
            tanda[i] = (struct pollfd){.fd = primero + i};
        if (poll(tanda, TANDA, 0) == -1)
            break;
        for (int i = 0; i < TANDA; i++)
            abiertos += !(tanda[i].revents & POLLNVAL);
    }
    return abiertos;
}

static int contar_hilos(void)
{
    struct stat carpeta; /* tiene un enlace por hilo, además de «.» y «..» */
    return stat("/proc/self/task", &carpeta) == 0 ? (int)carpeta.st_nlink - 2 : 0;
}

/* Solo pregunta: el hijo sigue sin recoger. */
static bool hay_un_zombi(idtype_t cuales, id_t pid)
{
    siginfo_t hijo = {0};
    return waitid(cuales, pid, &hijo, WEXITED | WNOHANG | WNOWAIT) == 0 && hijo.si_pid;
}

static int contar_zombis(void)
{
    if (!hay_un_zombi(P_ALL, 0))
        return 0;
    int zombis = 0, hijos = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    char trozo[256];
    id_t pid = 0;
    for (ssize_t n; (n = read(hijos, trozo, sizeof trozo)) > 0;)
        for (const char *c = trozo; c < trozo + n; c++) {
            zombis += *c == ' ' && hay_un_zombi(P_PID, pid);
            pid = *c == ' ' ? 0 : 10 * pid + (id_t)(*c - '0');
        }
    close(hijos);
    return MAX(zombis, 1); /* puede ser hijo de otro hilo */
}

void final_preparar(void)
{
    abiertos_al_empezar = contar_descriptores();
}

/* Corre tras los atexit y los destructores. Un hijo de vfork usa la ficha de su padre. */
__attribute__((destructor)) static void al_salir(void)
{
    if (!ficha || ficha->pid != getpid() || !tomar_cerrojo())
        return;
    actualizar_reloj();
    soltar_cerrojo();
    int abiertos = contar_descriptores() - abiertos_al_empezar;
    ficha->abiertos = MAX(abiertos, 0);
    ficha->hilos = contar_hilos();
    ficha->zombis = contar_zombis();
    ficha->salio = true;
}
