#include "cifra.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>

/* Los NA ocupan los valores más negativos del tipo, adonde no llega ninguna medida. */
cifra na(int causa)
{
    return LLONG_MIN + causa;
}

bool es_na(cifra valor)
{
    return valor < LLONG_MIN + CAUSA_FIN;
}

int causa_de(cifra valor)
{
    return es_na(valor) ? (int)(valor - LLONG_MIN) : 0;
}

static const char *textos_propios[MAX_CAUSAS_PROPIAS];

static bool es_propia(int causa)
{
    return causa >= CAUSA_PROPIA && causa < CAUSA_PROPIA + MAX_CAUSAS_PROPIAS;
}

void causa_definir(int causa, const char *texto)
{
    assert(es_propia(causa));
    textos_propios[causa - CAUSA_PROPIA] = texto;
}

const char *causa_texto(int causa)
{
    static const char *const textos[CAUSA_FIN] = {
        [EPERM] = "sin permiso",
        [EACCES] = "sin permiso",
        [ENOENT] = "el archivo no existe",
        [ESRCH] = "el proceso no existe",
        [EISDIR] = "es un directorio",
        [ENOTDIR] = "no es un directorio",
        [EEXIST] = "ya existe",
        [EROFS] = "el sistema de archivos es de solo lectura",
        [ENOMEM] = "memoria insuficiente",
        [EAGAIN] = "no quedan recursos",
        [EMFILE] = "demasiados archivos abiertos",
        [ENOSPC] = "no queda espacio en el dispositivo",
        [EFBIG] = "el archivo es demasiado grande",
        [EPIPE] = "la tubería está cerrada",
        [EBADF] = "el descriptor no está abierto",
        [EINVAL] = "argumento no admitido",
        [EOPNOTSUPP] = "el sistema de archivos no lo admite",
        [ENOSYS] = "este kernel no lo ofrece",
        [CAUSA_AUSENTE] = "el kernel no publica ese campo",
        [CAUSA_ILEGIBLE] = "el dato no tiene el formato esperado",
        [CAUSA_DESBORDE] = "el número no cabe en 64 bits",
        [CAUSA_SIN_DIVISOR] = "no hay entre qué dividir",
        [CAUSA_FUNDIDA] = "el kernel fundió la región con un mapeo vecino",
        [CAUSA_ZOMBI] = "es un zombi: ya terminó y no conserva memoria",
        [CAUSA_HILO_DEL_KERNEL] = "es un hilo del kernel: no tiene memoria de usuario",
        [CAUSA_SE_FUE] = "el proceso terminó o dejó el árbol durante la lectura",
        [CAUSA_OCULTO] = "el proceso existe, pero está oculto: mira si /proc tiene hidepid",
    };
    if (es_propia(causa) && textos_propios[causa - CAUSA_PROPIA])
        return textos_propios[causa - CAUSA_PROPIA];
    if (causa > 0 && causa < CAUSA_FIN && textos[causa])
        return textos[causa];
    return strerror(causa);
}

static cifra resultado(cifra a, cifra b, bool desborda, cifra valor)
{
    if (es_na(a))
        return a;
    if (es_na(b))
        return b;
    return desborda || es_na(valor) ? na(CAUSA_DESBORDE) : valor;
}

cifra sumar(cifra a, cifra b)
{
    cifra suma;
    bool desborda = __builtin_add_overflow(a, b, &suma);
    return resultado(a, b, desborda, suma);
}

cifra restar(cifra a, cifra b)
{
    return sumar(a, es_na(b) ? b : -b);
}

cifra multiplicar(cifra a, cifra b)
{
    cifra producto;
    bool desborda = __builtin_mul_overflow(a, b, &producto);
    return resultado(a, b, desborda, producto);
}

cifra acumular(cifra total, cifra parte)
{
    if (es_na(total))
        return causa_de(total) == CAUSA_DESBORDE ? total : parte;
    return es_na(parte) ? total : sumar(total, parte);
}

cifra cifra_leer(const char **texto)
{
    const char *digito = *texto;
    while (*digito == ' ' || *digito == '\t')
        digito++;
    cifra valor = isdigit((unsigned char)*digito) ? 0 : na(CAUSA_ILEGIBLE);
    for (; isdigit((unsigned char)*digito); digito++)
        valor = sumar(multiplicar(valor, 10), *digito - '0');
    *texto = digito;
    return valor;
}
