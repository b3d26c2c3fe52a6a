#include "linea.h"
#include "base/texto.h"
#include "numero.h"

#include <ctype.h>

/* Cuántos bytes mide la comilla tipográfica del principio del texto; 0 si no la hay. */
static size_t medir_comilla(const char *texto)
{
    static const char *const COMILLAS[] = {"“", "”", "„", "«", "»"};
    for (size_t i = 0; (unsigned char)*texto > 0x7F && i < CUANTOS(COMILLAS); i++)
        if (empieza(texto, COMILLAS[i]))
            return strlen(COMILLAS[i]);
    return 0;
}

/* Si el primer texto de la fila abre con una comilla recta, las demás son parte de él. */
static bool tiene_comillas_cambiadas(const char *fila)
{
    for (const char *signo = fila; (signo = strchr(signo, '=')) && signo[1] != '"'; signo++)
        if (medir_comilla(signo + 1))
            return true;
    return false;
}

char *restaurar_fila(char *fila)
{
    fila += strspn(fila, "> ");
    if (!tiene_comillas_cambiadas(fila))
        return fila;
    char *destino = fila;
    for (const char *origen = fila; *origen;) {
        size_t bytes = medir_comilla(origen);
        *destino++ = (char)(bytes ? '"' : *origen);
        origen += bytes ? bytes : 1;
    }
    *destino = '\0';
    return fila;
}

static bool queda_a_medias(const char *fila)
{
    bool en_un_texto = false;
    const char *signo = fila;
    for (; *(signo += strcspn(signo, "\"\\")); signo += *signo == '\\' && signo[1] ? 2 : 1)
        en_un_texto ^= *signo == '"';
    return en_un_texto || (signo > fila && strchr(";(", signo[-1]));
}

/* Como «KiB (+0)», «(+0); Swap=0 KiB» o «68)»: el final de una medida, sin su clave. */
static bool empieza_a_medias(const char *fila)
{
    size_t n = strspn(fila, DIGITOS "KMGiB.%(+-) ");
    return fila[n] == ';' || (n && !fila[n] && strchr("B%)", fila[n - 1]));
}

bool parece_un_resto(const char *fila, enum final_de_linea *anterior)
{
    bool lo_parece =
        *fila && (*anterior == A_MEDIAS || (*anterior == CON_MEDIDAS && empieza_a_medias(fila)));
    if (!strchr(fila, '='))
        *anterior = SIN_MEDIDAS;
    else
        *anterior = queda_a_medias(fila) ? A_MEDIAS : CON_MEDIDAS;
    return lo_parece;
}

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

char *siguiente_trozo(char **resto)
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

bool partir_dato(char *trozo, const char *signo, struct dato *dato)
{
    char *valor = trozo + medir_clave(trozo);
    if (valor == trozo || !empieza(valor, signo))
        return false;
    *valor++ = '\0';
    if (signo[1] == ' ')
        valor += strspn(valor, " ");
    *dato = (struct dato){valor, .unidad = ""};
    if (*valor == '"')
        return !valor[medir_texto(valor)];

    bool es_na = strncasecmp(valor, "NA", 2) == 0;
    char *unidad = valor + (es_na ? 2 : medir_numero(valor)), *fin = unidad + medir_unidad(unidad);
    if (unidad == valor || fin[medir_cambio(fin)])
        return false;
    dato->con_cambio = *fin && !es_na;
    *fin = '\0';
    if (*unidad)
        dato->unidad = unidad + strspn(unidad, " ");
    *unidad = '\0';
    if (es_na)
        memcpy(valor, "NA", sizeof "NA");
    return true;
}
