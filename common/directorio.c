#define _GNU_SOURCE 1 /* openat y fdopendir */
#include "directorio.h"
#include "proceso.h"

DIR *directorio_abrir(int dir, const char *ruta)
{
    int fd = openat(dir, ruta, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return fd == -1 ? NULL : fdopendir(fd);
}

int directorio_numero(DIR *directorio)
{
    for (const struct dirent *entrada; (entrada = readdir(directorio));) {
        const char *resto = entrada->d_name;
        cifra numero = cifra_leer(&resto);
        if (!*resto && numero > 0 && numero <= MAX_PID)
            return (int)numero;
    }
    return 0;
}
