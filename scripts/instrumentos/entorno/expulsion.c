/* Si una página puede salir de la RAM, y si se nota cuando vuelve. */
#include "cpu.h"
#include "prueba.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static int crear_temporal(void)
{
    char ruta[PATH_MAX];
    snprintf(ruta, sizeof ruta, "%s/memlab.XXXXXX", prueba_carpeta());
    int fd = mkstemp(ruta);
    if (fd != -1)
        unlink(ruta);
    return fd;
}

static bool se_enfria_un_archivo(int fd)
{
    char *ruido = prueba_escrita(MAP_PRIVATE);
    for (size_t i = 0; i < BYTES; i++) /* que no se pueda comprimir, como en el laboratorio 02 */
        ruido[i] = (char)lrand48();
    if (write(fd, ruido, BYTES) != (ssize_t)BYTES || fsync(fd) == -1)
        return false;
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
    volatile char *region = mmap(NULL, BYTES, PROT_READ, MAP_SHARED, fd, 0);
    if (region == MAP_FAILED || madvise((char *)region, BYTES, MADV_RANDOM) == -1)
        return false;
    long antes = prueba_recursos().ru_majflt;
    prueba_leer(region);
    bool fria = prueba_recursos().ru_majflt - antes >= PAGINAS;
    munmap((char *)region, BYTES); /* lo que se mapea dos veces no se deja expulsar */
    return fria;
}

static bool se_expulsa_lo_limpio(int fd)
{
    volatile char *region = mmap(NULL, BYTES, PROT_READ, MAP_PRIVATE, fd, 0);
    if (region == MAP_FAILED || lseek(fd, 0, SEEK_END) != (off_t)BYTES)
        return false;
    prueba_leer(region);
    madvise((char *)region, BYTES, MADV_PAGEOUT);
    unsigned char en_ram; /* en tmpfs y sin swap, la página sale del Rss, pero no de la RAM */
    return mincore((char *)region, 1, &en_ram) == 0 && !(en_ram & 1) &&
           prueba_en_smaps((char *)region, "Rss:") == 0 &&
           prueba_en_smaps((char *)region, "Swap:") == 0;
}

static bool llega_al_swap(char *region)
{
    madvise(region, BYTES, MADV_PAGEOUT);
    return prueba_en_smaps(region, "Swap:") == (long)BYTES;
}

/* Con zram, sí. De un disco, el kernel lee por adelantado, o aún conserva la página. */
static bool vuelve_con_fallos_mayores(char *region)
{
    long antes = prueba_recursos().ru_majflt;
    prueba_leer(region);
    return prueba_recursos().ru_majflt - antes >= PAGINAS;
}

void probar_expulsion(void)
{
    cpu_set_t todas;
    sched_getaffinity(0, sizeof todas, &todas);
    fijar_cpu(0); /* MADV_PAGEOUT no ve las páginas que acaban de llegar por otra CPU */
    int temporal = crear_temporal();
    bool fria = se_enfria_un_archivo(temporal);
    const char *causa = NULL;
    if (temporal == -1)
        causa = "no se pudo crear un archivo en $TMPDIR o /var/tmp";
    else if (lseek(temporal, 0, SEEK_END) != (off_t)BYTES)
        causa = "un archivo de $TMPDIR o /var/tmp no puede crecer: disco lleno, o ulimit -f";
    prueba_informar("temporal", !causa, causa);
    prueba_informar(
        "cache_fria", fria,
        causa ? causa : "releer un archivo de $TMPDIR o /var/tmp no da un fallo mayor por página");
    prueba_informar(
        "expulsar", se_expulsa_lo_limpio(temporal),
        causa ? causa : "MADV_PAGEOUT no tira, sin usar swap, un archivo de $TMPDIR o /var/tmp");
    char *anonima = prueba_escrita(MAP_PRIVATE);
    prueba_informar("swap", llega_al_swap(anonima), "no hay swap, o MADV_PAGEOUT no lo usa");
    prueba_informar("swap_frio", vuelve_con_fallos_mayores(anonima),
                    "volver del swap no da un fallo mayor por página, como con zram");
    sched_setaffinity(0, sizeof todas, &todas);
}
