#include "lector.h"
#include "base/texto.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_PREAMBULO = 20 }; /* líneas ajenas, como un título, antes de «desc:» */

const char NO_ES_UN_PERFIL[] =
    "línea 1: no es un perfil de Massif, que es UTF-8 y empieza por «desc:»";

void lector_negarse(struct lector *lector, const char *motivo)
{
    if (!lector->error)
        lector->error = motivo;
    lector->linea = NULL;
}

bool lector_acaba_a_medias(const struct lector *lector)
{
    return lector->archivo.sin_salto && !lector->archivo.recortada;
}

void lector_rechazar(struct lector *lector, const char *esperado)
{
    long numero = lector->archivo.numero + !lector->linea; /* o en la que falta */
    const char *corte =
        !lector->linea || lector_acaba_a_medias(lector) ? "el perfil está cortado; " : "";
    lector_negarse(lector, componer("línea %ld: %sse esperaba %s", numero, corte, esperado));
}

/* La sangría sobra: cada nodo dice cuántos hijos tiene. */
void lector_avanzar(struct lector *lector)
{
    while (!lector->error && (lector->linea = lineas_leer(&lector->archivo))) {
        lector->linea = recortar(lector->linea);
        bool en_blanco = !*lector->linea && !lector->archivo.con_nulos;
        if (!en_blanco && *lector->linea != '#')
            return;
    }
    if (lector->archivo.error)
        lector_negarse(lector, causa_texto(lector->archivo.error));
}

const char *lector_tras(const struct lector *lector, const char *prefijo)
{
    size_t n = strlen(prefijo);
    if (!lector->linea || strncasecmp(lector->linea, prefijo, n) != 0)
        return NULL;
    return lector->linea + n + strspn(lector->linea + n, " ");
}

/* Los archivos que se confunden con un perfil se rechazan por su nombre. */
bool lector_empezar(struct lector *lector)
{
    for (lector_avanzar(lector); lector->linea; lector_avanzar(lector)) {
        if (lector_tras(lector, "Massif arguments:") || lector_tras(lector, "Number of snapshots:"))
            lector_negarse(
                lector,
                "es el texto de ms_print, no un perfil: da el massif.out.PID del que salió");
        else if (lector_tras(lector, "desc: xtree") || lector_tras(lector, "creator: xtree"))
            lector_negarse(lector,
                           "es un informe de --xtree-memory, que no es una curva en el tiempo: da "
                           "el massif.out.PID de --tool=massif");
        else if (lector_tras(lector, "desc:") && strchr(lector->linea, '\r'))
            lector_negarse(lector, "línea 1: se esperaba LF o CRLF al final de cada línea, no CR");
        else if (lector_tras(lector, "desc:") || lector_tras(lector, "snapshot=0"))
            return true;
        if (lector->archivo.recortada || lector->archivo.numero >= MAX_PREAMBULO)
            break;
    }
    lector_negarse(lector, NO_ES_UN_PERFIL);
    return false;
}

cifra lector_campo(struct lector *lector, const char *clave)
{
    const char *resto = lector_tras(lector, clave);
    cifra valor = resto ? cifra_leer(&resto) : na(CAUSA_AUSENTE);
    if (!resto || *resto || es_na(valor))
        lector_rechazar(lector, componer("«%s» y un número menor que 2^63", clave));
    lector_avanzar(lector);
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
