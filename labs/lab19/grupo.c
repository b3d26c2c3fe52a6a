#define _GNU_SOURCE 1 /* PATH_MAX y madvise */
#include "grupo.h"
#include "cgroup.h"
#include "cpu.h"
#include "foto.h"
#include "region.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MIN_LIMITE = 64 * MIB, MAX_LIMITE = 256 * MIB, LOTE = 64 };

static int carpeta; /* la del grupo, abierta */

static _Noreturn void negarse(const char *causa)
{
    fallar("no se ejecuta, porque %s; labs/lab19/medir.sh busca un grupo que sirva", causa);
}

size_t grupo_exigir(void)
{
    struct cgroup grupo = cgroup_buscar("/sys/fs/cgroup", AT_FDCWD, "/proc/self/cgroup");
    carpeta = open(grupo.ruta, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (grupo.version != 2 || carpeta == -1)
        negarse("aquí la memoria no la lleva un cgroup v2");

    cifra limite = procfs_numero(carpeta, "memory.max", 0); /* «max» no es un número: da NA */
    if (es_na(limite) || limite < MIN_LIMITE || limite > MAX_LIMITE)
        negarse("su cgroup no tiene un límite de entre 64 y 256 MiB (memory.max)");
    if (cgroup_limite(&grupo) < limite)
        negarse("un cgroup superior tiene un límite menor, y podría morir otro proceso");
    if (procfs_numero(carpeta, "memory.oom.group", 0) == 1)
        negarse("en su cgroup, al morir un proceso mueren todos (memory.oom.group)");
    if (procfs_numero(carpeta, "memory.swap.max", 0) != 0 &&
        procfs_campo(AT_FDCWD, "/proc/meminfo", "SwapTotal") != 0)
        negarse("su cgroup puede usar swap (memory.swap.max)");
    fijar_cpu(0); /* memory.current lleva un lote cobrado de más por cada CPU que se usa */
    return (size_t)limite;
}

bool esta_en_disco(int fd)
{
    const uint32_t tmpfs = 0x01021994, ramfs = 0x858458f6; /* su cabecera falta en alguna libc */
    struct statfs donde;
    return !fstatfs(fd, &donde) && (uint32_t)donde.f_type != tmpfs &&
           (uint32_t)donde.f_type != ramfs;
}

/* memory.stat se pone al día cada 2 s, o tras un lote de cambios por CPU: se los damos. */
static void poner_al_dia(void)
{
    size_t bytes = bytes_por_pagina();
    char *pagina = region_aislar(
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
    for (long i = LOTE * (sysconf(_SC_NPROCESSORS_ONLN) + 1); i > 0; i--) {
        region_escribir(pagina, bytes);
        madvise(pagina, bytes, MADV_DONTNEED);
    }
    munmap(pagina, bytes);
}

static struct medida tamano(const char *clave, cifra bytes)
{
    return con_delta(en_kib(clave, es_na(bytes) ? bytes : bytes / KIB));
}

static struct medida partida(const char *clave)
{
    return tamano(clave, procfs_campo(carpeta, "memory.stat", clave));
}

static struct medida evento(const char *clave)
{
    return con_delta(cuenta(clave, procfs_campo(carpeta, "memory.events", clave)));
}

void grupo_imprimir(const char *nombre)
{
    fase("%s", nombre);
    linea("proceso", con_delta(en_kib("Rss", foto_tomar().uso.kib[RSS])));
    poner_al_dia();
    linea("grupo", tamano("current", procfs_numero(carpeta, "memory.current", 0)), evento("max"),
          evento("oom_kill"));
    linea("grupo", partida("anon"), partida("file"), partida("shmem"), partida("slab"));
}
