#include "programa.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* Los nombres de las secciones de un ELF están juntos en una de ellas. */
static bool tiene_seccion(int fd, const char *nombre)
{
    ElfW(Ehdr) elf;
    ElfW(Shdr) tabla;
    char nombres[4096];
    if (pread(fd, &elf, sizeof elf, 0) != sizeof elf)
        return false;
    off_t posicion = (off_t)(elf.e_shoff + elf.e_shstrndx * sizeof tabla);
    if (pread(fd, &tabla, sizeof tabla, posicion) != sizeof tabla)
        return false;
    ssize_t n = pread(fd, nombres, MIN(tabla.sh_size, sizeof nombres), (off_t)tabla.sh_offset);
    return n > 0 && memmem(nombres, (size_t)n, nombre, strlen(nombre) + 1);
}

struct programa programa_de(int proc, int pid)
{
    struct programa programa = {0};
    char enlace[32];
    snprintf(enlace, sizeof enlace, "%d/exe", pid);
    if (readlinkat(proc, enlace, programa.ruta, sizeof programa.ruta - 1) == -1)
        return programa;
    int fd = openat(proc, enlace, O_RDONLY | O_CLOEXEC);
    programa.de_go = tiene_seccion(fd, ".go.buildinfo");
    close(fd);
    return programa;
}
