#include "informes.h"
#include "salida.h"

#include <stdio.h>

static const char *const LUA[VERSIONES] = {"Lua 5.4", "Lua 5.5"};

enum { MILLON = 1000 * 1000, CIEN_MIL = 100 * 1000 };
enum {
    RESERVADA,
    ANADIDA,
    SALTEADA,
    FICHAS,
    COLUMNAS,
    BOOLEANOS,
    PAQUETES,
    BASURA,
    BUFER,
    CONJUNTO,
    CASOS
};

static const struct {
    const char *nombre, *codigo;
    struct caso caso;
} CURSO[CASOS] = {
    [RESERVADA] = {"secuencia reservada",
                   "Un millón de enteros, con el array reservado de antemano.",
                   {SECUENCIA, MILLON, .array = MILLON}},
    [ANADIDA] = {"secuencia", "Los mismos, añadidos de uno en uno a {}.", {SECUENCIA, .n = MILLON}},
    [SALTEADA] = {"dispersa",
                  "Un millón de claves, de mil en mil.",
                  {DISPERSA, MILLON, .paso = 1000}},
    [FICHAS] = {"registros",
                "Un millón de tablas con los campos x, y, z.",
                {REGISTROS, MILLON, 3, .array = MILLON}},
    [COLUMNAS] = {"vectores",
                  "Los mismos datos, en tres arrays paralelos.",
                  {VECTORES, MILLON, 3, .array = MILLON}},
    [BOOLEANOS] = {"banderas", "Cien mil booleanos.", {BANDERAS, CIEN_MIL, .array = CIEN_MIL}},
    [PAQUETES] = {"bits",
                  "Los mismos, de 64 en 64 dentro de enteros.",
                  {BITS, CIEN_MIL, .array = CIEN_MIL}},
    [BASURA] = {"efímeras",
                "Un millón de resultados con x e y, que se usan y se tiran.",
                {EFIMERAS, MILLON, .campos = 2}},
    [BUFER] = {"búfer",
               "Los mismos, escritos siempre en la misma tabla.",
               {EFIMERAS, 1, .campos = 2}},
    [CONJUNTO] = {"cadenas",
                  "Un conjunto de un millón de cadenas de 8 bytes.",
                  {CADENAS, MILLON, .longitud = 8}},
};

static void imprimir_coste(const char *sujeto, const struct coste *coste, cifra n)
{
    linea(
        sujeto, en_bytes("bytes", coste->bytes), en_bytes("servilleta", coste->servilleta),
        cociente("error", multiplicar(coste->servilleta - coste->bytes, 100), coste->bytes, 1, "%"),
        cociente("por_elemento", coste->bytes, n, 2, "B"), cuenta("objetos", coste->objetos));
}

static void imprimir_internado(const char *sujeto, struct estimacion internado, cifra exactos)
{
    if (internado.maximo > 0)
        linea(sujeto, en_bytes("exactos", exactos), en_bytes("internado", internado.valor),
              nota("el internado es una estimación"), en_bytes("mínimo", internado.minimo),
              en_bytes("máximo", internado.maximo));
}

static void imprimir_partes(const struct tabla *tabla)
{
    enum version version = tabla->version;
    linea("cabecera", en_bytes("bytes", bytes_de_cabecera(version)));
    linea("array", en_bytes("bytes", bytes_de_array(version, tabla->huecos)),
          cuenta("huecos", tabla->huecos), cuenta("claves", tabla->en_array),
          solo_si(tabla->huecos, cociente("lleno", 100 * tabla->en_array, tabla->huecos, 1, "%")));
    linea("hash", en_bytes("bytes", bytes_de_hash(version, tabla->nodos)),
          cuenta("nodos", tabla->nodos), cuenta("claves", tabla->en_hash),
          solo_si(tabla->nodos, cociente("lleno", 100 * tabla->en_hash, tabla->nodos, 1, "%")));
}

static void comparar(const char *titulo, int caro, int barato, struct versiones versiones)
{
    fase("%s", titulo);
    for (enum version v = versiones.primera; v <= versiones.ultima; v++) {
        struct coste a = coste_de(CURSO[caro].caso, v), b = coste_de(CURSO[barato].caso, v);
        linea(LUA[v], cociente("veces", a.bytes, b.bytes, 1, NULL),
              cociente("según_la_servilleta", a.servilleta, b.servilleta, 1, NULL),
              en_bytes("ahorro", a.bytes - b.bytes),
              cuenta("objetos_de_menos", a.objetos - b.objetos));
    }
}

void informar_del_curso(struct versiones versiones)
{
    for (int i = 0; i < CASOS; i++) {
        fase("%s", CURSO[i].nombre);
        printf("  %s\n", CURSO[i].codigo);
        for (enum version v = versiones.primera; v <= versiones.ultima; v++) {
            struct coste coste = coste_de(CURSO[i].caso, v);
            imprimir_coste(LUA[v], &coste, CURSO[i].caso.n);
            imprimir_internado(LUA[v], coste.internado, coste.bytes - coste.internado.valor);
        }
    }
    comparar("registros frente a vectores", FICHAS, COLUMNAS, versiones);
    comparar("dispersa frente a densa", SALTEADA, RESERVADA, versiones);
    comparar("banderas frente a bits", BOOLEANOS, PAQUETES, versiones);
    comparar("efímeras frente a un búfer", BASURA, BUFER, versiones);
    linea("retornos múltiples", en_bytes("bytes", 0),
          nota("van en la pila, sin crear ninguna tabla"));
    comparar("cadenas frente a identificadores enteros", CONJUNTO, ANADIDA, versiones);
}

void informar_del_caso(struct caso caso, struct versiones versiones)
{
    struct coste costes[VERSIONES];
    for (enum version v = versiones.primera; v <= versiones.ultima; v++)
        costes[v] = coste_de(caso, v); /* si falla, que sea antes de imprimir */

    printf("n: %lld\n", caso.n);
    for (enum version v = versiones.primera; v <= versiones.ultima; v++) {
        const struct coste *coste = &costes[v];
        fase("%s", LUA[v]);
        imprimir_coste(NULL, coste, caso.n);
        imprimir_internado(NULL, coste->internado, coste->bytes - coste->internado.valor);
        if (caso.patron == EFIMERAS)
            linea(NULL, en_bytes("pico", coste->pico),
                  nota("con el recolector parado. Cada tabla:"));
        else
            linea(NULL, en_bytes("pico", coste->pico), cuenta("caben_más", coste->margen),
                  solo_si(coste->internado.maximo, nota("el pico también es una estimación")));
        imprimir_partes(&coste->tabla);
        if (caso.patron == BANDERAS) {
            struct coste bits = coste_de((struct caso){BITS, caso.n, .array = caso.array}, v);
            imprimir_coste("en bits", &bits, caso.n);
        }
    }
}

void informar_de_claves(const struct claves *claves, struct versiones versiones)
{
    for (enum version v = versiones.primera; v <= versiones.ultima; v++) {
        const struct tabla *tabla = &claves->tabla[v];
        fase("%s", LUA[v]);
        linea(NULL, en_bytes("bytes", bytes_de_tabla(tabla)), en_bytes("pico", tabla->pico),
              nota("la tabla sola, sin sus cadenas ni sus valores"));
        imprimir_partes(tabla);
        linea("cadenas", en_bytes("bytes", claves->bytes_de_cadenas[v]),
              cuenta("claves", claves->cadenas));
        imprimir_internado("cadenas", bytes_de_internado(claves->cortas),
                           claves->bytes_de_cadenas[v]);
    }
    fase("perfil de las claves");
    linea(NULL, cuenta("distintas", claves->distintas), cuenta("repetidas", claves->repetidas),
          cuenta("positivas", claves->positivas),
          cuenta("otras", claves->distintas - claves->positivas));
    linea(
        NULL, solo_si(claves->positivas, cuenta("mayor", claves->mayor)),
        solo_si(claves->positivas, cociente("densidad", claves->positivas, claves->mayor, 4, NULL)),
        texto("secuencia_perfecta",
              claves->positivas && claves->positivas == claves->mayor ? "sí" : "no"));
    puts(
        "  No se modelan los borrados: tras ellos, el tamaño depende de una semilla de hash que\n"
        "  cambia en cada ejecución.");
}
