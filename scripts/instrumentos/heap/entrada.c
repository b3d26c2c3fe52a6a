#include "entrada.h"
#include "instrumentos/orden/orden.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static off_t posicion = -1; /* si la entrada es un archivo */
static const char *copia;   /* si es una tubería */
static pid_t copista;

/* Copia según pasa, porque una tubería puede no acabar nunca. */
static _Noreturn void copiar(int origen, int tubo, int archivo)
{
    static char trozo[64 * 1024];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_IGN);
    close(STDOUT_FILENO);
    for (ssize_t n; (n = read(origen, trozo, sizeof trozo)) > 0;) {
        if (archivo != -1 && write(archivo, trozo, (size_t)n) != n) {
            avisar("no cabe una copia de la entrada: la repetición solo recibirá su principio");
            archivo = -1;
        }
        if (write(tubo, trozo, (size_t)n) != n)
            break;
    }
    _exit(EXIT_SUCCESS);
}

/* Desde ahora, nuestra entrada es una tubería con lo que dé el origen. */
static void entubar(int origen, int archivo)
{
    int tubo[2];
    fflush(stdout);
    if (pipe(tubo) == -1 || (copista = fork()) == -1)
        orden_fallar("no se puede copiar la entrada: no quedan procesos o descriptores");
    if (copista == 0) {
        close(tubo[0]);
        copiar(origen, tubo[1], archivo);
    }
    dup2(tubo[0], STDIN_FILENO);
    close(tubo[0]);
    close(tubo[1]);
}

static int abrir_copia(int modo)
{
    int fd = open(copia, modo | O_CLOEXEC, 0600);
    if (fd == -1)
        orden_fallar("no se puede guardar una copia de la entrada en %s", copia);
    return fd;
}

void entrada_recordar(void)
{
    struct stat entrada = {0};
    fstat(STDIN_FILENO, &entrada);
    if (isatty(STDIN_FILENO)) {
        avisar(
            "si lee del teclado, tendrás que repetir lo que escribas; mejor dale un archivo con "
            "«<»");
    } else if (S_ISFIFO(entrada.st_mode) || S_ISSOCK(entrada.st_mode)) {
        copia = orden_temporal("entrada");
        int archivo = abrir_copia(O_WRONLY | O_CREAT);
        entubar(STDIN_FILENO, archivo);
        close(archivo);
    } else {
        posicion = lseek(STDIN_FILENO, 0, SEEK_CUR);
    }
}

void entrada_repetir(void)
{
    if (posicion != -1)
        lseek(STDIN_FILENO, posicion, SEEK_SET);
    if (!copia)
        return;
    if (waitpid(copista, NULL, WNOHANG) == 0) {
        kill(copista, SIGKILL);
        waitpid(copista, NULL, 0);
    }
    int archivo = abrir_copia(O_RDONLY);
    entubar(archivo, -1);
    close(archivo);
}
