/*
 * Lo que cuesta una tabla de Lua: la cuenta de la servilleta y la exacta. No ejecuta Lua; las
 * reglas están en modelo.c, y medir.lua las contrasta con un intérprete de verdad.
 */
#include "informes.h"
#include "opciones.h"
#include "salida.h"

#include <limits.h>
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
    "«claves» lee las de una tabla real, una por línea y en orden de inserción, del archivo o de "
    "la\n"
    "entrada. Un entero decimal es una clave entera; lo demás, o lo que va entre comillas dobles, "
    "una\n"
    "cadena. No admite borrados: tras ellos, el tamaño cambia de una ejecución a otra.\n"
    "  --lua V     solo esa versión\n"
    "  --array N   reserva N huecos al crear la tabla, como table.create\n"
    "  --hash N    reserva sitio para N claves en el hash\n";

static const char *const PATRONES[] = {
    [SECUENCIA] = "secuencia", [DISPERSA] = "dispersa", [REGISTROS] = "registros",
    [VECTORES] = "vectores",   [BANDERAS] = "banderas", [CADENAS] = "cadenas",
    [EFIMERAS] = "efimeras"};

static const cifra MAX_N = 1LL << 56;
enum { SIN_DAR = -1 };

static struct versiones leer_versiones(const char *lua)
{
    if (!lua)
        return (struct versiones){LUA_54, LUA_55};
    if (strcmp(lua, "5.4") != 0 && strcmp(lua, "5.5") != 0)
        fallar("--lua debe ser 5.4 o 5.5, no «%s»", lua);
    enum version version = lua[2] == '4' ? LUA_54 : LUA_55;
    return (struct versiones){version, version};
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

int main(int argc, char **argv)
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
    struct versiones versiones = leer_versiones(lua);
    bool con_claves = *resto && strcasecmp(*resto, "claves") == 0;
    if (*resto && !con_claves)
        caso.patron = leer_patron(*resto);
    enum patron patron = caso.patron;

    resolver("--array", &caso.array, *resto && patron != EFIMERAS, 0);
    resolver("--hash", &caso.hash, *resto && patron != EFIMERAS, 0);
    resolver("--campos", &caso.campos,
             patron == REGISTROS || patron == VECTORES || patron == EFIMERAS,
             patron == EFIMERAS ? 2 : 3);
    resolver("--paso", &caso.paso, patron == DISPERSA, 1000);
    resolver("--longitud", &caso.longitud, patron == CADENAS, 8);
    if (*resto && resto[1])
        nada_mas(resto + 2);

    if (!*resto) {
        informar_del_curso(versiones);
    } else if (con_claves) {
        const char *ruta = resto[1] && strcmp(resto[1], "-") != 0 ? resto[1] : NULL;
        struct claves claves = claves_leer(ruta, caso.array, caso.hash);
        if (claves.error[0])
            fallar("%s: %s", ruta ? ruta : "entrada estándar", claves.error);
        informar_de_claves(&claves, versiones);
    } else {
        if (!resto[1])
            fallar("falta N, el número de elementos; mira --ayuda");
        caso.n = leer_numero("N", resto[1], 0, MAX_N);
        informar_del_caso(caso, versiones);
    }
    return fin();
}
