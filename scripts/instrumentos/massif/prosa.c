#include "prosa.h"
#include "base/capturar.h"
#include "escapar.h"

#include <stdarg.h>
#include <string.h>

enum { COLUMNAS = 98 };

static int columnas_de(const char *palabra)
{
    int n = 0;
    for (; *palabra; palabra++)
        n += (*palabra & 0xC0) != 0x80; /* en UTF-8, los demás bytes siguen a una letra */
    return n;
}

void decir(const char *formato, ...)
{
    char parrafo[8 * KIB];
    va_list argumentos;
    va_start(argumentos, formato);
    vsnprintf(parrafo, sizeof parrafo, formato, argumentos);
    va_end(argumentos);
    /* Un «;» en el nombre de una función podría hacer pasar lo que le sigue por una medida. */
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
    putchar('\n');
}

const char *tamano(cifra bytes)
{
    if (bytes < 10LL * KIB)
        return componer("%lld B", bytes);
    if (bytes < MIB)
        return componer("%.0f KiB", (double)bytes / KIB);
    cifra decimas = (cifra)((double)bytes * 10 / MIB + 0.5);
    if (decimas < 100 && decimas % 10)
        return componer("%lld,%lld MiB", decimas / 10, decimas % 10);
    return componer("%.0f MiB", (double)bytes / MIB);
}
