#include "ejecutar.h"
#include "avisos.h"
#include "instrumentos/lanzador/lanzador.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PLAZO = 120 }; /* segundos; el laboratorio más lento tarda unos pocos */

struct recogida {
    struct ejecucion ejecucion;
    FILE *memoria[LANZADOR_FLUJOS];
    size_t contar_hasta;
};

static void recoger(void *datos, int flujo, const char *bytes, size_t n)
{
    struct recogida *r = datos;
    if (flujo == STDOUT_FILENO && r->contar_hasta) {
        r->ejecucion.contados += n;
        r->ejecucion.desbordada |= r->ejecucion.contados > r->contar_hasta;
    } else if ((size_t)ftell(r->memoria[flujo]) + n <= (size_t)MAX_SALIDA_MIB * MIB) {
        fwrite(bytes, 1, n, r->memoria[flujo]);
    } else {
        r->ejecucion.desbordada = true;
    }
}

struct ejecucion ejecutar(struct comando comando)
{
    struct recogida r = {.contar_hasta = comando.contar_hasta};
    r.memoria[STDOUT_FILENO] = escribir_en(&r.ejecucion.salida);
    r.memoria[STDERR_FILENO] = escribir_en(&r.ejecucion.errores);
    struct lanzamiento l = {.orden = comando.argumentos,
                            .trato = LANZADOR_AUXILIAR,
                            .carpeta = comando.carpeta,
                            .flujo = {LANZADOR_NADA, LANZADOR_TUBO,
                                      comando.callado ? LANZADOR_TUBO : LANZADOR_HEREDADO},
                            .al_recibir = recoger,
                            .datos = &r};
    if (!lanzador_arrancar(&l) && !comando.callado)
        avisar("no se pudo ejecutar %s (%s)", comando.argumentos[0], strerror(l.error));
    else if (l.error)
        fprintf(r.memoria[STDERR_FILENO], "no se pudo ejecutar %s (%s)\n", comando.argumentos[0],
                strerror(l.error));

    long long plazo = lanzador_ahora_us() + PLAZO * 1000000LL;
    while (!l.acabo && !l.basta) {
        lanzador_esperar(&l, plazo);
        r.ejecucion.agotada = lanzador_ahora_us() >= plazo;
        if (r.ejecucion.agotada || r.ejecucion.desbordada)
            lanzador_detener(&l);
    }
    r.ejecucion.estado = lanzador_terminar(&l);
    fclose(r.memoria[STDOUT_FILENO]);
    fclose(r.memoria[STDERR_FILENO]);
    return r.ejecucion;
}

void ejecucion_liberar(struct ejecucion *ejecucion)
{
    free(ejecucion->salida.bytes);
    free(ejecucion->errores.bytes);
    *ejecucion = (struct ejecucion){0};
}

bool hay_programa(const char *nombre)
{
    const char *buscar[] = {"bash", "-c", "type -P \"$0\"", nombre, NULL};
    struct ejecucion ejecucion = ejecutar((struct comando){.argumentos = buscar});
    bool hay = acabo_bien(&ejecucion);
    ejecucion_liberar(&ejecucion);
    return hay;
}

bool acabo_bien(const struct ejecucion *ejecucion)
{
    return ejecucion->estado == 0 && !ejecucion->agotada && !ejecucion->desbordada;
}

char *como_termino(const struct ejecucion *ejecucion)
{
    if (ejecucion->agotada)
        return componer("no terminó en %d s", PLAZO);
    if (ejecucion->desbordada)
        return componer("escribió más de %d MiB", MAX_SALIDA_MIB);
    return copiar(lanzador_como_termino(ejecucion->estado));
}
