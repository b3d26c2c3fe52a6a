/* Los programas ajenos que usa el kit: que estén, y que funcionen. */
#include "base/orden/orden.h"
#include "base/texto.h"
#include "instrumentos/valgrind/arranque.h"
#include "prueba.h"

/* Las pruebas están en shell, porque preparar.sh hace las mismas antes de que haya compilador. */
static const struct {
    const char *capacidad, *prueba, *causa;
} HERRAMIENTAS[] = {
    {"gnuplot", "hay_gnuplot", "gnuplot no está instalado"},
    {"time", "hay_time", "GNU time no está instalado"},
    {"procps", "hay_procps", "ps y pmap (procps) no están instalados"},
    {"lua54", "hay_lua 5.4", "Lua 5.4 no está instalado"},
    {"lua55", "hay_lua 5.5", "Lua 5.5 no está instalado"},
    {"lua", "hay_algun_lua", "no está instalado Lua 5.4 ni 5.5"},
    {"limite", "hay_grupo", "no hay un cgroup v2 pequeño: mira labs/lab19/README.md"},
};

static bool se_pide(const char *lista, const char *capacidad)
{
    return !lista || cumple_regex(componer("(^|[ ,])%s([ ,]|$)", capacidad), lista);
}

static bool pasa(const char *prueba)
{
    const char *pruebas = ruta_del_kit("scripts/lib/herramientas.sh");
    struct lanzamiento bash = {.orden = LISTA("bash", "-c", ". \"$0\" && $1", pruebas, prueba),
                               .trato = LANZADOR_AUXILIAR,
                               .flujo = {LANZADOR_NADA, LANZADOR_NADA, LANZADOR_NADA}};
    return lanzador_ejecutar(&bash) == 0;
}

void probar_herramientas(const char *lista)
{
    if (se_pide(lista, "valgrind")) {
        const char *causa = valgrind_queja();
        prueba_informar("valgrind", !causa, causa);
    }
    for (size_t i = 0; i < CUANTOS(HERRAMIENTAS); i++)
        if (se_pide(lista, HERRAMIENTAS[i].capacidad))
            prueba_informar(HERRAMIENTAS[i].capacidad, pasa(HERRAMIENTAS[i].prueba),
                            HERRAMIENTAS[i].causa);
}
