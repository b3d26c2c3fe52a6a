#include "patrones.h"
#include "fallar.h"

/* 56 bytes de cabecera, 16 o 9 por hueco y 24 por nodo, que van en potencias de dos. */
static cifra servilleta(enum version version, cifra huecos, cifra claves)
{
    return 56 + (version == LUA_54 ? 16 : 9) * huecos + 24 * potencia_de_dos(claves);
}

/* Una sola tabla, con las claves paso, 2·paso… */
static struct coste serie(struct caso caso, enum version version, cifra paso)
{
    if (es_na(multiplicar(caso.n, paso)))
        fallar("desbordamiento: la clave %lld × %lld no cabe en un entero de Lua", caso.n, paso);
    struct coste coste = {.tabla = tabla_crear(version, caso.array, caso.hash), .objetos = 1};
    tabla_llenar(&coste.tabla, paso, caso.n);
    if (coste.tabla.desbordada)
        fallar("Lua lo rechazaría con «table overflow»: harían falta más de 2^30 nodos de hash");
    coste.bytes = bytes_de_tabla(&coste.tabla);
    coste.pico = coste.tabla.pico;
    coste.margen = tabla_margen(&coste.tabla, paso);
    coste.servilleta = paso == 1 ? servilleta(version, caso.n, 0) : servilleta(version, 0, caso.n);
    return coste;
}

/* Cada elemento trae un objeto. El pico es el final, o el último rehash con los de entonces. */
static struct coste con_objetos(struct caso caso, enum version version, cifra paso, cifra bytes)
{
    struct coste coste = serie(caso, version, paso);
    coste.bytes = sumar(coste.bytes, multiplicar(caso.n, bytes));
    coste.pico = sumar(coste.pico, multiplicar(coste.tabla.claves_en_el_pico, bytes));
    if (!es_na(coste.pico) && coste.pico < coste.bytes)
        coste.pico = coste.bytes;
    coste.objetos += caso.n;
    return coste;
}

static struct coste cadenas(struct caso caso, enum version version)
{
    if (caso.longitud < 8 && caso.n > 1LL << (8 * caso.longitud))
        fallar("no existen %lld cadenas distintas de longitud %lld", caso.n, caso.longitud);
    struct coste coste =
        con_objetos(caso, version, NO_ENTERA, bytes_de_cadena(version, caso.longitud));
    coste.servilleta = sumar(coste.servilleta, multiplicar(caso.n, 25 + caso.longitud));
    coste.internado = bytes_de_internado(caso.longitud <= MAX_CADENA_CORTA ? caso.n : 0);
    coste.bytes = sumar(coste.bytes, coste.internado.valor);
    coste.pico = sumar(coste.pico, coste.internado.valor);
    return coste;
}

static struct coste calcular(struct caso caso, enum version version)
{
    struct tabla registro = tabla_crear(version, 0, caso.campos);
    struct coste coste;
    registro.en_hash = caso.campos;

    switch (caso.patron) {
    case DISPERSA:
        return serie(caso, version, caso.paso);
    case CADENAS:
        return cadenas(caso, version);
    case REGISTROS:
        coste = con_objetos(caso, version, 1, bytes_de_tabla(&registro));
        coste.servilleta = multiplicar(caso.n, servilleta(version, 0, caso.campos));
        return coste;
    case VECTORES: /* se llenan uno tras otro, así que solo el último añade su pico */
        coste = serie(caso, version, 1);
        coste.pico = sumar(coste.pico, multiplicar(coste.bytes, caso.campos - 1));
        coste.bytes = multiplicar(coste.bytes, caso.campos);
        coste.servilleta = multiplicar(coste.servilleta, caso.campos);
        coste.objetos = caso.campos;
        return coste;
    case BITS:
        caso.n = (caso.n + 63) / 64;
        caso.array = (caso.array + 63) / 64;
        coste = serie(caso, version, 1);
        coste.servilleta = 8 * caso.n;
        return coste;
    case EFIMERAS: /* todo lo que se llega a pedir: es el pico si el recolector está parado */
        coste = (struct coste){.tabla = registro, .objetos = caso.n};
        coste.pico = coste.bytes = multiplicar(caso.n, bytes_de_tabla(&registro));
        coste.servilleta = multiplicar(caso.n, servilleta(version, 0, caso.campos));
        return coste;
    default:
        return serie(caso, version, 1);
    }
}

struct coste coste_de(struct caso caso, enum version version)
{
    struct coste coste = calcular(caso, version);
    if (es_na(coste.bytes) || es_na(coste.pico) || es_na(coste.servilleta))
        fallar("desbordamiento: el total no cabe en 64 bits");
    return coste;
}
