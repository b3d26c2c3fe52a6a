/* Pasa al formato del kit el informe de «time -v», para scripts/tiempo.sh. */
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"
#include "nucleo/formato/consulta.h"
#include "nucleo/formato/guardada.h"
#include "ordenes.h"

#include <stdlib.h>
#include <string.h>

/* Una cifra de time: su clave en el kit, su unidad, y cómo empieza su línea. */
struct dato {
    const char *clave, *unidad, *rotulo;
};

static const struct dato MEMORIA[] = {{"maxrss", " KiB", "Maximum resident set size (kbytes)"},
                                      {"minflt", "", "Minor (reclaiming a frame) page faults"},
                                      {"majflt", "", "Major (requiring I/O) page faults"}};
static const struct dato TIEMPOS[] = {{"real", " s", "Elapsed (wall clock) time (h:mm:ss or m:ss)"},
                                      {"usuario", " s", "User time (seconds)"},
                                      {"sistema", " s", "System time (seconds)"}};
static const char SIN_DATO[] = "; causa=\"time no dio ese dato\"";

/* El reloj es m:ss.cc o, a partir de una hora, h:mm:ss. */
static double segundos(const char *reloj)
{
    char *resto;
    double total = strtod(reloj, &resto);
    while (*resto == ':')
        total = total * 60 + strtod(resto + 1, &resto);
    return total;
}

/* Devuelve si el informe lo trae. */
static bool imprimir_dato(const char *informe, const char *clave, struct dato dato)
{
    char *rotulo = componer("\n\t%s: ", dato.rotulo);
    const char *linea = strstr(informe, rotulo), *valor = linea ? linea + strlen(rotulo) : "";
    int bytes = (int)strspn(valor, DIGITOS ":.");
    /* Ningún proceso tiene un pico de 0: es lo que dan los sistemas que no lo miden. */
    if (igual(dato.clave, "maxrss") && strtod(valor, NULL) == 0)
        bytes = 0;
    if (bytes == 0)
        printf("%s=NA", clave);
    else if (memchr(valor, ':', (size_t)bytes))
        printf("%s=%.2f%s", clave, segundos(valor), dato.unidad);
    else
        printf("%s=%.*s%s", clave, bytes, valor, dato.unidad);
    free(rotulo);
    return bytes > 0;
}

static void imprimir_linea(const char *informe, const struct dato *datos, size_t n)
{
    bool completa = true;
    for (size_t i = 0; i < n; i++) {
        fputs(i ? "; " : "  ", stdout);
        completa &= imprimir_dato(informe, datos[i].clave, datos[i]);
    }
    puts(completa ? "" : SIN_DATO);
}

static void comparar_con_la_foto(const char *informe, const struct lectura *salida)
{
    struct selector selector = selector_de("Rss");
    const struct medida *rss = NULL;
    size_t fase = salida->n_fases;
    while (!rss && fase > 0)
        rss = buscar(salida, --fase, &selector, NULL);
    selector_liberar(&selector);

    fputs("\nFASE: el pico y la última foto\n  ", stdout);
    bool con_pico = imprimir_dato(informe, "pico", MEMORIA[0]);
    if (rss && es_numero(rss->valor)) {
        char *barras = cambiar(salida->fases[fase].nombre, "\\", "\\\\");
        char *foto = cambiar(barras, "\"", "\\\"");
        printf("; Rss_final=%s %s; foto=\"%s\"%s\n", rss->valor, rss->unidad, foto,
               con_pico ? "" : SIN_DATO);
        free(foto);
        free(barras);
    } else {
        puts("; Rss_final=NA; causa=\"el laboratorio no imprimió su Rss\"");
    }
    puts(
        "  time da el máximo de toda la vida del proceso; la foto, lo que quedaba en ese "
        "instante.");
}

int traducir_time(char **argumentos)
{
    static const char SENAL[] = "\nCommand terminated by signal ";
    const char *estado = argumentos[1], *salida = argumentos[2];
    struct contenido archivo;
    struct guardada guardada = {0};
    exigir(leer_archivo(argumentos[0], 16, &archivo));
    exigir(!salida || guardada_abrir(salida, NULL, &guardada));
    char *informe = componer("\n%s", archivo.bytes);

    puts("\nFASE: time -v");
    imprimir_linea(informe, MEMORIA, CUANTOS(MEMORIA));
    imprimir_linea(informe, TIEMPOS, CUANTOS(TIEMPOS));
    printf("  estado=%s", estado);
    /* Si una señal mata al comando, time lo dice en su primera línea, y da «Exit status: 0». */
    if (empieza(informe, SENAL))
        printf("; señal=%ld", strtol(informe + strlen(SENAL), NULL, 10));
    putchar('\n');
    if (salida)
        comparar_con_la_foto(informe, &guardada.salida);
    if (igual(estado, "0"))
        puts("\nFIN");
    free(informe);
    free(archivo.bytes);
    guardada_liberar(&guardada);
    return EXIT_SUCCESS;
}
