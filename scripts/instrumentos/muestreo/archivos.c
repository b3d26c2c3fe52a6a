#include "archivos.h"
#include "base/arena.h"
#include "directorio.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { TMPFS = 0x01021994, BLOQUES_POR_KIB = 2 };

void archivos_apuntar(struct archivos *archivos, const struct stat *datos, struct archivo archivo)
{
    const char *inodo = componer("%ju %ju", (uintmax_t)datos->st_dev, (uintmax_t)datos->st_ino);
    archivo.kib = datos->st_blocks / BLOQUES_POR_KIB;
    archivo.sin_nombre = datos->st_nlink == 0;
    if (indice_anotar(&archivos->inodos, inodo) == archivos->n)
        AGREGAR(archivos->de, archivos->n, archivo);
}

/* Los permisos del enlace dicen cómo se abrió. */
static bool es_para_escribir(int fds, const char *fd)
{
    struct stat enlace;
    return fstatat(fds, fd, &enlace, AT_SYMLINK_NOFOLLOW) == 0 && (enlace.st_mode & S_IWUSR);
}

static bool esta_en_ram(int fds, const char *fd)
{
    struct statfs sistema;
    int archivo = openat(fds, fd, O_PATH | O_CLOEXEC);
    bool en_ram = fstatfs(archivo, &sistema) == 0 && sistema.f_type == TMPFS;
    close(archivo);
    return en_ram;
}

static void apuntar_descriptor(struct archivos *archivos, int fds, const char *fd, int pid)
{
    struct stat datos;
    if (fstatat(fds, fd, &datos, 0) == -1 || !S_ISREG(datos.st_mode) || !datos.st_blocks)
        return;
    if (datos.st_nlink > 0 && !es_para_escribir(fds, fd))
        return;
    char ruta[PATH_MAX] = "";
    if (readlinkat(fds, fd, ruta, sizeof ruta - 1) == -1)
        return;
    struct archivo archivo = {copiar(ruta), .en_ram = esta_en_ram(fds, fd), .pid = pid};
    archivos_apuntar(archivos, &datos, archivo);
}

cifra archivos_apuntar_abiertos(struct archivos *archivos, int dir, int pid)
{
    DIR *fds = directorio_abrir(dir, "fd");
    if (!fds)
        return na(errno);
    cifra n = 0;
    for (const struct dirent *entrada; (entrada = readdir(fds));) {
        if (entrada->d_name[0] == '.')
            continue;
        n++;
        apuntar_descriptor(archivos, dirfd(fds), entrada->d_name, pid);
    }
    closedir(fds);
    return n;
}
