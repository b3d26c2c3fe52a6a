#include "texto.h"

#include <limits.h>
#include <locale.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { ROTO = -1, ULTIMO_CARACTER = 0x10FFFF };

/* Un Mac escribe cada una como dos caracteres: la letra y su tilde. */
static const struct acentuada {
    int minuscula, letra, tilde;
} ACENTUADAS[] = {{L'á', 'a', 0x301}, {L'é', 'e', 0x301}, {L'í', 'i', 0x301}, {L'ó', 'o', 0x301},
                  {L'ú', 'u', 0x301}, {L'ü', 'u', 0x308}, {L'ñ', 'n', 0x303}};

bool texto_iniciar(void)
{
    return setlocale(LC_CTYPE, "C.UTF-8") != NULL;
}

static int decodificar(const char **texto)
{
    wchar_t caracter = 0;
    size_t bytes = mbrtowc(&caracter, *texto, MB_LEN_MAX, &(mbstate_t){0});
    bool roto = bytes > MB_LEN_MAX || caracter > ULTIMO_CARACTER;
    *texto += roto ? 1 : bytes;
    return roto ? ROTO : (int)caracter;
}

/* Lee un carácter y avanza. Un byte que no es UTF-8 da ROTO. */
static inline int siguiente(const char **texto)
{
    return (unsigned char)**texto > 0x7F ? decodificar(texto) : *(*texto)++;
}

/* Cambia cada carácter por lo que diga la regla: él mismo, otro que sea ASCII, o 0 para quitarlo.
 */
static inline char *traducir(char *texto, int (*regla)(int caracter))
{
    char *destino = texto;
    for (const char *origen = texto; *origen;) {
        const char *inicio = origen;
        int antes = siguiente(&origen), despues = regla(antes);
        if (despues == antes)
            while (inicio < origen)
                *destino++ = *inicio++;
        else if (despues)
            *destino++ = (char)despues;
    }
    *destino = '\0';
    return texto;
}

bool empieza(const char *texto, const char *principio)
{
    return strncmp(texto, principio, strlen(principio)) == 0;
}

bool es_utf8(const char *texto)
{
    while (*texto)
        if (siguiente(&texto) == ROTO)
            return false;
    return true;
}

size_t caracteres(const char *texto)
{
    size_t n = 0;
    for (; *texto; n++)
        siguiente(&texto);
    return n;
}

size_t ancho(const char *texto)
{
    size_t total = 0;
    while (*texto) {
        int caracter = siguiente(&texto),
            columnas = caracter > 0x7F ? wcwidth((wchar_t)caracter) : 1;
        total += columnas < 0 ? 1 : (size_t)columnas;
    }
    return total;
}

bool cumple_patron(const char *patron, const char *texto)
{
    if (*patron != '*' && *patron != *texto)
        return false;
    size_t fijo = strcspn(patron, "*");
    if (!patron[fijo])
        return igual(patron, texto);
    if (strncmp(patron, texto, fijo) != 0)
        return false;
    /* Cada trozo entre dos comodines va lo antes posible; el último, al final. */
    for (;;) {
        patron += fijo + 1;
        texto += fijo;
        fijo = strcspn(patron, "*");
        size_t quedan = strlen(texto);
        if (!patron[fijo])
            return quedan >= fijo && igual(patron, texto + quedan - fijo);
        texto = memmem(texto, quedan, patron, fijo);
        if (!texto)
            return false;
    }
}

bool cumple_regex(const char *expresion, const char *texto)
{
    regex_t compilada;
    if (regcomp(&compilada, expresion, REG_EXTENDED | REG_NOSUB) != 0)
        abort(); /* todas están escritas en el propio kit */
    bool cumple = regexec(&compilada, texto, 0, NULL, 0) == 0;
    regfree(&compilada);
    return cumple;
}

char *recortar(char *texto)
{
    texto += strspn(texto, " \t\r");
    for (size_t n = strlen(texto); n > 0 && strchr(" \t\r", texto[n - 1]); n--)
        texto[n - 1] = '\0';
    return texto;
}

static int tapar_control(int caracter)
{
    bool control = (caracter >= 0 && caracter < ' ') || (caracter >= 0x7F && caracter <= 0x9F);
    return control ? '?' : caracter;
}

char *sin_controles(char *texto)
{
    return traducir(texto, tapar_control);
}

static int tapar_lo_raro(int caracter)
{
    return caracter != ROTO && iswprint((wint_t)caracter) ? caracter : '?';
}

char *imprimible(char *texto)
{
    return traducir(texto, tapar_lo_raro);
}

static int espacio_normal(int caracter)
{
    if (caracter == 0xFEFF)
        return 0;
    return caracter == '\t' || caracter == 0xA0 ? ' ' : caracter;
}

static void quitar_colores(char *texto)
{
    char *destino = texto;
    while (*texto) {
        size_t codigo = empieza(texto, "\033[") ? 2 + strspn(texto + 2, DIGITOS ";?") : 0;
        if (codigo && texto[codigo] && strchr(LETRAS, texto[codigo]))
            texto += codigo + 1;
        else
            *destino++ = *texto++;
    }
    *destino = '\0';
}

char *limpiar(char *texto)
{
    char *raro = texto;
    while (*raro >= ' ' && *raro <= '~')
        raro++;
    if (!*raro)
        return recortar(texto);
    if (strchr(raro, '\033'))
        quitar_colores(raro);
    traducir(raro, espacio_normal);
    return sin_controles(recortar(texto));
}

/* Solo las letras del español. No debe cambiar nunca: los números de cada alumno salen de aquí. */
static int letra_llana(int caracter)
{
    if (caracter == ROTO)
        return caracter;
    int minuscula = (int)towlower((wint_t)caracter);
    if (caracter <= 0x7F)
        return minuscula;
    for (size_t i = 0; i < CUANTOS(ACENTUADAS); i++) {
        if (minuscula == ACENTUADAS[i].minuscula)
            return ACENTUADAS[i].letra;
        if (caracter == ACENTUADAS[i].tilde)
            return 0;
    }
    return caracter;
}

char *allanar(char *texto)
{
    char *destino = traducir(texto, letra_llana);
    for (const char *origen = texto; *origen; origen++)
        if (origen[0] != ' ' || origen[1] != ' ')
            *destino++ = *origen;
    *destino = '\0';
    return texto;
}

char *sin_comillas(char *texto)
{
    if (*texto != '"')
        return texto;
    char *destino = texto;
    for (const char *origen = texto + 1; origen[0] && origen[1]; origen++) {
        if (origen[0] == '\\' && (origen[1] == '\\' || origen[1] == '"'))
            origen++;
        *destino++ = *origen;
    }
    *destino = '\0';
    return texto;
}

char *separar(char **resto, const char *separador)
{
    char *trozo = *resto;
    if (!trozo)
        return NULL;
    char *corte = strstr(trozo, separador);
    *resto = corte ? corte + strlen(separador) : NULL;
    if (corte)
        *corte = '\0';
    return recortar(trozo);
}

char *llano(const char *texto)
{
    return allanar(copiar(texto));
}

char *identidad(const char *alumno)
{
    char *plegado = pedir(strlen(alumno) + 1, MB_LEN_MAX), *destino = plegado;
    while (*alumno) {
        int caracter = siguiente(&alumno);
        if (caracter == ROTO) {
            *destino++ = alumno[-1];
            continue;
        }
        wchar_t minuscula = (wchar_t)towlower((wint_t)caracter);
        for (size_t i = 0; i < CUANTOS(ACENTUADAS); i++) {
            if ((int)minuscula == ACENTUADAS[i].minuscula) {
                *destino++ = (char)ACENTUADAS[i].letra;
                minuscula = (wchar_t)ACENTUADAS[i].tilde;
            }
        }
        destino += wcrtomb(destino, minuscula, NULL);
    }
    return agrandar(plegado, (size_t)(destino - plegado) + 1, 1); /* devuelve lo que sobró */
}

char *acortar(const char *texto, size_t maximo)
{
    const char *fin = texto;
    for (size_t n = 0; *fin && n < maximo; n++)
        siguiente(&fin);
    return componer("%.*s%s", (int)(fin - texto), texto, *fin ? "…" : "");
}

char *cambiar(const char *texto, const char *viejo, const char *nuevo)
{
    size_t veces = 0;
    for (const char *p = texto; (p = strstr(p, viejo)); p += strlen(viejo))
        veces++;
    char *hecho = pedir(strlen(texto) + veces * strlen(nuevo) + 1, 1), *destino = hecho;
    for (const char *corte; (corte = strstr(texto, viejo)); texto = corte + strlen(viejo))
        destino = stpcpy(mempcpy(destino, texto, (size_t)(corte - texto)), nuevo);
    memcpy(destino, texto, strlen(texto) + 1);
    return hecho;
}

char *para_la_shell(const char *palabra)
{
    if (cumple_regex("^[[:alnum:]_./=:,+-]+$", palabra))
        return copiar(palabra);
    return componer("'%s'", cambiar(palabra, "'", "'\\''"));
}

char *con_comillas(const char *texto)
{
    return componer("\"%s\"", imprimible(cambiar(cambiar(texto, "\\", "\\\\"), "\"", "\\\"")));
}
