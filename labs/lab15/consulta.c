#include "consulta.h"
#include "claves.h"
#include "opciones.h"
#include "salida.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char AYUDA[] =
    "Uso: coste_tabla [--lua 5.4|5.5] [--array N] [--hash N] [PATRÓN N | claves [ARCHIVO]]\n"
    "Sin argumentos, recorre los casos del curso. Patrones:\n"
    "  secuencia   las claves de 1 a N\n"
    "  dispersa    N claves, separadas por --paso (1000)\n"
    "  registros   N tablas de --campos campos (3), en una secuencia\n"
    "  vectores    --campos secuencias (3) de N valores\n"
    "  banderas    N booleanos, y lo que costarían como bits\n"
    "  cadenas     N cadenas de --longitud bytes (8), usadas como claves\n"
    "  efimeras    N tablas de --campos campos (2) que se usan y se tiran\n"
    "«claves» lee las de una tabla real, del archivo o de la entrada: una por línea, en orden de\n"
    "inserción y sin borrados. Lo que no es un entero, o va entre comillas dobles, es una cadena.\n"
    "  --lua V     solo esa versión\n"
    "  --array N   reserva N huecos al crear la tabla, como table.create\n"
    "  --hash N    reserva sitio para N claves en el hash\n";

static const char *const PATRONES[] = {
    [SECUENCIA] = "secuencia", [DISPERSA] = "dispersa", [REGISTROS] = "registros",
    [VECTORES] = "vectores",   [BANDERAS] = "banderas", [CADENAS] = "cadenas",
    [EFIMERAS] = "efimeras"};
static const cifra MAX_N = 1LL << 56, SIN_DAR = -1;

const char *const LUA[VERSIONES] = {"Lua 5.4", "Lua 5.5"};
enum version primera_version = LUA_54, ultima_version = LUA_55;

static void imprimir_internado(const char *sujeto, struct estimacion internado, cifra exactos)
{
    if (internado.maximo > 0)
        linea(sujeto, en_bytes("exactos", exactos), en_bytes("internado", internado.valor),
              nota("el internado es una estimación"), en_bytes("mínimo", internado.minimo),
              en_bytes("máximo", internado.maximo));
}

void imprimir_coste(const char *sujeto, struct coste coste, cifra n)
{
    linea(sujeto, en_bytes("bytes", coste.bytes), en_bytes("servilleta", coste.servilleta),
          cociente("error", multiplicar(coste.servilleta - coste.bytes, 100), coste.bytes, 1, "%"),
          cociente("por_elemento", coste.bytes, n, 2, "B"), cuenta("objetos", coste.objetos));
    imprimir_internado(sujeto, coste.internado, coste.bytes - coste.internado.valor);
}

static void imprimir_partes(const struct tabla *tabla)
{
    linea("cabecera", en_bytes("bytes", bytes_de_cabecera(tabla->version)));
    linea("array", en_bytes("bytes", bytes_de_array(tabla->version, tabla->huecos)),
          cuenta("huecos", tabla->huecos), cuenta("claves", tabla->en_array),
          solo_si(tabla->huecos, cociente("lleno", 100 * tabla->en_array, tabla->huecos, 1, "%")));
    linea("hash", en_bytes("bytes", bytes_de_hash(tabla->version, tabla->nodos)),
          cuenta("nodos", tabla->nodos), cuenta("claves", tabla->en_hash),
          solo_si(tabla->nodos, cociente("lleno", 100 * tabla->en_hash, tabla->nodos, 1, "%")));
}

static void informar_del_caso(struct caso caso)
{
    struct coste costes[VERSIONES];
    for (enum version v = primera_version; v <= ultima_version; v++)
        costes[v] = coste_de(caso, v); /* si falla, que sea antes de imprimir */

    printf("n: %lld\n", caso.n);
    for (enum version v = primera_version; v <= ultima_version; v++) {
        struct coste coste = costes[v];
        fase("%s", LUA[v]);
        imprimir_coste(NULL, coste, caso.n);
        if (caso.patron == EFIMERAS)
            linea(NULL, en_bytes("pico", coste.pico),
                  nota("con el recolector parado. Cada tabla:"));
        else
            linea(NULL, en_bytes("pico", coste.pico), cuenta("caben_más", coste.margen),
                  solo_si(coste.internado.maximo, nota("el pico también es una estimación")));
        imprimir_partes(&coste.tabla);
        struct caso bits = {BITS, caso.n, .array = caso.array};
        if (caso.patron == BANDERAS)
            imprimir_coste("en bits", coste_de(bits, v), caso.n);
    }
}

static void informar_de_claves(const char *ruta, struct caso caso)
{
    struct claves claves = claves_leer(ruta, caso.array, caso.hash);
    if (claves.error[0])
        fallar("%s: %s", ruta ? ruta : "entrada estándar", claves.error);
    for (enum version v = primera_version; v <= ultima_version; v++) {
        const struct tabla *tabla = &claves.tabla[v];
        fase("%s", LUA[v]);
        linea(NULL, en_bytes("bytes", bytes_de_tabla(tabla)), en_bytes("pico", tabla->pico),
              nota("la tabla sola, sin sus cadenas ni sus valores"));
        imprimir_partes(tabla);
        cifra bytes = claves.bytes_de_cadenas[v];
        linea("cadenas", en_bytes("bytes", bytes), cuenta("claves", claves.cadenas));
        imprimir_internado("cadenas", bytes_de_internado(claves.cortas), bytes);
    }
    cifra positivas = claves.positivas;
    fase("perfil de las claves");
    linea(NULL, cuenta("distintas", claves.distintas), cuenta("repetidas", claves.repetidas),
          cuenta("positivas", positivas), cuenta("otras", claves.distintas - positivas));
    linea(NULL, solo_si(positivas, cuenta("mayor", claves.mayor)),
          solo_si(positivas, cociente("densidad", positivas, claves.mayor, 4, NULL)),
          texto("secuencia_perfecta", positivas && positivas == claves.mayor ? "sí" : "no"));
    puts("  No se modelan los borrados: tras ellos, el tamaño depende de una semilla de hash que");
    puts("  cambia en cada ejecución.");
}

static enum patron leer_patron(const char *nombre)
{
    if (strcasecmp(nombre, "efímeras") == 0)
        return EFIMERAS;
    for (enum patron patron = SECUENCIA; patron <= EFIMERAS; patron++)
        if (strcasecmp(nombre, PATRONES[patron]) == 0)
            return patron;
    fallar("no conozco el patrón «%s»; mira --ayuda", nombre);
}

/* Una opción que no cambiaría nada es casi siempre un malentendido: mejor decirlo. */
static void resolver(const char *opcion, cifra *valor, bool se_usa, cifra por_omision)
{
    if (*valor == SIN_DAR)
        *valor = por_omision;
    else if (!se_usa)
        fallar("%s no se aplica a este caso; mira --ayuda", opcion);
}

bool atender_consulta(int argc, char **argv)
{
    const char *lua = NULL;
    struct caso caso = {SECUENCIA, 0, SIN_DAR, SIN_DAR, SIN_DAR, SIN_DAR, SIN_DAR};
    char **resto =
        leer_opciones(argc, argv, AYUDA,
                      OPCIONES(TEXTO("lua", &lua), NUMERO("array", &caso.array, 0, INT_MAX),
                               NUMERO("hash", &caso.hash, 0, MAX_NODOS),
                               NUMERO("campos", &caso.campos, 1, MAX_NODOS),
                               NUMERO("paso", &caso.paso, 1, LLONG_MAX),
                               NUMERO("longitud", &caso.longitud, 0, MAX_N)));
    if (lua && strcmp(lua, "5.4") != 0 && strcmp(lua, "5.5") != 0)
        fallar("--lua debe ser 5.4 o 5.5, no «%s»", lua);
    if (lua)
        primera_version = ultima_version = strcmp(lua, "5.4") == 0 ? LUA_54 : LUA_55;

    bool con_claves = *resto && strcasecmp(*resto, "claves") == 0;
    if (*resto && !con_claves)
        caso.patron = leer_patron(*resto);
    bool efimeras = caso.patron == EFIMERAS;
    bool con_campos = efimeras || caso.patron == REGISTROS || caso.patron == VECTORES;
    resolver("--array", &caso.array, *resto && !efimeras, 0);
    resolver("--hash", &caso.hash, *resto && !efimeras, 0);
    resolver("--campos", &caso.campos, con_campos, efimeras ? 2 : 3);
    resolver("--paso", &caso.paso, caso.patron == DISPERSA, 1000);
    resolver("--longitud", &caso.longitud, caso.patron == CADENAS, 8);
    if (!*resto)
        return false;

    if (resto[1])
        nada_mas(resto + 2);
    if (con_claves) {
        informar_de_claves(resto[1] && strcmp(resto[1], "-") != 0 ? resto[1] : NULL, caso);
    } else if (resto[1]) {
        caso.n = leer_numero("N", resto[1], 0, MAX_N);
        informar_del_caso(caso);
    } else {
        fallar("falta N, el número de elementos; mira --ayuda");
    }
    return true;
}
