/* El juez del reto 09: Lua mide desde medir.lua, y el kernel mira esa misma ejecución. */
#include "juez.h"
#include "crecimiento.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Justo por debajo de una potencia de dos, un vector que crece al doble apenas desperdicia. */
enum { LECTURAS = 65000, CONSULTAS = 200, MAX_INTERVALO = 300 };

struct lectura {
    int segundo, temperatura, presion;
};

static void consultar(const struct lectura *lecturas, struct datos *entrada, struct datos *esperado)
{
    int n = al_azar(1, MAX_INTERVALO);
    const struct lectura *tramo = lecturas + al_azar(0, LECTURAS - n);
    int minima = INT_MAX, maxima = INT_MIN, suma = 0;
    for (int i = 0; i < n; i++) {
        minima = tramo[i].temperatura < minima ? tramo[i].temperatura : minima;
        maxima = tramo[i].temperatura > maxima ? tramo[i].temperatura : maxima;
        suma += tramo[i].presion;
    }
    anadir(entrada, "? %d %d\n", tramo[0].segundo - al_azar(0, 1), tramo[n - 1].segundo);
    anadir(esperado, "%d lecturas, de %d a %d, presión %d\n", n, minima, maxima, suma / n);
}

static void inventar(struct datos *entrada, struct datos *esperado)
{
    struct lectura *lecturas = reservar(LECTURAS * sizeof *lecturas);
    for (int i = 0, segundo = 0; i < LECTURAS; i++) {
        segundo += al_azar(30, 90);
        lecturas[i].segundo = segundo;
        lecturas[i].temperatura = al_azar(-100, 400);
        lecturas[i].presion = al_azar(9800, 10400);
        anadir(entrada, "%d %d %d\n", segundo, lecturas[i].temperatura, lecturas[i].presion);
    }
    for (int i = 0; i < CONSULTAS; i++)
        consultar(lecturas, entrada, esperado);
    anadir(entrada, "? 0 1\n1 0 0\nfin\n");
    anadir(esperado, "sin lecturas\nlínea %lld: llega fuera de orden\n", entrada->lineas - 1);
    anadir(esperado, "línea %lld: no es una lectura ni una consulta\n", entrada->lineas);
    anadir(esperado, "%d lecturas en el archivo\n", LECTURAS);
}

/* Cada distribución le da un nombre. Con env, que uno falte no es un percance del programa. */
static const char *buscar_lua(void)
{
    static const char *const NOMBRES[] = {"lua5.4", "lua54", "lua5.5", "lua55", "lua"};
    for (size_t i = 0; i < sizeof NOMBRES / sizeof *NOMBRES; i++) {
        struct ejecucion e = {.orden = ORDEN("env", NOMBRES[i], "-E", "-v"), .admite_error = true};
        ejecutar(&e, NULL);
        if (strstr(e.salida.bytes, "Lua 5.4") || strstr(e.salida.bytes, "Lua 5.5"))
            return NOMBRES[i];
    }
    anotar_percance("no está instalado Lua 5.4 ni 5.5");
    return "lua";
}

static const char *ruta_del_medidor(void)
{
    static char ruta[PATH_MAX];
    char juez[PATH_MAX];
    if (!realpath("/proc/self/exe", juez))
        fallar_llamada("/proc/self/exe");
    snprintf(ruta, sizeof ruta, "%s/../labs/reto09/medir.lua", dirname(juez));
    return ruta;
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    struct datos entrada = {0}, esperado = {0};
    inventar(&entrada, &esperado);
    if (encargo.ejemplos) {
        guardar(&entrada, encargo.ejemplos, "lecturas.txt");
        return 0;
    }
    printf("semilla: %lld; página: %lld; lecturas: %d\n", encargo.semilla, encargo.pagina,
           LECTURAS);

    char informe[PATH_MAX];
    snprintf(informe, sizeof informe, "%s/pico", carpeta_del_juez());
    struct ejecucion e = {
        .orden = ORDEN(buscar_lua(), "-E", ruta_del_medidor(), informe, encargo.programa)};
    struct crecimiento crecimiento = medir_crecimiento(&e, &(struct datos){0}, &entrada);
    const char *pico = cargar(informe).bytes;

    fase("archivo lleno");
    imprimir_veredicto(&e, &esperado);
    linea("Lua", en_bytes("vivos", salvo_percance(cifra_leer(&pico))));
    linea("kernel", en_kib("crece", crecimiento.kib), en_kib("archivos", e.archivos),
          cuenta("procesos", e.procesos));
    return fin();
}
