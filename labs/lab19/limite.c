/*
 * Un cgroup no suma los RSS de sus procesos: cobra también la caché y la memoria del kernel. Al
 * llegar a su límite expulsa lo que puede, y cuando ya no puede, mata.
 */
#define _GNU_SOURCE 1 /* memfd_create */

#include "foto.h"
#include "grupo.h"
#include "hijo.h"
#include "region.h"
#include "reloj.h"
#include "temporal.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: limite [--mib N] [pausa]\n"
    "Llena su cgroup con lo que no sale en el RSS, y luego deja que el kernel mate a un hijo.\n"
    "Solo se ejecuta en un cgroup v2 de 64 a 256 MiB, sin swap: labs/lab19/medir.sh lo busca.\n"
    "Su archivo temporal, sin nombre y del doble del límite, va en $TMPDIR o en /var/tmp.\n"
    "  --mib N  lo que se escribe en un memfd, en MiB (16)\n"
    "  pausa    espera un Enter tras cada fase\n";

enum { VACIOS = 900, TROZO = 8 * MIB, RW = PROT_READ | PROT_WRITE };

/* Un archivo que solo existe en la RAM. Se queda abierto hasta el final. */
static int crear_memfd(void)
{
    int fd = memfd_create("limite", 0);
    if (fd == -1)
        fallar_llamada("memfd_create");
    return fd;
}

static void leer(const char *nombre, int fd, size_t bytes)
{
    static char bufer[512 * KIB];
    cifra antes = procfs_campo(AT_FDCWD, "/proc/self/io", "read_bytes");
    cifra inicio = reloj_ns(CLOCK_MONOTONIC);
    for (size_t i = 0; i < bytes; i += sizeof bufer)
        if (pread(fd, bufer, sizeof bufer, (off_t)i) == -1)
            fallar_llamada("pread");
    cifra ns = reloj_ns(CLOCK_MONOTONIC) - inicio;
    cifra del_disco = restar(procfs_campo(AT_FDCWD, "/proc/self/io", "read_bytes"), antes);
    grupo_imprimir(nombre);
    linea("lectura", en_kib("pedido", (cifra)bytes / KIB),
          cociente("disco", del_disco, KIB, 0, "KiB"), cociente("tiempo", ns, 1000000, 1, "ms"));
    pausar();
}

static void llenar_la_cache(size_t bytes)
{
    int fd = temporal_crear();
    if (fd == -1 || !esta_en_disco(fd)) {
        printf("Sin un archivo temporal en un disco (%s), se saltan las lecturas.\n",
               fd == -1 ? causa_texto(errno) : "su carpeta está en RAM; cambia TMPDIR");
        return;
    }
    temporal_llenar(fd, bytes);
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED); /* fuera de la caché */
    posix_fadvise(fd, 0, 0, POSIX_FADV_RANDOM);   /* sin lectura anticipada */
    leer("trozo leído", fd, TROZO);
    leer("trozo releído", fd, TROZO);
    leer("archivo leído", fd, bytes);
    leer("archivo releído", fd, bytes);
    close(fd);
}

static void pasarse_del_limite(size_t bytes)
{
    /* El hijo va apuntando aquí cuánto lleva, porque no tendrá ocasión de contarlo. */
    void *comun = mmap(NULL, sizeof(size_t), RW, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    volatile size_t *tocado = (size_t *)region_aislar(comun, sizeof(size_t));
    char *region = region_aislar(mmap(NULL, bytes, RW, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes);
    struct hijo hijo = hijo_crear();
    if (hijo.pid == 0) {
        /* Si en el grupo hay más procesos, que el kernel elija a este. */
        if (write(open("/proc/self/oom_score_adj", O_WRONLY), "1000", 4) == -1)
            fallar_llamada("oom_score_adj");
        for (; *tocado < bytes; *tocado += bytes_por_pagina())
            region_escribir(region + *tocado, 1);
        _exit(0);
    }
    int estado;
    if (waitpid(hijo.pid, &estado, 0) == -1)
        fallar_llamada("waitpid");
    grupo_imprimir("un hijo se pasa");
    linea("hijo", en_kib("pedido", (cifra)bytes / KIB), en_kib("tocado", (cifra)*tocado / KIB),
          cuenta("señal", WIFSIGNALED(estado) ? WTERMSIG(estado) : 0));
    pausar();
}

int main(int argc, char **argv)
{
    cifra mib = 16;
    preparar(argc, argv, AYUDA, OPCIONES(NUMERO("mib", &mib, 1, 32)));
    size_t datos = (size_t)mib * MIB;
    printf("PID: %d; página: %zu; datos: %zu bytes\n", getpid(), bytes_por_pagina(), datos);
    volcar();
    size_t limite = grupo_exigir();
    printf("límite: %zu bytes\n", limite);
    grupo_imprimir("inicio");
    pausar();

    temporal_llenar(crear_memfd(), datos);
    grupo_imprimir("memfd escrito");
    pausar();

    for (int i = 0; i < VACIOS; i++)
        crear_memfd();
    grupo_imprimir("archivos vacíos");
    pausar();

    llenar_la_cache(2 * limite);
    pasarse_del_limite(2 * limite);
    return fin();
}
