#define _GNU_SOURCE 1 /* explicit_bzero */
#include "salida.h"
#include "escapar.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DELTAS = 64 }; /* por fase; las medidas que pasen de ahí salen sin su cambio */

struct recuerdo {
    char nombre[64];
    cifra valor;
};

/* Es static porque hay una sola salida, y así imprimir no toca el heap. */
static struct {
    char bufer[16 * KIB];
    char sujeto[96];
    bool en_fase;
    struct {
        struct recuerdo medidas[MAX_DELTAS];
        size_t n;
    } anterior, actual;
} salida;

struct medida cuenta(const char *clave, cifra valor)
{
    return (struct medida){.clave = clave, .valor = valor};
}

struct medida en_kib(const char *clave, cifra valor)
{
    return (struct medida){.clave = clave, .valor = valor, .unidad = "KiB"};
}

struct medida en_bytes(const char *clave, cifra valor)
{
    return (struct medida){.clave = clave, .valor = valor, .unidad = "B"};
}

struct medida cociente(const char *clave, cifra valor, cifra divisor, int decimales,
                       const char *unidad)
{
    if (es_na(divisor))
        valor = divisor;
    else if (divisor == 0)
        valor = na(CAUSA_SIN_DIVISOR);
    return (struct medida){clave, unidad, NULL, valor, divisor, decimales, false};
}

struct medida texto(const char *clave, const char *valor)
{
    return (struct medida){.clave = clave, .texto = valor};
}

struct medida nota(const char *prosa)
{
    return (struct medida){.texto = prosa};
}

struct medida con_delta(struct medida medida)
{
    medida.con_delta = true;
    return medida;
}

struct medida solo_si(bool condicion, struct medida medida)
{
    return condicion ? medida : NADA;
}

void salida_iniciar(void)
{
    explicit_bzero(&salida, sizeof salida); /* sus páginas fallan ahora, no en plena medida */
    setvbuf(stdout, salida.bufer, _IOFBF, sizeof salida.bufer);
    /* Una escritura imposible debe dar un error con su causa, no matarnos en silencio. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void fase(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    fputs("\nFASE: ", stdout);
    vprintf(formato, argumentos);
    putchar('\n');
    va_end(argumentos);

    salida.en_fase = true;
    salida.anterior = salida.actual;
    salida.actual.n = 0;
}

const char *quien(const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    vsnprintf(salida.sujeto, sizeof salida.sujeto, formato, argumentos);
    va_end(argumentos);
    return salida.sujeto;
}

static void imprimir_delta(const char *sujeto, const struct medida *medida)
{
    if (salida.actual.n == MAX_DELTAS)
        return;
    struct recuerdo *ahora = &salida.actual.medidas[salida.actual.n++];
    snprintf(ahora->nombre, sizeof ahora->nombre, "%s:%s", sujeto ? sujeto : "", medida->clave);
    ahora->valor = medida->valor;

    for (size_t i = 0; i < salida.anterior.n; i++) {
        const struct recuerdo *antes = &salida.anterior.medidas[i];
        if (strcmp(antes->nombre, ahora->nombre) == 0 && !es_na(antes->valor))
            printf(" (%+lld)", restar(ahora->valor, antes->valor));
    }
}

static void imprimir_medida(const char *sujeto, const struct medida *medida)
{
    if (!medida->clave) {
        fputs(medida->texto, stdout);
    } else if (medida->texto) {
        printf("%s=\"", medida->clave);
        escapar(stdout, medida->texto, "\"\\");
        putchar('"');
    } else if (es_na(medida->valor)) {
        printf("%s=NA", medida->clave);
    } else {
        if (medida->divisor)
            printf("%s=%.*f", medida->clave, medida->decimales,
                   (double)medida->valor / (double)medida->divisor);
        else
            printf("%s=%lld", medida->clave, medida->valor);
        if (medida->unidad)
            printf(" %s", medida->unidad);
        if (medida->con_delta)
            imprimir_delta(sujeto, medida);
    }
}

void imprimir_linea(const char *sujeto, const struct medida *medidas, size_t n)
{
    const char *separador = "";
    int causa = 0;
    if (salida.en_fase)
        fputs("  ", stdout);
    if (sujeto)
        printf("%s: ", sujeto);
    for (const struct medida *medida = medidas; medida < medidas + n; medida++) {
        if (!medida->clave && !medida->texto)
            continue;
        fputs(separador, stdout);
        separador = "; ";
        imprimir_medida(sujeto, medida);
        if (!causa)
            causa = causa_de(medida->valor);
    }
    if (causa)
        printf("; causa=\"%s\"", causa_texto(causa));
    putchar('\n');
}

void volcar(void)
{
    if (fflush(stdout) == EOF || ferror(stdout))
        fallar_llamada("no se pudo escribir la salida");
}

int fin(void)
{
    puts("\nFIN");
    volcar();
    return EXIT_SUCCESS;
}
