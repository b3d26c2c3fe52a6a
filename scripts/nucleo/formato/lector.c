#include "lector.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/formato/numero.h"
#include "pegada.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINEA = 256 * KIB };

static const char NO_ES_UTF8[] = "no es texto UTF-8; guárdalo como UTF-8";

/* Cada medir_… dice cuántos bytes mide esa cosa al principio del texto; 0 si no está. */
static size_t medir_clave(const char *texto)
{
    const unsigned char *byte = (const unsigned char *)texto;
    size_t n = 0;
    while (byte[n] > 0x7F || byte[n] == '_' || isalpha(byte[n]) || (n > 0 && isdigit(byte[n])))
        n++;
    return n;
}

static size_t medir_texto(const char *texto)
{
    if (*texto != '"')
        return 0;
    size_t n = 1;
    while (texto[n] && texto[n] != '"')
        n += texto[n] == '\\' && texto[n + 1] ? 2 : 1;
    return texto[n] ? n + 1 : 0;
}

/* Con los espacios que lleva delante. */
static size_t medir_unidad(const char *texto)
{
    size_t espacios = strspn(texto, " "), letras = strcspn(texto + espacios, " =;()\"");
    return espacios && letras ? espacios + letras : 0;
}

/* El « (+8192)» es para las personas: el cambio se calcula de nuevo. */
static size_t medir_cambio(const char *texto)
{
    size_t n = strspn(texto, " ");
    if (!n || texto[n] != '(' || (texto[n + 1] != '+' && texto[n + 1] != '-'))
        return 0;
    size_t cifras = strspn(texto + n + 2, DIGITOS ".");
    return cifras && texto[n + 2 + cifras] == ')' ? n + 3 + cifras : 0;
}

/* Como separar, por «; », pero solo fuera de las comillas. */
static char *siguiente_trozo(char **resto)
{
    char *trozo = *resto;
    if (!trozo)
        return NULL;
    char *fin = trozo + strcspn(trozo, "\";");
    for (bool con_cierre = true; *fin && !empieza(fin, "; "); fin += strcspn(fin, "\";")) {
        size_t texto = con_cierre ? medir_texto(fin) : 0;
        con_cierre = con_cierre && (texto || *fin != '"');
        fin += texto ? texto : 1;
    }
    *resto = *fin ? fin + 1 + strspn(fin + 1, " ") : NULL;
    *fin = '\0';
    return trozo;
}

/* Separa un valor de esos bytes y su unidad. Devuelve NULL si detrás queda algo más. */
static const char *cortar_unidad(char *valor, size_t bytes, bool admite_cambio)
{
    char *unidad = valor + bytes, *fin = unidad + medir_unidad(unidad);
    if (!bytes || fin[admite_cambio ? medir_cambio(fin) : 0])
        return NULL;
    *fin = '\0';
    if (!*unidad)
        return "";
    *unidad++ = '\0';
    return unidad + strspn(unidad, " ");
}

static bool partir_parametro(char *trozo, struct parametro *parametro)
{
    char *fin = trozo + medir_clave(trozo);
    if (fin == trozo || !empieza(fin, ": "))
        return false;
    *fin = '\0';
    char *valor = fin + 1 + strspn(fin + 1, " ");
    parametro->nombre = trozo;
    parametro->valor = valor;
    parametro->unidad = cortar_unidad(valor, medir_numero(valor), false);
    return parametro->unidad != NULL;
}

/* Una línea son parámetros de principio a fin, o es prosa. */
static bool leer_parametros(struct lectura *lectura, char *fila)
{
    bool legible = es_utf8(fila);
    size_t antes = lectura->n_parametros;
    for (char *trozo; (trozo = siguiente_trozo(&fila));) {
        struct parametro parametro = {.medidas_antes = lectura->n_medidas};
        if (!partir_parametro(trozo, &parametro)) {
            while (lectura->n_parametros > antes)
                soltar(lectura->parametros[--lectura->n_parametros].nombre_llano);
            return true;
        }
        parametro.nombre_llano = llano(parametro.nombre);
        AGREGAR(lectura->parametros, lectura->n_parametros, parametro);
    }
    lectura->completa = false;
    return legible || quejarse(NO_ES_UTF8);
}

/* Si el trozo es «clave=valor», lo deja en su clave. */
static bool partir_medida(char *trozo, struct medida *medida)
{
    char *valor = trozo + medir_clave(trozo);
    if (valor == trozo || *valor != '=')
        return false;
    *valor++ = '\0';
    *medida = (struct medida){.valor = valor, .unidad = "", .causa = ""};
    if (*valor == '"')
        return !valor[medir_texto(valor)];
    bool es_na = strncasecmp(valor, "NA", 2) == 0;
    medida->con_cambio = !es_na && strchr(valor, '(');
    medida->unidad = cortar_unidad(valor, es_na ? 2 : medir_numero(valor), true);
    if (es_na)
        medida->valor = "NA";
    return medida->unidad != NULL;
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

static bool anotar(struct lectura *lectura, const char *sujeto, const char *clave,
                   struct medida medida)
{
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
        struct medida medida;
        if (!partir_medida(clave, &medida))
            anotar_frase(lectura, clave);
        else if (*medida.valor == '"' && strcasecmp(clave, "causa") == 0)
            causa = sin_comillas(clave + strlen("causa="));
        else if (!legible)
            return quejarse(NO_ES_UTF8);
        else if (!anotar(lectura, sujeto, clave, medida))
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
    size_t distintas = lectura->por_fase.n;
    if (lectura->n_fases > 0 && indice_anotar(&lectura->por_fase, fase.nombre_llano) < distintas &&
        !lectura->repetida)
        lectura->repetida = nombre;
    AGREGAR(lectura->fases, lectura->n_fases, fase);
    lectura->completa = false;
}

/* Cómo acabó la línea anterior. */
enum final { SIN_MEDIDAS, CON_MEDIDAS, A_MEDIAS };

static void notar_si_se_partio(struct lectura *lectura, const char *fila, long numero,
                               enum final *anterior)
{
    if (!lectura->partida && *fila && *anterior != SIN_MEDIDAS &&
        (*anterior == A_MEDIAS || es_un_resto(fila)))
        lectura->partida = numero;
    if (!strchr(fila, '='))
        *anterior = SIN_MEDIDAS;
    else
        *anterior = queda_a_medias(fila) ? A_MEDIAS : CON_MEDIDAS;
}

bool quejarse_de_la_partida(const struct lectura *lectura, const char *origen)
{
    return quejarse(
        "%s, línea %ld: parece el resto de una línea partida, como las de un correo; une los "
        "trozos, o pide la salida como archivo adjunto",
        origen, lectura->partida);
}

static bool leer_linea(struct lectura *lectura, char *linea, long numero, enum final *anterior)
{
    if (strlen(linea) > MAX_LINEA)
        return quejarse("la línea pasa del límite de 256 KiB");
    if (numero == 1 && !es_legible(linea))
        return false;
    char *fila = restaurar_fila(limpiar(linea));
    notar_si_se_partio(lectura, fila, numero, anterior);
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
    lectura->contenido = contenido;
    struct por_lineas lineas = {.resto = contenido};
    enum final anterior = SIN_MEDIDAS;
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
