#define _GNU_SOURCE 1 /* sched_setaffinity */

#include "cpu.h"
#include "fallar.h"

#include <sched.h>
#include <unistd.h>

static cpu_set_t permitidas(void)
{
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == -1)
        fallar_llamada("sched_getaffinity");
    return cpus;
}

int cpus_permitidas(void)
{
    cpu_set_t cpus = permitidas();
    return CPU_COUNT(&cpus);
}

void fijar_cpu(int n)
{
    cpu_set_t cpus = permitidas();
    int elegida = n % CPU_COUNT(&cpus), vistas = 0;
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &cpus))
            continue;
        if (vistas != elegida)
            CPU_CLR(cpu, &cpus);
        vistas++;
    }
    if (sched_setaffinity(0, sizeof cpus, &cpus) == -1)
        fallar_llamada("sched_setaffinity");
}

int paginas_por_lote(void)
{
    long lote = 2 * sysconf(_SC_NPROCESSORS_ONLN);
    return lote > 64 ? (int)lote : 64;
}
