/*
 * Lleva el programa de pausa en pausa y hace desde fuera las mismas fotos que el laboratorio 07 se
 * hace por dentro. Del programa solo toma la dirección de la región.
 */
#include "juez.h"
#include "proceso.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const FASES[] = {"inicio",
                                    "reserva inaccesible",
                                    "RW sin tocar",
                                    "primera mitad escrita",
                                    "toda la región escrita",
                                    "contenido descartado, mapeo conservado",
                                    "región desmapeada",
                                    NULL};

struct region {
    unsigned long long inicio, bytes;
};

struct vista {
    struct region region;
    cifra virtual;
    struct uso uso;
    cifra mapeada, rss; /* de la región */
    char permisos[5];
};

static void ver_mapeo(const struct mapeo *mapeo, void *datos)
{
    struct vista *vista = datos;
    struct region region = vista->region;
    vista->virtual += (cifra)((mapeo->fin - mapeo->inicio) / KIB);
    uso_sumar(&vista->uso, &mapeo->uso);
    if (!region.inicio || mapeo->inicio >= region.inicio + region.bytes ||
        mapeo->fin <= region.inicio)
        return;
    bool desiguales = vista->mapeada && strcmp(vista->permisos, mapeo->permisos) != 0;
    memcpy(vista->permisos, desiguales ? "????" : mapeo->permisos, sizeof vista->permisos);
    vista->mapeada = 1;
    vista->rss = sumar(vista->rss, mapeo->uso.kib[RSS]);
}

/* En una sola lectura, para que las cifras cuadren entre sí. */
static struct vista mirar(const struct proceso *proceso, struct region region)
{
    struct vista vista = {.region = region};
    int causa = percance_del_programa() ? CAUSA_DEL_PERCANCE
                                        : smaps_recorrer(proceso->dir, ver_mapeo, &vista);
    return causa ? (struct vista){region, na(causa), uso_na(causa), na(causa), na(causa), ""}
                 : vista;
}

/* El Rss dice cuántas páginas hay, pero no cuáles. En pagemap, cada una tiene 64 bits. */
static cifra presentes_en_la_segunda_mitad(int dir, struct region region, cifra pagina)
{
    int pagemap = openat(dir, "pagemap", O_RDONLY);
    if (pagemap == -1)
        return na(errno);
    cifra presentes = 0, paginas = (cifra)region.bytes / pagina / 2;
    uint64_t entrada;
    lseek(pagemap, ((off_t)region.inicio / pagina + paginas) * (off_t)sizeof entrada, SEEK_SET);
    /* Sin fread: el de musl pide trozos que no son múltiplos de 8, y el kernel los rechaza. */
    for (; paginas > 0 && read(pagemap, &entrada, sizeof entrada) == sizeof entrada; paginas--)
        presentes += (cifra)(entrada >> 63);
    close(pagemap);
    return paginas == 0 ? presentes : na(CAUSA_ILEGIBLE);
}

/* Devuelve lo que el programa escribió desde la pausa anterior. */
static const char *esperar_pausa(struct ejecucion *e, size_t ya_leido)
{
    while (!percance_del_programa() && !strstr(e->salida.bytes + ya_leido, "Pulsa Enter"))
        esperar_lineas(e, e->salida.lineas + 1);
    esperar_reposo(e);
    return e->salida.bytes + ya_leido;
}

static const char *cotejar(const char *impreso, const char *nombre, struct vista vista)
{
    char titulo[80], region[80];
    snprintf(titulo, sizeof titulo, "FASE: %s\n", nombre);
    snprintf(region, sizeof region, "permisos=\"%s\"; Rss=%lld KiB", vista.permisos, vista.rss);
    if (!strstr(impreso, titulo))
        return "es de otra fase";
    if (!strstr(impreso, vista.mapeada ? region : "mapeada=0"))
        return "no dice de la región lo mismo que el kernel";
    return "coincide";
}

static void imprimir(const struct proceso *proceso, struct vista vista)
{
    const cifra *kib = vista.uso.kib;
    linea(NULL, con_delta(en_kib("VmSize", vista.virtual)), con_delta(en_kib("Rss", kib[RSS])),
          en_kib("Pss", kib[PSS]));
    linea(NULL, en_kib("Private_Clean", kib[PRIVATE_CLEAN]),
          en_kib("Private_Dirty", kib[PRIVATE_DIRTY]), en_kib("Swap", kib[SWAP]));
    linea(NULL, en_kib("maxrss", salvo_percance(procfs_campo(proceso->dir, "status", "VmHWM"))),
          con_delta(cuenta("minflt", salvo_percance(proceso->minflt))),
          cuenta("majflt", salvo_percance(proceso->majflt)));
    linea("región", cuenta("mapeada", vista.mapeada),
          solo_si(es_na(vista.mapeada), cuenta("permisos", vista.mapeada)),
          solo_si(vista.mapeada == 1, texto("permisos", vista.permisos)),
          solo_si(vista.mapeada != 0, en_kib("Rss", vista.rss)));
}

int main(int argc, char **argv)
{
    static const char BASE[] = "Base del mapeo: ";
    struct encargo encargo = leer_encargo(argc, argv);
    if (encargo.ejemplos)
        return 0; /* no lee ninguna entrada */
    char mib[16];
    struct region region = {.bytes = 2ULL * MIB * (unsigned)al_azar(4, 24)};
    snprintf(mib, sizeof mib, "%llu", region.bytes / MIB);
    printf("semilla: %lld; página: %lld; región: %llu bytes\n", encargo.semilla, encargo.pagina,
           region.bytes);

    struct datos enter = {0};
    anadir(&enter, "\n");
    struct ejecucion e = {.orden = ORDEN(encargo.programa, "--mib", mib, "pausa")};
    arrancar(&e);
    struct proceso proceso = proceso_abrir(proc_abrir("/proc"), e.pid);
    size_t ya_leido = 0;
    for (const char *const *nombre = FASES; *nombre; nombre++) {
        const char *impreso = esperar_pausa(&e, ya_leido), *base = strstr(impreso, BASE);
        if (base)
            region.inicio = strtoull(base + strlen(BASE), NULL, 16);
        proceso_actualizar(&proceso);
        struct vista vista = mirar(&proceso, region);
        fase("%s", *nombre);
        imprimir(&proceso, vista);
        if (!es_na(vista.mapeada))
            linea(NULL, texto("impreso", cotejar(impreso, *nombre, vista)));
        if (strstr(*nombre, "primera mitad")) {
            cifra presentes = presentes_en_la_segunda_mitad(proceso.dir, region, encargo.pagina);
            linea("segunda mitad", cuenta("presentes", salvo_percance(presentes)));
        }
        ya_leido = e.salida.n;
        enviar(&e, &enter);
    }
    terminar(&e);
    fase("final");
    imprimir_veredicto(&e, NULL);
    return fin();
}
