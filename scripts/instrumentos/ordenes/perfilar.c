/*
 * Un paso de los medir.sh:
 *
 *     perfilar (heap | paginas | memcheck) [OPCIÓN DE VALGRIND...] -- COMANDO...
 *         Imprime, sin FIN, el perfil del mayor proceso o el resumen de Memcheck, y nada de lo que
 *         escriba el comando. Termina con el estado de este.
 *     perfilar probar
 *         Termina con 0 si Valgrind arranca aquí.
 */
#include "base/orden/orden.h"
#include "instrumentos/massif/massif.h"
#include "instrumentos/valgrind/arranque.h"
#include "instrumentos/valgrind/fugas.h"
#include "instrumentos/valgrind/lectura.h"

#include <stdlib.h>
#include <string.h>

static bool imprimir_perfil(struct analisis *analisis)
{
    struct pico_de_proceso *picos = picos_medir(analisis);
    if (picos && picos[0].proceso->terminado) {
        struct perfil perfil = perfil_leer(analisis_archivo(analisis, picos[0].proceso, "out"));
        if (perfil.error[0])
            fallar("no se pudo leer el perfil: %s", perfil.error);
        lectura_entera(&perfil, picos[0].proceso);
        perfil_liberar(&perfil);
    }
    bool hay_resultado = picos != NULL;
    free(picos);
    return hay_resultado;
}

static enum modo_de_analisis modo_llamado(const char *nombre)
{
    for (enum modo_de_analisis modo = 0; nombre && modo < MODOS_DE_ANALISIS; modo++)
        if (strcmp(nombre, ANALISIS_MODOS[modo]) == 0)
            return modo;
    fallar("perfilar: falta el modo");
}

int main(int argc, char **argv)
{
    char **argumentos = orden_iniciar(argc, argv);
    if (*argumentos && strcmp(*argumentos, "probar") == 0)
        return valgrind_queja() ? EXIT_FAILURE : EXIT_SUCCESS;

    struct analisis analisis = {.modo = modo_llamado(*argumentos++), .en_silencio = true};
    analisis.opciones = (const char *const *)argumentos;
    while (*argumentos && strcmp(*argumentos, "--") != 0)
        argumentos++;
    if (!argumentos[0] || !argumentos[1])
        fallar("perfilar: falta el comando tras «--»");
    *argumentos = NULL;
    analisis.comando = (const char *const *)argumentos + 1;

    valgrind_evitar_debuginfod(analisis.modo == MEMCHECK);
    analisis_ejecutar(&analisis);
    bool hay_resultado;
    if (analisis.modo != MEMCHECK) {
        hay_resultado = imprimir_perfil(&analisis);
    } else {
        struct fugas fugas = fugas_leer(&analisis);
        /* Un laboratorio no guarda punteros al interior de un bloque: si lo parece, es por azar. */
        fugas.total.perdidos += fugas.dudosos;
        fugas.total.alcanzables -= fugas.dudosos;
        hay_resultado = fugas.hay_resumen;
        if (hay_resultado)
            fugas_imprimir(&fugas);
        fugas_liberar(&fugas);
    }
    analisis_explicar_fallos(&analisis);
    analisis_liberar(&analisis);
    entregar_salida();
    return analisis.estado || hay_resultado ? analisis.estado : EXIT_FAILURE;
}
