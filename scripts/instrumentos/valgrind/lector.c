#include "lector.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PREAMBULO = 20 }; /* líneas ajenas, como un título, antes de «desc:» */

const char LECTOR_NO_ES_UN_PERFIL[] =
    "línea 1: no es un perfil de Massif, que es UTF-8 y empieza por «desc:»";

/* Se queda con el primer error y deja de leer. */
bool lector_negarse(struct lector *lector, const char *motivo)
{
    if (!lector->error[0])
        snprintf(lector->error, sizeof lector->error, "%s", motivo);
    lector->linea = NULL;
    return false;
}

bool lector_rechazar(struct lector *lector, const char *esperado)
{
    char motivo[sizeof lector->error];
    bool cortado = !lector->linea || lector->archivo.sin_salto;
    long numero = lector->archivo.numero;
    if (!lector->linea) /* el error está en la línea que falta */
        numero++;
    snprintf(motivo, sizeof motivo, "línea %ld: %sse esperaba %s", numero,
             cortado ? "el perfil está cortado; " : "", esperado);
    return lector_negarse(lector, motivo);
}

/* La sangría sobra: cada nodo dice cuántos hijos tiene. */
void lector_avanzar(struct lector *lector)
{
    while ((lector->linea = flujo_leer(&lector->archivo))) {
        lector->linea += strspn(lector->linea, " \t");
        char *linea = lector->linea;
        for (size_t n = strlen(linea); n > 0 && isblank((unsigned char)linea[n - 1]);)
            linea[--n] = '\0';
        if (lector->archivo.con_nulos || (*linea && *linea != '#'))
            return;
    }
}

const char *lector_tras(const struct lector *lector, const char *prefijo)
{
    size_t n = strlen(prefijo);
    if (!lector->linea || strncasecmp(lector->linea, prefijo, n) != 0)
        return NULL;
    return lector->linea + n + strspn(lector->linea + n, " ");
}

/* Los archivos que se confunden con un perfil se rechazan por su nombre. */
static bool es_otra_cosa(struct lector *lector)
{
    static const char MS_PRINT[] =
        "es el texto de ms_print, no un perfil: da el massif.out.PID del que salió";
    static const char XTREE[] =
        "es un informe de --xtree-memory, que no es una curva en el "
        "tiempo: da el massif.out.PID de --tool=massif";
    static const char *const AJENOS[][2] = {{"Massif arguments:", MS_PRINT},
                                            {"Number of snapshots:", MS_PRINT},
                                            {"desc: xtree", XTREE},
                                            {"creator: xtree", XTREE}};
    for (size_t i = 0; i < sizeof AJENOS / sizeof *AJENOS; i++)
        if (lector_tras(lector, AJENOS[i][0])) {
            lector_negarse(lector, AJENOS[i][1]);
            return true;
        }
    return false;
}

bool lector_empezar(struct lector *lector)
{
    for (lector_avanzar(lector); lector->linea; lector_avanzar(lector)) {
        if (!lector->de_xtree && es_otra_cosa(lector))
            break;
        if (lector_tras(lector, "desc:") || lector_tras(lector, "snapshot=0"))
            return true;
        if (lector->archivo.recortada || lector->archivo.numero >= MAX_PREAMBULO)
            break;
    }
    return lector_negarse(lector, LECTOR_NO_ES_UN_PERFIL);
}

cifra lector_campo(struct lector *lector, const char *clave)
{
    const char *resto = lector_tras(lector, clave);
    cifra valor = resto ? cifra_leer(&resto) : na(CAUSA_AUSENTE);
    if (!resto || *resto || es_na(valor)) {
        char esperado[64];
        snprintf(esperado, sizeof esperado, "«%s» y un número menor que 2^63", clave);
        lector_rechazar(lector, esperado);
    } else {
        lector_avanzar(lector);
    }
    return valor;
}

cifra lector_segundos(struct lector *lector)
{
    const char *valor = lector_tras(lector, "time=");
    char *resto = NULL;
    double segundos = valor && isdigit((unsigned char)*valor) ? strtod(valor, &resto) : 0;
    if (!resto || *resto || segundos > 1e12) {
        lector_rechazar(lector, "«time=» y un número de segundos");
        return na(CAUSA_ILEGIBLE);
    }
    lector_avanzar(lector);
    return (cifra)(segundos * 1000 + 0.5);
}
