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
#include "base/texto.h"
#include "instrumentos/massif/lectura.h"
#include "instrumentos/massif/massif.h"
#include "instrumentos/memcheck/fugas.h"
#include "instrumentos/valgrind/arranque.h"

#include <stdlib.h>

static bool imprimir_perfil(struct analisis *analisis)
{
    const struct pico_de_proceso *mayor = picos_medir(analisis, &(struct crecimientos){0});
    if (!mayor)
        return false;
    struct perfil perfil = perfil_de(mayor->proceso);
    lectura_cabecera(&perfil);
    lectura_curva(&perfil);
    lectura_pico(&perfil, mayor->proceso);
    lectura_caminos(&perfil);
    return true;
}

static bool imprimir_fugas(const struct analisis *analisis)
{
    struct fugas fugas = fugas_leer(analisis);
    /* Un laboratorio no guarda punteros al interior de un bloque: si lo parece, es por azar. */
    fugas.total.perdidos += fugas.total.dudosos;
    fugas.total.alcanzables -= fugas.total.dudosos;
    if (fugas.hay_resumen)
        fugas_imprimir(&fugas);
    return fugas.hay_resumen;
}

int main(int argc, char **argv)
{
    char **argumentos = orden_iniciar(argc, argv);
    if (*argumentos && igual(*argumentos, "probar"))
        return valgrind_queja() ? EXIT_FAILURE : EXIT_SUCCESS;

    struct analisis analisis = {
        .modo = modo_llamado(*argumentos++),
        .lanzamiento.flujo = {LANZADOR_HEREDADO, LANZADOR_NADA, LANZADOR_NADA}};
    analisis.opciones = (const char *const *)argumentos;
    while (*argumentos && !igual(*argumentos, "--"))
        argumentos++;
    if (!argumentos[0] || !argumentos[1])
        fallar("perfilar: falta el comando tras «--»");
    *argumentos = NULL;
    analisis.comando = (const char *const *)argumentos + 1;

    valgrind_evitar_debuginfod(analisis.modo == MEMCHECK);
    analisis_ejecutar(&analisis);
    bool hay_resultado =
        analisis.modo == MEMCHECK ? imprimir_fugas(&analisis) : imprimir_perfil(&analisis);
    analisis_explicar_fallos(&analisis);
    entregar_salida();
    return analisis.estado || hay_resultado ? analisis.estado : EXIT_FAILURE;
}
