/*
 * Un informe periódico de la memoria. Los totales esconden las ráfagas; los cambios entre dos
 * muestras las enseñan. Aquí se decide qué leer y cuándo; informe.c resta e imprime.
 */
#include "informe.h"
#include "instrumentos/muestreo/discos.h"
#include "instrumentos/muestreo/resumen.h"
#include "lineas.h"
#include "opciones.h"
#include "salida.h"

#include <stdio.h>

static const char AYUDA[] =
    "Uso: monitor [--intervalo MS] [--muestras N] [--pss] [--salida ARCHIVO] [--proc DIR]\n"
    "             [--resumen] [--pid PID | -- COMANDO...]\n"
    "Muestra cada cierto tiempo la memoria libre, el slab, la caché, los fallos y el disco.\n"
    "  --intervalo MS    entre dos muestras (1000)\n"
    "  --muestras N      cuántas toma (5; con un proceso, hasta que termine). Ctrl-C también para\n"
    "  --pid PID         añade ese proceso con sus descendientes\n"
    "  -- COMANDO...     lo ejecuta, lo añade y termina con su mismo estado\n"
    "  --pss             añade el PSS, que cuesta mucho más de leer\n"
    "  --resumen         sigue solo al proceso, y al final explica su pico, como memoria.sh\n"
    "  --salida ARCHIVO  escribe el informe en un archivo nuevo, sin lo que imprima el comando\n"
    "  --proc DIR        lee otro /proc\n";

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

static void vigilar(struct vigilancia *v, struct informe *informe)
{
    cifra origen = ahora_us(), periodo = v->intervalo * 1000;
    for (struct muestra muestra = {0};; muestra.us = ahora_us() - origen) {
        muestra.sistema = leer_sistema(v->grupo.proc);
        if (informe->con_proceso) /* suma el status, el stat y el io de cada proceso del árbol */
            muestra.consumo = vigilancia_medir(v);
        informe_muestra(informe, &muestra);
        vigilancia_imprimir_cgroup(v);
        volcar(); /* de una sola escritura: si nos matan, el registro acaba en una muestra entera */
        if (informe->muestras == 1) /* así la primera muestra es anterior a lo que haga */
            vigilancia_arrancar(v);
        if (informe->muestras == v->muestras || muestra.consumo.terminado)
            return;
        /* El plazo se cuenta desde el origen, no desde ahora: los retrasos no se acumulan. */
        cifra cumplidos = (ahora_us() - origen) / periodo;
        if (!vigilancia_esperar(v, origen + (cumplidos + 1) * periodo))
            return;
    }
}

int main(int argc, char **argv)
{
    lanzador_iniciar();
    static struct vigilancia v;
    bool con_resumen = false;
    v.orden = leer_opciones(
        argc, argv, AYUDA,
        OPCIONES(NUMERO("intervalo", &v.intervalo, 1, MAX_INTERVALO_MS),
                 NUMERO("muestras", &v.muestras, 1, INT_MAX), NUMERO("pid", &v.pid, 1, MAX_PID),
                 BANDERA("pss", &v.grupo.con_pss), BANDERA("resumen", &con_resumen),
                 TEXTO("salida", &v.salida), TEXTO("proc", &v.otro_proc)));
    if (con_resumen)
        return resumir(&v);

    vigilancia_abrir(&v);
    struct informe informe = {.con_proceso = v.pid || *v.orden};
    if (!v.muestras && !informe.con_proceso)
        v.muestras = 5;
    if (!v.intervalo)
        v.intervalo = 1000;

    vigilancia_presentar(&v);
    vigilar(&v, &informe);
    int estado = vigilancia_concluir(&v);
    informe_resumen(&informe, &v);
    return estado;
}
