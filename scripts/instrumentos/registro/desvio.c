#include "desvio.h"
#include "base/avisos.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Un error en la salida del usuario se olvida aquí: volverá a darlo la próxima escritura. */
void desviar_salida(const char *archivo)
{
    static int del_usuario = -1;
    bool mal = fflush(stdout) == EOF || ferror(stdout);
    clearerr(stdout);
    if (del_usuario == -1)
        del_usuario = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    else if (mal)
        fallar("no se pudo escribir un archivo temporal (¿disco lleno, o ulimit -f?)");

    int fd = archivo ? open(archivo, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : del_usuario;
    if (archivo && fd == -1)
        fallar_llamada("no se pudo escribir %s", archivo);
    dup2(fd, STDOUT_FILENO);
    close(fd);
    if (!archivo)
        del_usuario = -1;
}
