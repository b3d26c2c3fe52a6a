#include "inventario.h"
#include "directorio.h"
#include "instrumentos/muestreo/detalle.h"
#include "vector.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { TMPFS = 0x01021994, BLOQUES_POR_KIB = 2 };
enum { CASILLAS = 1024 }; /* para contar los mapeos de cada archivo sin guardar sus nombres */

/* Un archivo con nombre que solo se lee ya estaba ahí: su RAM no es cosa del programa. */
static bool es_suyo(int fds, const char *fd, const struct stat *archivo)
{
    struct stat enlace;
    if (archivo->st_nlink == 0)
        return true;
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

static void mirar_descriptor(int fds, const char *fd, int pid, struct archivos_en_ram *archivos)
{
    struct stat archivo;
    if (fstatat(fds, fd, &archivo, 0) == -1 || !S_ISREG(archivo.st_mode) || !archivo.st_blocks)
        return;
    if (!es_suyo(fds, fd, &archivo) || !esta_en_ram(fds, fd))
        return;
    cifra kib = archivo.st_blocks / BLOQUES_POR_KIB;
    archivos->inodos = vector_crecer(archivos->inodos, archivos->n, sizeof *archivos->inodos);
    archivos->inodos[archivos->n++] = (struct inodo){archivo.st_dev, archivo.st_ino, kib};
    if (kib <= archivos->mayor_kib)
        return;
    archivos->mayor_kib = kib;
    archivos->pid = pid;
    ssize_t n = readlinkat(fds, fd, archivos->mayor, sizeof archivos->mayor - 1);
    archivos->mayor[n > 0 ? n : 0] = '\0';
}

static cifra contar_descriptores(int dir, int pid, struct archivos_en_ram *archivos)
{
    DIR *fds = directorio_abrir(dir, "fd");
    if (!fds)
        return na(errno);
    cifra n = 0;
    for (const struct dirent *entrada; (entrada = readdir(fds));) {
        if (entrada->d_name[0] == '.')
            continue;
        n++;
        mirar_descriptor(dirfd(fds), entrada->d_name, pid, archivos);
    }
    closedir(fds);
    return n;
}

struct cuenta_de_mapeos {
    struct inventario *inventario;
    unsigned long long guarda;
    int por_archivo[CASILLAS];
};

static void contar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct cuenta_de_mapeos *cuenta = datos;
    struct inventario *inventario = cuenta->inventario;
    inventario->mapeos++;
    inventario->pilas += es_pila_de_hilo(mapeo, &cuenta->guarda);
    if (mapeo->nombre[0] != '/')
        return;
    unsigned casilla = 0;
    for (const char *letra = mapeo->nombre; *letra; letra++)
        casilla = (casilla * 31 + (unsigned char)*letra) % CASILLAS;
    if (++cuenta->por_archivo[casilla] > inventario->repetidos) {
        inventario->repetidos = cuenta->por_archivo[casilla];
        snprintf(inventario->repetido, sizeof inventario->repetido, "%s", mapeo->nombre);
    }
}

struct inventario inventario_leer(const struct proceso *proceso, struct archivos_en_ram *archivos)
{
    int dir = proceso_abrir_memoria(proceso);
    struct inventario inventario = {.descriptores =
                                        contar_descriptores(dir, proceso->pid, archivos)};
    int causa =
        maps_recorrer(dir, contar_mapeo, &(struct cuenta_de_mapeos){.inventario = &inventario});
    if (causa)
        inventario.mapeos = inventario.pilas = inventario.repetidos = na(causa);
    close(dir);
    return inventario;
}

static int por_inodo(const void *uno, const void *otro)
{
    const struct inodo *a = uno, *b = otro;
    if (a->dispositivo != b->dispositivo)
        return a->dispositivo < b->dispositivo ? -1 : 1;
    return (a->numero > b->numero) - (a->numero < b->numero);
}

cifra archivos_en_ram_sumar(struct archivos_en_ram *archivos)
{
    struct inodo *inodos = archivos->inodos;
    if (!inodos)
        return 0;
    qsort(inodos, archivos->n, sizeof *inodos, por_inodo);
    cifra kib = inodos[0].kib;
    for (size_t i = 1; i < archivos->n; i++)
        if (por_inodo(&inodos[i], &inodos[i - 1]) != 0)
            kib += inodos[i].kib;
    free(inodos);
    archivos->inodos = NULL;
    return kib;
}
