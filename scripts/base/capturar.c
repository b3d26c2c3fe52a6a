#include "capturar.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PLAZO = 120 }; /* segundos; el laboratorio más lento tarda unos pocos */

struct recogida {
    struct captura captura;
    FILE *memoria[LANZADOR_FLUJOS];
    size_t contar_hasta;
};

static void recoger(void *datos, int flujo, const char *bytes, size_t n)
{
    struct recogida *r = datos;
    if (flujo == STDOUT_FILENO && r->contar_hasta) {
        r->captura.contados += n;
        r->captura.desbordada |= r->captura.contados > r->contar_hasta;
    } else if ((size_t)ftell(r->memoria[flujo]) + n <= (size_t)MAX_SALIDA_MIB * 1024 * 1024) {
        fwrite(bytes, 1, n, r->memoria[flujo]);
    } else {
        r->captura.desbordada = true;
    }
}

struct captura capturar(struct comando comando)
{
    struct recogida r = {.contar_hasta = comando.contar_hasta};
    r.memoria[STDOUT_FILENO] = escribir_en(&r.captura.salida);
    r.memoria[STDERR_FILENO] = escribir_en(&r.captura.errores);
    struct lanzamiento l = {.orden = comando.argumentos,
                            .trato = LANZADOR_AUXILIAR,
                            .carpeta = comando.carpeta,
                            .entorno = comando.entorno,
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
        r.captura.agotada = lanzador_ahora_us() >= plazo;
        if (r.captura.agotada || r.captura.desbordada)
            lanzador_detener(&l);
    }
    r.captura.estado = lanzador_terminar(&l);
    fclose(r.memoria[STDOUT_FILENO]);
    fclose(r.memoria[STDERR_FILENO]);
    return r.captura;
}

bool acabo_bien(const struct captura *captura)
{
    return captura->estado == 0 && !captura->agotada && !captura->desbordada;
}

char *como_termino(const struct captura *captura)
{
    if (captura->agotada)
        return componer("no terminó en %d s", PLAZO);
    if (captura->desbordada)
        return componer("escribió más de %d MiB", MAX_SALIDA_MIB);
    return lanzador_como_termino(captura->estado);
}

/* Solo retiene lo que aún puede ser la línea FIN: una pausa debe verse en el acto. */
static void pasar_sin_fin(void *copia, int flujo, const char *bytes, size_t n)
{
    static const char FIN[] = "FIN\n";
    static size_t retenidos;
    static bool a_media_linea;
    (void)flujo;
    if (copia)
        fwrite(bytes, 1, n, copia);
    for (size_t i = 0; i < n; i++) {
        if (!a_media_linea && bytes[i] == FIN[retenidos]) {
            retenidos = (retenidos + 1) % strlen(FIN);
            continue;
        }
        fwrite(FIN, 1, retenidos, stdout);
        retenidos = 0;
        putchar(bytes[i]);
        a_media_linea = bytes[i] != '\n';
    }
    fflush(stdout);
}

void quitar_fin(struct lanzamiento *l, FILE *copia)
{
    l->flujo[STDOUT_FILENO] = LANZADOR_TUBO;
    l->al_recibir = pasar_sin_fin;
    l->datos = copia;
}
