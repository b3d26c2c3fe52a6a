/* scripts/informe.sh: una página que no necesita ningún otro archivo. */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "medir.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/kit/kit.h"
#include "nucleo/presentar/dibujo.h"
#include "nucleo/presentar/exportar.h"
#include "nucleo/presentar/tabla.h"
#include "nucleo/rangos/cargar.h"
#include "ordenes.h"
#include "programa.h"

#include <stdlib.h>
#include <time.h>

enum { MAX_ERRORES = 4000 }; /* en caracteres */

/* Un navegador no imprime lo que está plegado. */
#define DESPLEGAR "for (const parte of document.querySelectorAll('details')) parte.open = true"

/* Escribe un texto, que sigue siendo texto, entre dos trozos de HTML. */
static void html(FILE *pagina, const char *antes, const char *texto, const char *despues)
{
    fputs(antes, pagina);
    escribir_html(pagina, texto);
    fputs(despues, pagina);
}

static void base64(FILE *pagina, struct contenido datos)
{
    static const char SIGNOS[] = LETRAS DIGITOS "+/";
    for (size_t i = 0; i < datos.n; i += 3) {
        size_t bytes = datos.n - i < 3 ? datos.n - i : 3;
        unsigned grupo = 0;
        for (size_t j = 0; j < 3; j++)
            grupo = grupo << 8 | (j < bytes ? (unsigned char)datos.bytes[i + j] : 0U);
        for (size_t j = 0; j < 4; j++)
            fputc(j <= bytes ? SIGNOS[grupo >> (18 - 6 * j) & 63] : '=', pagina);
    }
}

/* Como imagen, el SVG no comparte identificadores con los demás ni puede ejecutar nada. */
static void escribir_grafica(FILE *pagina, const char *lab, bool respaldada,
                             const struct contexto *contexto)
{
    struct contenido dibujo;
    if (dibujar(receta_de(lab), "svg", respaldada, contexto, &dibujo)) {
        html(pagina, "<img alt=\"Gráfica de ", lab, "\" src=\"data:image/svg+xml;base64,");
        base64(pagina, dibujo);
        fputs("\">\n", pagina);
    } else {
        html(pagina, "<p class=\"OMITIDA\">Sin gráfica: ", queja(), "</p>\n");
    }
}

/* Son las mismas líneas que imprime comprobar.sh. */
static void listar_veredictos(FILE *pagina, const struct veredictos *veredictos, bool todos)
{
    struct contenido lineas;
    FILE *texto = escribir_en(&lineas);
    escribir_veredictos(texto, veredictos, todos);
    fclose(texto);
    html(pagina, todos ? "<pre>" : "<pre class=\"MAL\">", lineas.bytes, "</pre></details>\n");
}

static void escribir_medidas(FILE *pagina, const struct lectura *salida)
{
    struct contenido tablas;
    FILE *texto = escribir_en(&tablas);
    escribir_tablas(texto, salida);
    fclose(texto);
    html(pagina, "<details><summary>Medidas</summary><pre>", tablas.bytes, "</pre></details>\n");
}

static void escribir_resumen(FILE *indice, const char *lab, const char *titulo, const int *total)
{
    const char *dictamen = NOMBRE_DEL_DICTAMEN[total[BIEN] ? BIEN : OMITIDA];
    if (estado_de(total) == ESTADO_MAL)
        dictamen = NOMBRE_DEL_DICTAMEN[MAL];
    html(indice, "<tr><td><a href=\"#", lab, "\">");
    html(indice, "", titulo, "</a>");
    fprintf(indice, "<td class=\"%s\">%s<td>", dictamen, dictamen);
    escribir_totales(indice, total);
    fputc('\n', indice);
}

static void escribir_lab(FILE *indice, FILE *pagina, const char *lab, const struct lectura *entorno)
{
    struct rangos rangos = {0};
    struct medicion medicion = {0};
    char *titulo = titulo_de(lab), *errores;
    if (!tiene_rangos(lab) || rangos_abrir(lab, &rangos)) {
        medicion = medir((struct plan_de_medida){lab, &rangos, entorno, .callado = true});
        errores = acortar(medicion.ejecucion.errores.bytes, MAX_ERRORES);
    } else {
        errores = copiar(queja());
        medicion.salida = lectura_vacia();
        dictar(&medicion.veredictos,
               (struct veredicto){MAL, LA_SALIDA, "rangos", .causa = "no se pudieron leer"});
    }
    escribir_resumen(indice, lab, titulo, medicion.veredictos.total);

    html(pagina, "<section id=\"", lab, "\">");
    html(pagina, "<h2>", titulo, "</h2>\n");
    struct guardada grabada = {0};
    const struct lectura *salida = &medicion.salida;
    char *ruta = grabada_si_no_se_mide(lab, &medicion.veredictos);
    if (ruta && guardada_abrir(ruta, lab, &grabada)) {
        salida = &grabada.salida;
        fputs(
            "<p class=\"OMITIDA\">Aquí no se puede medir. La gráfica y las medidas son de una "
            "ejecución grabada en otra máquina.</p>\n",
            pagina);
    }
    escribir_grafica(pagina, lab,
                     !rangos.n_filas || estado_de(medicion.veredictos.total) != ESTADO_MAL,
                     &(struct contexto){.rangos = &rangos, .salida = salida});
    if (*errores)
        html(pagina, "<pre class=\"MAL\">", errores, "</pre>\n");
    if (estado_de(medicion.veredictos.total) == ESTADO_MAL) {
        fputs("<details open><summary>Lo que falla</summary>", pagina);
        listar_veredictos(pagina, &medicion.veredictos, false);
    }
    escribir_medidas(pagina, salida);
    fputs("<details><summary>Veredictos: ", pagina);
    escribir_totales(pagina, medicion.veredictos.total);
    fputs("</summary>", pagina);
    listar_veredictos(pagina, &medicion.veredictos, true);
    fputs("</section>\n", pagina);
}

static void escribir_cabecera(FILE *pagina)
{
    char fecha[32];
    time_t ahora = time(NULL);
    struct contenido estilo;
    exigir(leer_archivo(ruta_del_kit("scripts/lib/informe.css"), 1, &estilo));
    strftime(fecha, sizeof fecha, "%F, a las %R", localtime(&ahora));
    fprintf(pagina,
            "<!DOCTYPE html>\n<html lang=\"es\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>Informe de memlab</title>\n<style>%s</style>\n"
            "<body onbeforeprint=\"" DESPLEGAR
            "\">\n<h1>Informe de memlab</h1>\n<p>Medido el %s.</p>\n",
            estilo.bytes, fecha);
}

int informar(char **argumentos)
{
    size_t n = leer_argumentos(argumentos, NULL, 0);
    const char *const *labs = n ? (const char *const *)argumentos : todos_los_labs();
    for (size_t i = 0; labs[i]; i++)
        exigir_lab(labs[i]);
    compilar_juntos(labs);
    struct entorno entorno = {0};
    medir_entorno(&entorno, NULL, 0);

    struct contenido informe, resto;
    FILE *pagina = escribir_en(&informe), *secciones = escribir_en(&resto);
    escribir_cabecera(pagina);
    fputs("<table>", pagina);
    for (size_t i = 0; labs[i]; i++) {
        progreso("Ejecutando %s, %zu de %zu… ", labs[i], i + 1, largo_de(labs));
        escribir_lab(pagina, secciones, labs[i], &entorno.lectura);
    }
    borrar_progreso();
    fclose(secciones);
    char *capacidades = cambiar(entorno.texto.bytes, "\n\nFIN\n", "");
    fprintf(pagina, "</table>\n%s<section><h2>El entorno</h2>\n", resto.bytes);
    html(pagina, "<details><summary>Lo que puede medir esta máquina</summary><pre>", capacidades,
         "</pre></details></section>\n</html>\n");
    fclose(pagina);

    publicar(informe, "resultados/informe.html", NULL);
    puts("resultados/informe.html");
    return EXIT_SUCCESS;
}
