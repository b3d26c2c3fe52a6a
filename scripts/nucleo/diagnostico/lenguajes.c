#include "lenguajes.h"
#include "base/texto.h"

static const struct lenguaje GO = {
    "", "Go", "GODEBUG=gctrace=1",
    "Así verás cuánto sigue vivo tras cada recolección, y con Ctrl-\\, dónde espera cada gorrutina",
    NULL};

static const struct lenguaje LENGUAJES[] = {
    {"python", "Python", "PYTHONTRACEMALLOC=1",
     "Para saber qué línea tuya la pide, ejecútalo así, con lo segundo puesto donde ya haya "
     "crecido",
     "print(__import__('tracemalloc').take_snapshot().statistics('lineno')[:3])"},
    {"java", "Java", "JAVA_TOOL_OPTIONS=-Xlog:gc",
     "Lo primero dice cuánto sigue vivo tras cada recolección. Lo segundo, desde otro terminal, de "
     "qué clase son los objetos",
     "jcmd $(pgrep -n java) GC.class_histogram | head"},
    {"node", "Node", "NODE_OPTIONS='--heapsnapshot-signal=SIGUSR2'",
     "Ejecútalo así. Lo segundo, desde otro terminal, guarda un .heapsnapshot, que se abre en la "
     "pestaña Memory de Chrome",
     "pkill -USR2 -n node"},
    {"lua", "Lua", NULL, "Para saber cuánto sigue vivo, pon esto en varios puntos de tu programa",
     "collectgarbage() print(collectgarbage('count'))"},
    {"ruby", "Ruby", NULL, "Para saber cuánto sigue vivo, pon esto en varios puntos de tu programa",
     "GC.start or p GC.stat(:heap_live_slots)"},
    {"php", "PHP", NULL, "Para saber cuánto sigue vivo, pon esto en varios puntos de tu programa",
     "echo memory_get_usage(), PHP_EOL;"},
};

const struct lenguaje *lenguaje_de(const struct proceso *proceso)
{
    if (!proceso)
        return NULL;
    if (proceso->cuenta.de_go)
        return &GO;
    const char *nombre = *proceso->programa ? basename(proceso->programa) : proceso->nombre;
    for (const struct lenguaje *l = LENGUAJES; l < LENGUAJES + CUANTOS(LENGUAJES); l++) {
        if (!empieza(nombre, l->programa))
            continue;
        const char *resto = nombre + strlen(l->programa); /* python3.11, luajit, nodejs, javac */
        if (!resto[strspn(resto, DIGITOS ".")] || igual(resto, "jit") || igual(resto, "js") ||
            igual(nombre, "javac"))
            return l;
    }
    return NULL;
}
