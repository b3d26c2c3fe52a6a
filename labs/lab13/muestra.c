/* De qué archivos de /proc sale cada cifra de una muestra. */
#include "muestra.h"
#include "lineas.h"

#include <stdio.h>

enum { SECTOR = 512 }; /* en diskstats, sea cual sea el del disco */

/* Cada línea de diskstats es «mayor menor nombre lecturas fundidas sectores ms…». */
static struct disco leer_discos(int proc)
{
    struct discos discos = {0};
    struct lineas archivo;
    lineas_abrir(&archivo, proc, "diskstats");
    for (const char *linea; (linea = lineas_leer(&archivo));) {
        struct disco disco;
        int hasta_el_nombre;
        if (sscanf(linea, "%*s %*s %63s%n", disco.nombre, &hasta_el_nombre) != 1)
            continue;
        linea += hasta_el_nombre;
        disco.lecturas = cifra_leer(&linea);
        cifra_leer(&linea);
        disco.bytes = multiplicar(cifra_leer(&linea), SECTOR);
        disco.ms = cifra_leer(&linea);
        discos_apuntar(&discos, disco);
    }
    /* Una partición repite las lecturas de su disco: solo se suman los físicos. */
    return discos_sumar_fisicos(&discos, lineas_cerrar(&archivo));
}

/* Las cinco fuentes. meminfo da niveles, en KiB; vmstat y diskstats, totales desde el arranque. */
static struct sistema leer_sistema(int proc)
{
    static const char *const MEMINFO[] = {"MemFree", "MemTotal", "Slab", "Cached"};
    static const char *const VMSTAT[] = {"pgfault", "pgmajfault", "workingset_refault_file"};
    cifra kib[4], veces[3];
    procfs_campos(proc, "meminfo", 4, MEMINFO, kib);
    procfs_campos(proc, "vmstat", 3, VMSTAT, veces);
    if (es_na(veces[2])) /* su nombre antes de Linux 5.9 */
        veces[2] = procfs_campo(proc, "vmstat", "workingset_refault");

    return (struct sistema){.libre = kib[0],
                            .total = kib[1],
                            .slab = kib[2],
                            .cache = kib[3],
                            .fallos = veces[0],
                            .mayores = veces[1],
                            .relecturas = veces[2],
                            .disco = leer_discos(proc)};
}

struct muestra tomar_muestra(struct vigilancia *v, bool con_proceso, cifra us)
{
    struct muestra muestra = {.us = us, .sistema = leer_sistema(v->grupo.proc)};
    muestra.vigilados = muestra.sistema.fallos;
    if (con_proceso) {
        muestra.consumo = vigilancia_medir(v); /* suma el status, el stat y el io de cada uno */
        muestra.vigilados = sumar(muestra.consumo.minflt, muestra.consumo.majflt);
    }
    return muestra;
}
