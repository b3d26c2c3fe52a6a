#include "inventario.h"
#include "detalle.h"
#include "directorio.h"
#include "vector.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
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

static bool es_nuevo(struct inventario_total *total, const struct stat *archivo)
{
    for (const struct inodo *visto = total->inodos; visto < total->inodos + total->n; visto++)
        if (visto->numero == archivo->st_ino && visto->dispositivo == archivo->st_dev)
            return false;
    total->inodos = vector_crecer(total->inodos, total->n, sizeof *total->inodos);
    total->inodos[total->n++] = (struct inodo){archivo->st_dev, archivo->st_ino};
    return true;
}

static void mirar_descriptor(int fds, const char *fd, int pid, struct inventario_total *total)
{
    struct stat archivo;
    if (fstatat(fds, fd, &archivo, 0) == -1 || !S_ISREG(archivo.st_mode) || !archivo.st_blocks)
        return;
    if (!es_suyo(fds, fd, &archivo) || !esta_en_ram(fds, fd) || !es_nuevo(total, &archivo))
        return;
    char nombre[MAX_NOMBRE_DE_ARCHIVO] = "";
    if (readlinkat(fds, fd, nombre, sizeof nombre - 1) == -1 || es_de_la_sonda(nombre))
        return;
    cifra kib = archivo.st_blocks / BLOQUES_POR_KIB;
    total->en_archivos += kib;
    if (kib > total->mayor.kib) {
        total->mayor.kib = kib;
        total->mayor.pid = pid;
        memcpy(total->mayor.nombre, nombre, sizeof nombre);
    }
}

static cifra contar_descriptores(int dir, int pid, struct inventario_total *total)
{
    DIR *fds = directorio_abrir(dir, "fd");
    if (!fds)
        return na(errno);
    cifra n = 0;
    for (const struct dirent *entrada; (entrada = readdir(fds));) {
        if (entrada->d_name[0] == '.')
            continue;
        n++;
        mirar_descriptor(dirfd(fds), entrada->d_name, pid, total);
    }
    closedir(fds);
    return n;
}

struct recuento {
    struct inventario *inventario;
    unsigned long long guarda;
    struct repetido archivos[CASILLAS];
};

/* Cada segmento de System V lleva su clave en el nombre, pero todos cuentan como un archivo. */
static unsigned casilla_de(const char *nombre)
{
    if (strncmp(nombre, "/SYSV", strlen("/SYSV")) == 0)
        nombre = "/SYSV";
    unsigned casilla = 0;
    for (const char *letra = nombre; *letra; letra++)
        casilla = (casilla * 31 + (unsigned char)*letra) % CASILLAS;
    return casilla;
}

static void contar_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct recuento *recuento = datos;
    struct inventario *inventario = recuento->inventario;
    if (es_de_la_sonda(mapeo->nombre))
        return;
    inventario->mapeos++;
    inventario->pilas += es_pila_de_hilo(mapeo, &recuento->guarda);
    if (mapeo->nombre[0] != '/')
        return;
    struct repetido *archivo = &recuento->archivos[casilla_de(mapeo->nombre)];
    archivo->mapeos++;
    archivo->kib += (cifra)((mapeo->fin - mapeo->inicio) / KIB);
    inventario->repetidos = MAX(inventario->repetidos, archivo->mapeos);
    if (archivo->mapeos > inventario->mas_repetido.mapeos) {
        inventario->mas_repetido = *archivo;
        snprintf(inventario->repetido, sizeof inventario->repetido, "%s", mapeo->nombre);
    }
}

static void contar_mapeos(int dir, struct inventario *inventario)
{
    inventario->mapeos = inventario->pilas = inventario->repetidos = 0;
    int causa = maps_recorrer(dir, contar_mapeo, &(struct recuento){.inventario = inventario});
    if (causa)
        inventario->mapeos = inventario->pilas = inventario->repetidos = na(causa);
}

struct inventario inventario_vacio(void)
{
    cifra nada = na(CAUSA_AUSENTE);
    return (struct inventario){nada, nada, nada, .repetidos = nada};
}

void inventario_leer(struct inventario *inventario, const struct grupo *grupo,
                     const struct miembro *miembro, struct inventario_total *total)
{
    struct proceso proceso = grupo_abrir(grupo, miembro);
    int dir = proceso_abrir_memoria(&proceso);
    inventario->descriptores = contar_descriptores(dir, miembro->pid, total);
    if (miembro->memoria.virtual != inventario->virtual) /* si no, tiene los mismos mapeos */
        contar_mapeos(dir, inventario);
    inventario->virtual = miembro->memoria.virtual;
    close(dir);
    proceso_cerrar(&proceso);
    total->descriptores = acumular(total->descriptores, inventario->descriptores);
    total->mapeos = acumular(total->mapeos, inventario->mapeos);
}
