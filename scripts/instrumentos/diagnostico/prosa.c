#include "prosa.h"
#include "escapar.h"
#include "instrumentos/orden/orden.h"

#include <stdarg.h>
#include <string.h>

enum { COLUMNAS = 98, MAX_ORDEN = 200 };

static char parrafo[8 * KIB];

void decir(const char *formato, ...)
{
    size_t n = strlen(parrafo);
    va_list argumentos;
    va_start(argumentos, formato);
    vsnprintf(parrafo + n, sizeof parrafo - n, formato, argumentos);
    va_end(argumentos);
}

static int columnas_de(const char *palabra)
{
    int n = 0;
    for (; *palabra; palabra++)
        n += (*palabra & 0xC0) != 0x80; /* en UTF-8, los demás bytes siguen a una letra */
    return n;
}

void decir_punto_y_aparte(void)
{
    /* Un «;» en el nombre de un proceso podría hacer pasar lo que le sigue por una medida. */
    for (char *letra = strchr(parrafo, ';'); letra; letra = strchr(letra, ';'))
        *letra = ',';
    int columna = 0;
    for (char *palabra = strtok(parrafo, " "); palabra; palabra = strtok(NULL, " ")) {
        if (columna && columna + 1 + columnas_de(palabra) > COLUMNAS) {
            putchar('\n');
            columna = 0;
        }
        columna += printf(columna ? " " : "  ") + columnas_de(palabra);
        escapar(stdout, palabra, "");
    }
    if (columna)
        putchar('\n');
    parrafo[0] = '\0';
}

const char *en_decimal(double valor)
{
    int decimales = 0;
    if (valor > 0 && valor < 9.95)
        decimales = valor < 0.95 ? 2 : 1;
    char *texto = orden_texto("%.*f", decimales, valor), *punto = strchr(texto, '.');
    if (punto)
        *punto = strcmp(punto, ".0") == 0 ? '\0' : ',';
    return texto;
}

const char *en_mib(cifra kib)
{
    return orden_texto("%s MiB", en_decimal((double)kib / KIB));
}

/* Sin comillas simples, «;» ni más que ASCII visible y letras como la «ñ», que en UTF-8 son C3 xx.
 */
static bool se_puede_citar(const char *palabra)
{
    for (const unsigned char *letra = (const unsigned char *)palabra; *letra; letra++) {
        if (*letra == 0xC3 && (letra[1] & 0xC0) == 0x80)
            letra++;
        else if (*letra < ' ' || *letra > '~' || strchr("';", *letra))
            return false;
    }
    return true;
}

const char *como_orden(const char *const *palabras, const char *si_no)
{
    static const char SIN_RIESGO[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./,:@";
    const char *orden = "";
    for (; *palabras; palabras++) {
        const char *comilla = **palabras && !(*palabras)[strspn(*palabras, SIN_RIESGO)] ? "" : "'";
        orden = orden_texto("%s%s%s%s%s", orden, *orden ? " " : "", comilla, *palabras, comilla);
        if (!se_puede_citar(*palabras) || strlen(orden) > MAX_ORDEN)
            return si_no;
    }
    return *orden ? orden : si_no;
}
