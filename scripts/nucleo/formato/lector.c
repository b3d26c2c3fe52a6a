#include "lector.h"
#include "base/texto.h"
#include "linea.h"
#include "numero.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_LINEA = 256 * KIB };

static const char NO_ES_UTF8[] = "no es texto UTF-8; guárdalo como UTF-8";

/* Una línea son parámetros de principio a fin, o es prosa. */
static bool leer_parametros(struct lectura *lectura, char *fila)
{
    bool legible = es_utf8(fila);
    size_t antes = lectura->n_parametros;
    for (char *nombre; (nombre = siguiente_trozo(&fila));) {
        struct dato dato;
        if (!partir_dato(nombre, ": ", &dato) || !es_numero(dato.valor) || dato.con_cambio) {
            lectura->n_parametros = antes;
            return true;
        }
        struct parametro parametro = {nombre, dato.valor, dato.unidad, llano(nombre),
                                      lectura->n_medidas};
        AGREGAR(lectura->parametros, lectura->n_parametros, parametro);
    }
    lectura->completa = false;
    return legible || quejarse(NO_ES_UTF8);
}

static size_t numero_de_serie(struct lectura *lectura, const char *sujeto, const char *clave)
{
    /* Una fase suele repetir las medidas de la anterior, y en su orden. */
    size_t probable = lectura->n_medidas ? lectura->medidas[lectura->n_medidas - 1].serie + 1U : 0;
    if (probable < lectura->n_series && igual(lectura->series[probable].clave, clave) &&
        igual(lectura->series[probable].sujeto, sujeto))
        return probable;

    static char nombre[MAX_LINEA + 1];
    stpcpy(stpcpy(stpcpy(nombre, clave), "="), sujeto);
    size_t numero = indice_anotar(&lectura->por_serie, nombre);
    struct serie serie = {sujeto, clave, .ultima = NINGUNO};
    if (numero == lectura->n_series) {
        serie.sujeto_llano = llano(sujeto);
        serie.clave_llana = llano(clave);
        AGREGAR(lectura->series, lectura->n_series, serie);
    }
    return numero;
}

static bool anotar(struct lectura *lectura, const char *sujeto, const char *clave, struct dato dato)
{
    struct medida medida = {dato.valor, dato.unidad, .con_cambio = dato.con_cambio};
    medida.serie = numero_de_serie(lectura, sujeto, clave) & INT32_MAX;
    struct serie *serie = &lectura->series[medida.serie];
    struct fase *fase = &lectura->fases[lectura->n_fases - 1];
    if (serie->ultima != NINGUNO) {
        if (serie->ultima >= fase->primera)
            return quejarse("«%s%s%s» sale dos veces en la misma fase", sujeto, *sujeto ? "." : "",
                            clave);
        if (serie->ultima >= fase[-1].primera && *medida.valor != '"')
            medida.atras = (uint32_t)(lectura->n_medidas - serie->ultima);
    }
    serie->ultima = lectura->n_medidas;
    AGREGAR(lectura->medidas, lectura->n_medidas, medida);
    fase->fin = lectura->n_medidas;
    lectura->completa = false;
    return true;
}

static void anotar_frase(struct lectura *lectura, const char *frase)
{
    if (!*frase || lectura->n_fases == 1)
        return;
    AGREGAR(lectura->frases, lectura->n_frases, frase);
    lectura->fases[lectura->n_fases - 1].frases++;
}

static bool leer_medidas(struct lectura *lectura, char *fila)
{
    bool legible = es_utf8(fila);
    const char *sujeto = "", *causa = "";
    char *fin = fila + strcspn(fila, "=\";:");
    if (fin > fila && empieza(fin, ": ")) {
        *fin = '\0';
        sujeto = fila;
        fila = fin + 1 + strspn(fin + 1, " ");
    }

    size_t primera = lectura->n_medidas;
    for (char *clave; (clave = siguiente_trozo(&fila));) {
        struct dato dato;
        if (!partir_dato(clave, "=", &dato))
            anotar_frase(lectura, clave);
        else if (*dato.valor == '"' && strcasecmp(clave, "causa") == 0)
            causa = sin_comillas(dato.valor);
        else if (!legible)
            return quejarse(NO_ES_UTF8);
        else if (!anotar(lectura, sujeto, clave, dato))
            return false;
    }
    for (size_t i = primera; i < lectura->n_medidas; i++)
        lectura->medidas[i].causa = causa;
    return true;
}

static void abrir_fase(struct lectura *lectura, const char *nombre)
{
    struct fase fase = {nombre,
                        llano(nombre),
                        lectura->n_medidas,
                        lectura->n_medidas,
                        .primera_frase = lectura->n_frases,
                        .numero = primer_numero(nombre)};
    if (lectura->n_fases > 0 && !es_nuevo(&lectura->por_fase, fase.nombre_llano) &&
        !lectura->repetida)
        lectura->repetida = nombre;
    AGREGAR(lectura->fases, lectura->n_fases, fase);
    lectura->completa = false;
}

bool quejarse_de_la_partida(const struct lectura *lectura, const char *origen)
{
    return quejarse(
        "%s, línea %ld: parece el resto de una línea partida, como las de un correo; une los "
        "trozos, o pide la salida como archivo adjunto",
        origen, lectura->partida);
}

static bool leer_linea(struct lectura *lectura, char *linea, long numero,
                       enum final_de_linea *anterior)
{
    if (strlen(linea) > MAX_LINEA)
        return quejarse("la línea pasa del límite de 256 KiB");
    if (numero == 1 && !es_legible(linea))
        return false;
    char *fila = restaurar_fila(limpiar(linea));
    if (!lectura->partida && parece_un_resto(fila, anterior))
        lectura->partida = numero;
    if (strncasecmp(fila, "FASE:", strlen("FASE:")) == 0) {
        abrir_fase(lectura, recortar(fila + strlen("FASE:")));
        return es_utf8(fila) || quejarse(NO_ES_UTF8);
    }
    if (strcasecmp(fila, "FIN") == 0)
        lectura->completa = true;
    else if (strchr(fila, '='))
        return leer_medidas(lectura, fila);
    else if (lectura->n_fases == 1)
        return leer_parametros(lectura, fila);
    else
        anotar_frase(lectura, fila);
    return true;
}

bool leer_salida(struct contenido contenido, const char *origen, struct lectura *lectura)
{
    *lectura = lectura_vacia();
    struct por_lineas lineas = {.resto = contenido};
    enum final_de_linea anterior = SIN_MEDIDAS;
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        if (leer_linea(lectura, linea, lineas.numero, &anterior))
            continue;
        if (lectura->partida)
            quejarse_de_la_partida(lectura, origen);
        else
            quejarse("%s, línea %ld: %s", origen, lineas.numero, queja());
        *lectura = lectura_vacia();
        return false;
    }
    return true;
}

double cambio_impreso(const struct medida *medida)
{
    if (!medida->con_cambio)
        return NAN;
    const char *ultimo = *medida->unidad ? medida->unidad : medida->valor;
    return strtod(strchr(ultimo + strlen(ultimo) + 1, '(') + 1, NULL);
}

struct lectura lectura_vacia(void)
{
    struct lectura lectura = {0};
    abrir_fase(&lectura, "");
    return lectura;
}
