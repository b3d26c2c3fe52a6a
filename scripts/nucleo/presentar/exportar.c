#include "exportar.h"
#include "base/texto.h"
#include "nucleo/formato/consulta.h"

void escribir_celda(FILE *destino, const char *texto, char detras)
{
    char primero = texto[strspn(texto, " ")];
    bool entre_comillas = strpbrk(texto, "\",;") != NULL;
    if (entre_comillas)
        putc_unlocked('"', destino);
    /* El apóstrofo impide que la hoja lo tome por una fórmula. */
    if (primero && strchr("-=+@", primero))
        putc_unlocked('\'', destino);
    for (; *texto; texto++) {
        if (*texto == '"')
            putc_unlocked('"', destino);
        putc_unlocked(*texto, destino);
    }
    if (entre_comillas)
        putc_unlocked('"', destino);
    putc_unlocked(detras, destino);
}

static void medida_csv(FILE *destino, const struct lectura *lectura, const char *fase,
                       const struct medida *medida)
{
    const struct serie *serie = serie_de(lectura, medida);
    escribir_celda(destino, fase, ',');
    escribir_celda(destino, serie->sujeto, ',');
    escribir_celda(destino, serie->clave, ',');
    if (*medida->valor == '"') {
        escribir_celda(destino, sin_comillas(componer_provisional("%s", medida->valor)), ',');
    } else {
        fputs(medida->valor, destino);
        putc_unlocked(',', destino);
    }
    escribir_celda(destino, medida->unidad, ',');
    fputs(ESCRITO(medida, true), destino);
    putc_unlocked(',', destino);
    escribir_celda(destino, lleva_causa(medida) ? medida->causa : "", '\n');
}

/* Los parámetros que van antes de esa medida, desde el que toca. Devuelve el siguiente. */
static size_t parametros_csv(FILE *destino, const struct lectura *lectura, size_t i, size_t medida)
{
    for (; i < lectura->n_parametros && lectura->parametros[i].medidas_antes <= medida; i++) {
        const struct parametro *parametro = &lectura->parametros[i];
        fprintf(destino, ",parámetro,%s,%s,", parametro->nombre, parametro->valor);
        escribir_celda(destino, parametro->unidad, ',');
        fputs(",\n", destino);
    }
    return i;
}

void escribir_csv(FILE *destino, const struct lectura *lectura)
{
    size_t parametro = 0;
    fputs("fase,sujeto,clave,valor,unidad,delta,causa\n", destino);
    for (const struct fase *fase = lectura->fases; fase < lectura->fases + lectura->n_fases; fase++)
        for (size_t i = fase->primera; i < fase->fin; i++) {
            parametro = parametros_csv(destino, lectura, parametro, i);
            medida_csv(destino, lectura, fase->nombre, &lectura->medidas[i]);
        }
    parametros_csv(destino, lectura, parametro, lectura->n_medidas);
}

static void nombre_json(FILE *destino, const char *delante, const char *nombre)
{
    fputs(delante, destino);
    if (!*nombre) {
        fputs("null", destino);
        return;
    }
    putc_unlocked('"', destino);
    for (; *nombre; nombre++) {
        if (*nombre == '"' || *nombre == '\\')
            putc_unlocked('\\', destino);
        putc_unlocked(*nombre, destino);
    }
    putc_unlocked('"', destino);
}

/* Un control que el kit escribió como \xNN vuelve a serlo. Un byte suelto se queda escrito. */
static void texto_json(FILE *destino, const char *texto)
{
    for (; *texto; texto++) {
        if (*texto != '\\') {
            fputc(*texto, destino);
        } else if (texto[1] == 'x' && strspn(texto + 2, "01234567") &&
                   strspn(texto + 3, DIGITOS "abcdef")) {
            fprintf(destino, "\\u00%.2s", texto + 2);
            texto += 3;
        } else {
            texto++;
            fprintf(destino, *texto == '"' || *texto == '\\' ? "\\%c" : "\\\\%c", *texto);
        }
    }
}

static void valor_json(FILE *destino, const char *delante, const char *valor)
{
    fputs(delante, destino);
    if (*valor == '"') {
        texto_json(destino, valor);
    } else if (es_numero(valor)) {
        if (*valor == '-')
            fputc(*valor++, destino);
        while (valor[0] == '0' && valor[1] && valor[1] != '.') /* JSON no admite 007 */
            valor++;
        fputs(valor, destino);
    } else {
        fputs("null", destino);
    }
}

static void medida_json(FILE *destino, const struct lectura *lectura, const char *fase,
                        const struct medida *medida)
{
    const struct serie *serie = serie_de(lectura, medida);
    nombre_json(destino, medida > lectura->medidas ? ",\n  {\"fase\": " : "  {\"fase\": ", fase);
    nombre_json(destino, ", \"sujeto\": ", serie->sujeto);
    nombre_json(destino, ", \"clave\": ", serie->clave);
    valor_json(destino, ", \"valor\": ", medida->valor);
    nombre_json(destino, ", \"unidad\": ", medida->unidad);
    valor_json(destino, ", \"delta\": ", ESCRITO(medida, true));
    nombre_json(destino, ", \"causa\": ", lleva_causa(medida) ? medida->causa : "");
    fputc('}', destino);
}

/* De un parámetro repetido vale el último. */
static void parametros_json(FILE *destino, const struct lectura *lectura)
{
    struct indice nombres = {0};
    struct parametro *vigentes = pedir(lectura->n_parametros, sizeof *vigentes);
    for (size_t i = 0; i < lectura->n_parametros; i++)
        vigentes[indice_anotar(&nombres, lectura->parametros[i].nombre)] = lectura->parametros[i];
    for (size_t i = 0; i < nombres.n; i++) {
        nombre_json(destino, i ? ", " : "", vigentes[i].nombre);
        valor_json(destino, ": ", vigentes[i].valor);
    }
}

void escribir_json(FILE *destino, const struct lectura *lectura)
{
    fputs("{\"medidas\": [\n", destino);
    for (const struct fase *fase = lectura->fases; fase < lectura->fases + lectura->n_fases; fase++)
        for (size_t i = fase->primera; i < fase->fin; i++)
            medida_json(destino, lectura, fase->nombre, &lectura->medidas[i]);
    fputs("\n], \"parametros\": {", destino);
    parametros_json(destino, lectura);
    fprintf(destino, "}, \"completa\": %s}\n", lectura->completa ? "true" : "false");
}

void escribir_html(FILE *destino, const char *texto)
{
    static const char *const ENTIDADES[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    for (const unsigned char *byte = (const unsigned char *)texto; *byte; byte++) {
        if (*byte < CUANTOS(ENTIDADES) && ENTIDADES[*byte])
            fputs(ENTIDADES[*byte], destino);
        else
            fputc(*byte < ' ' && *byte != '\n' ? '?' : *byte, destino);
    }
}
