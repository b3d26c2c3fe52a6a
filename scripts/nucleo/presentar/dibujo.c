#include "dibujo.h"
#include "base/texto.h"
#include "general.h"
#include "nucleo/kit/kit.h"
#include "series.h"

bool hay_gnuplot(void)
{
    return buscar_programa("gnuplot") ||
           quejarse("falta gnuplot: no habrá gráfica; instálalo con scripts/preparar.sh");
}

static char *de_graficas(const char *nombre)
{
    return componer("%s/scripts/graficas/%s", raiz, nombre);
}

char *receta_de(const char *lab)
{
    char *propia = lab ? archivo_del_lab(lab, "grafica.gp") : NULL;
    return propia ? propia : de_graficas("general.gp");
}

/* Lo que piden los comentarios «# datos» de una receta, y los de las del kit que ella cargue. */
struct pedidos {
    char **lista;
    size_t n;
};

static bool leer_pedidos(const char *receta, bool con_cargas, struct pedidos *pedidos)
{
    struct por_lineas lineas = {0};
    bool leida = leer_archivo(receta, 1, &lineas.resto);
    for (char *linea; leida && (linea = siguiente_linea(&lineas));) {
        linea = limpiar(linea);
        if (empieza(linea, "# datos "))
            AGREGAR(pedidos->lista, pedidos->n, linea + strlen("# datos "));
        else if (con_cargas && cumple_patron("load \"*\"", linea))
            leida = leer_pedidos(de_graficas(sin_comillas(strchr(linea, '"'))), false, pedidos);
    }
    return leida;
}

/* Deja en esa carpeta un archivo por pedido, y variables.gp. Al primero no pueden faltarle cifras.
 */
static bool escribir_pedidos(const char *carpeta, struct pedidos pedidos, const char *formato,
                             bool respaldada, const struct contexto *contexto)
{
    struct contenido variables, tabla;
    FILE *gp = escribir_en(&variables);
    fprintf(gp, "formato = \"%s\"; respaldada = %d\n", formato, respaldada);
    escribir_variables(gp, contexto);
    bool de_texto = igual(formato, "texto"), con_cifras = false, escritos = true;
    for (size_t i = 0; i < pedidos.n && escritos; i++) {
        char *pedido = pedidos.lista[i], *nombre = separar(&pedido, ":");
        FILE *tsv = escribir_en(&tabla);
        size_t cifras = pedido ? escribir_datos(tsv, pedido, contexto, de_texto)
                               : escribir_general(tsv, gp, contexto->salida, de_texto);
        fclose(tsv);
        con_cifras |= i == 0 && cifras > 0;
        escritos = escribir_archivo(componer("%s/%s.tsv", carpeta, nombre), tabla);
    }
    fclose(gp);
    if (escritos && !con_cifras)
        return quejarse(
            "la salida no tiene las medidas de esta gráfica; ¿es de otro laboratorio, o se "
            "omitió?");
    return escritos && escribir_archivo(componer("%s/variables.gp", carpeta), variables);
}

static bool llamar_a_gnuplot(const char *carpeta, const char *receta, struct contenido *dibujo)
{
    struct captura gnuplot = capturar((struct comando){
        LISTA("gnuplot", "-d", "variables.gp", de_graficas("estilo.gp"), receta), carpeta,
        .entorno = LISTA("LC_ALL=C.UTF-8", componer("GNUPLOT_LIB=%s", de_graficas(""))),
        .callado = true});
    *dibujo = gnuplot.salida;
    const char *causa = como_termino(&gnuplot);
    struct por_lineas errores = {.resto = gnuplot.errores};
    for (char *linea; (linea = siguiente_linea(&errores));)
        causa = *recortar(linea) ? recortar(linea) : causa;
    return acabo_bien(&gnuplot) || quejarse("gnuplot no pudo dibujar: %s", causa);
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
    const char *carpeta = lanzador_temporal();
    if (!carpeta)
        return quejarse("no se puede crear un directorio temporal");
    struct pedidos pedidos = {0};
    if (!hay_gnuplot() || !leer_pedidos(receta, true, &pedidos) ||
        !escribir_pedidos(carpeta, pedidos, formato, respaldada, contexto) ||
        !llamar_a_gnuplot(carpeta, receta, dibujo))
        return false;
    if (igual(formato, "texto"))
        quitar_relleno(dibujo);
    return true;
}

bool guardar_grafica_de(struct contenido registro, const char *receta, const char *destino)
{
    static const struct rangos SIN_UNIDADES;
    struct lectura lectura;
    struct contexto contexto = {.rangos = &SIN_UNIDADES, .salida = &lectura};
    struct contenido dibujo;
    if (!leer_salida(registro, destino, &lectura) ||
        !dibujar(de_graficas(receta), "svg", true, &contexto, &dibujo))
        return false;
    publicar_anexo(dibujo, destino);
    return true;
}
