/*
 * Lleva el programa de pausa en pausa y hace desde fuera las mismas fotos que el laboratorio 07 se
 * hace por dentro. Del programa solo toma la dirección de la región.
 */
#include "juez.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const FASES[] = {"inicio",
                                    "reserva inaccesible",
                                    "RW sin tocar",
                                    "primera mitad escrita",
                                    "toda la región escrita",
                                    "contenido descartado, mapeo conservado",
                                    "región desmapeada",
                                    NULL};

enum { VIRTUAL, RSS, PSS, LIMPIA, SUCIA, SWAP, CLAVES };
static const char *const CLAVE[CLAVES] = {
    "Size:", "Rss:", "Pss:", "Private_Clean:", "Private_Dirty:", "Swap:"};

enum { MINFLT = 10, MAJFLT = 12 }; /* campos de /proc/PID/stat, numerados como en proc(5) */

struct region {
    unsigned long long inicio, bytes;
};

struct vista {
    cifra kib[CLAVES];
    cifra mapeada, rss; /* de la región */
    char permisos[5];
};

static struct vista vista_na(cifra x)
{
    return (struct vista){{x, x, x, x, x, x}, x, x, ""};
}

static FILE *abrir(pid_t pid, const char *archivo)
{
    char ruta[64];
    snprintf(ruta, sizeof ruta, "/proc/%d/%s", pid, archivo);
    return fopen(ruta, "r");
}

/* En una sola lectura, para que las cifras cuadren entre sí. */
static struct vista mirar(pid_t pid, struct region region)
{
    if (percance_del_programa())
        return vista_na(salvo_percance(0));
    FILE *smaps = abrir(pid, "smaps");
    if (!smaps)
        return vista_na(na(errno));
    struct vista vista = {0};
    bool en_region = false;
    for (char fila[PATH_MAX + 128], *resto; fgets(fila, sizeof fila, smaps);) {
        unsigned long long desde = strtoull(fila, &resto, 16);
        if (*resto == '-') {
            unsigned long long hasta = strtoull(resto + 1, &resto, 16);
            en_region =
                region.inicio && desde < region.inicio + region.bytes && hasta > region.inicio;
            if (en_region && vista.mapeada && strncmp(vista.permisos, resto + 1, 4) != 0)
                memcpy(vista.permisos, "????", 4); /* no son los mismos en toda ella */
            else if (en_region)
                memcpy(vista.permisos, resto + 1, 4);
            vista.mapeada |= en_region;
        }
        for (int i = 0; i < CLAVES; i++) {
            if (strncmp(fila, CLAVE[i], strlen(CLAVE[i])) != 0)
                continue;
            cifra kib = strtoll(fila + strlen(CLAVE[i]), NULL, 10);
            vista.kib[i] += kib;
            if (i == RSS && en_region)
                vista.rss += kib;
        }
    }
    fclose(smaps);
    return vista;
}

/* El Rss dice cuántas páginas hay, pero no cuáles. En pagemap, cada una tiene 64 bits. */
static cifra presentes_en_la_segunda_mitad(pid_t pid, struct region region, cifra pagina)
{
    FILE *pagemap = abrir(pid, "pagemap");
    if (!pagemap)
        return na(errno);
    cifra presentes = 0, paginas = (cifra)region.bytes / pagina / 2;
    uint64_t entrada;
    fseeko(pagemap, ((off_t)region.inicio / pagina + paginas) * (off_t)sizeof entrada, SEEK_SET);
    for (; paginas > 0 && fread(&entrada, sizeof entrada, 1, pagemap) == 1; paginas--)
        presentes += (cifra)(entrada >> 63);
    fclose(pagemap);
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

static void imprimir(pid_t pid, struct vista vista)
{
    const cifra *kib = vista.kib;
    linea(NULL, con_delta(en_kib("VmSize", kib[VIRTUAL])), con_delta(en_kib("Rss", kib[RSS])),
          en_kib("Pss", kib[PSS]));
    linea(NULL, en_kib("Private_Clean", kib[LIMPIA]), en_kib("Private_Dirty", kib[SUCIA]),
          en_kib("Swap", kib[SWAP]));
    linea(NULL, en_kib("maxrss", salvo_percance(leer_de_proc(pid, "status", "VmHWM"))),
          con_delta(cuenta("minflt", salvo_percance(campo_de_stat(pid, MINFLT)))),
          cuenta("majflt", salvo_percance(campo_de_stat(pid, MAJFLT))));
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
    size_t ya_leido = 0;
    for (const char *const *nombre = FASES; *nombre; nombre++) {
        const char *impreso = esperar_pausa(&e, ya_leido), *base = strstr(impreso, BASE);
        if (base)
            region.inicio = strtoull(base + strlen(BASE), NULL, 16);
        struct vista vista = mirar(e.pid, region);
        fase("%s", *nombre);
        imprimir(e.pid, vista);
        if (!es_na(vista.mapeada))
            linea(NULL, texto("impreso", cotejar(impreso, *nombre, vista)));
        if (strstr(*nombre, "primera mitad")) {
            cifra presentes = presentes_en_la_segunda_mitad(e.pid, region, encargo.pagina);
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
