#include "dibujo.h"
#include "base/avisos.h"
#include "base/capturar.h"
#include "base/lanzador/lanzador.h"
#include "base/texto.h"
#include "general.h"
#include "nucleo/kit/kit.h"
#include "series.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* La carpeta temporal donde trabaja gnuplot, y lo que se va dejando en ella. */
struct taller {
    const char *formato;
    bool respaldada;
    const struct contexto *contexto;
    const char *carpeta;
    char *graficas;
    FILE *variables;
    size_t archivos, cifras; /* las del primer archivo, que es el que no puede faltar */
};

bool hay_gnuplot(void)
{
    return buscar_programa("gnuplot") ||
           quejarse("falta gnuplot; instálalo con scripts/preparar.sh");
}

char *receta_de(const char *lab)
{
    char *propia = lab ? archivo_del_lab(lab, "grafica.gp") : NULL;
    return propia ? propia : componer("%s/scripts/graficas/general.gp", raiz);
}

static FILE *crear(const struct taller *taller, const char *nombre, const char *extension)
{
    char *ruta = componer("%s/%s.%s", taller->carpeta, nombre, extension);
    FILE *archivo = fopen(ruta, "w");
    soltar(ruta);
    return archivo;
}

static bool cerrar(const struct taller *taller, FILE *archivo)
{
    bool escrito = archivo && !ferror(archivo);
    if (archivo && fclose(archivo) == EOF)
        escrito = false;
    return escrito || quejarse("no se pudo escribir en %s", taller->carpeta);
}

static bool preparar_archivo(struct taller *taller, char *pedido)
{
    FILE *archivo = crear(taller, separar(&pedido, ":"), "tsv");
    size_t cifras = 0;
    bool de_texto = igual(taller->formato, "texto");
    if (archivo && pedido)
        cifras = escribir_datos(archivo, pedido, taller->contexto, de_texto);
    else if (archivo)
        cifras = escribir_general(archivo, taller->variables, taller->contexto->salida, de_texto);
    if (taller->archivos++ == 0)
        taller->cifras = cifras;
    return cerrar(taller, archivo);
}

/* Una receta puede cargar otra de scripts/graficas/, con sus propios datos. */
static bool preparar_datos(struct taller *taller, const char *receta, bool con_cargas)
{
    struct contenido texto;
    bool bien = leer_archivo(receta, 1, &texto);
    struct por_lineas lineas = {.resto = texto};
    for (char *linea; bien && (linea = siguiente_linea(&lineas));) {
        linea = limpiar(linea);
        if (empieza(linea, "# datos ")) {
            bien = preparar_archivo(taller, linea + strlen("# datos "));
        } else if (con_cargas && cumple_patron("load \"*\"", linea)) {
            char *otra = componer("%s/%s", taller->graficas, sin_comillas(linea + strlen("load ")));
            bien = preparar_datos(taller, otra, false);
            soltar(otra);
        }
    }
    soltar(texto.bytes);
    return bien;
}

static bool preparar(struct taller *taller, const char *receta)
{
    taller->variables = crear(taller, "variables", "gp");
    bool con_datos = false;
    if (taller->variables) {
        fprintf(taller->variables, "formato = \"%s\"; respaldada = %d\n", taller->formato,
                taller->respaldada);
        escribir_variables(taller->variables, taller->contexto);
        con_datos = preparar_datos(taller, receta, true);
    }
    if (!cerrar(taller, taller->variables) || !con_datos)
        return false;
    return taller->cifras > 0 || quejarse(
                                     "la salida no tiene las medidas de esta gráfica; ¿es de "
                                     "otro laboratorio, o se omitió?");
}

static bool llamar_a_gnuplot(const struct taller *taller, const char *receta,
                             struct contenido *dibujo)
{
    char *biblioteca = componer("GNUPLOT_LIB=%s", taller->graficas);
    char *estilo = componer("%s/estilo.gp", taller->graficas);
    const char *argumentos[] = {"env",          "LC_ALL=C.UTF-8", biblioteca, "gnuplot", "-d",
                                "variables.gp", estilo,           receta,     NULL};
    struct captura ejecucion =
        capturar((struct comando){argumentos, taller->carpeta, .callado = true});
    bool bien = acabo_bien(&ejecucion);
    if (bien) {
        *dibujo = duplicar(ejecucion.salida);
    } else {
        const char *ultima = "";
        struct por_lineas lineas = {.resto = ejecucion.errores};
        for (char *linea; (linea = siguiente_linea(&lineas));)
            ultima = *recortar(linea) ? recortar(linea) : ultima;
        char *final = como_termino(&ejecucion);
        quejarse("gnuplot no pudo dibujar: %s", *ultima ? ultima : final);
        soltar(final);
    }
    captura_liberar(&ejecucion);
    soltar(estilo);
    soltar(biblioteca);
    return bien;
}

/* El terminal de texto de gnuplot empieza con un salto de página y rellena cada línea. */
static void quitar_relleno(struct contenido *dibujo)
{
    size_t n = 0;
    for (const char *byte = dibujo->bytes; *byte; byte++) {
        while (*byte == '\n' && n > 0 && dibujo->bytes[n - 1] == ' ')
            n--;
        if (*byte != '\f')
            dibujo->bytes[n++] = *byte;
    }
    dibujo->bytes[n] = '\0';
    dibujo->n = n;
}

bool dibujar(const char *receta, const char *formato, bool respaldada,
             const struct contexto *contexto, struct contenido *dibujo)
{
    *dibujo = (struct contenido){0};
    const char *carpeta = lanzador_temporal();
    if (!carpeta)
        return quejarse("no se puede crear un directorio temporal");
    struct taller taller = {formato, respaldada, contexto, carpeta,
                            .graficas = componer("%s/scripts/graficas", raiz)};
    bool bien = preparar(&taller, receta) && llamar_a_gnuplot(&taller, receta, dibujo);
    if (bien && igual(formato, "texto"))
        quitar_relleno(dibujo);
    soltar(taller.graficas);
    return bien;
}

bool guardar_grafica_de(struct contenido registro, const char *receta, const char *destino)
{
    if (!buscar_programa("gnuplot"))
        return quejarse("falta gnuplot: no habrá gráfica; instálalo con scripts/preparar.sh");
    static const struct rangos SIN_UNIDADES;
    struct lectura lectura;
    struct contexto contexto = {.rangos = &SIN_UNIDADES, .salida = &lectura};
    struct contenido dibujo;
    if (!leer_salida(registro, destino, &lectura) ||
        !dibujar(componer("%s/scripts/graficas/%s", raiz, receta), "svg", true, &contexto, &dibujo))
        return false;
    publicar_anexo(dibujo, destino);
    return true;
}
