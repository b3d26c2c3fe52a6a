/*
 * Usage: coverage KIT labNN OUTPUT
 * Spoils each figure of a sound output in turn, upwards and downwards, and names those that no
 * range notices and that no `máquina` row declares. Exits 1 if there is any.
 */
#include "base/texto.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/cotejo.h"

#include <math.h>
#include <stdlib.h>

static struct rangos ranges;
static struct guardada saved;
static bool any_unnoticed;

static int failures(void)
{
    struct arena trial = {0}, *before = arena_usar(&trial);
    struct veredictos verdicts = {0};
    exigir(cotejar((struct comparacion){&ranges, &saved.entorno, &saved.salida, "", LO_QUE_HAYA},
                   &verdicts));
    arena_usar(before);
    arena_vaciar(&trial);
    return verdicts.total[MAL] + verdicts.total[FALTA];
}

/* A unit mistaken by 1024 either way, a zero that is not, or a failed read shown as 0. */
static bool is_noticed(const char **value)
{
    const char *sound = *value;
    double number = strtod(sound, NULL);
    const char *larger = NUMERO(number != 0 ? number * 1024 : 1e9);
    const char *smaller = NUMERO(-fabs(number) * 1024 - 1e9);
    if (!es_numero(sound))
        larger = smaller = *sound == '"' ? "\"spoilt\"" : "0";
    int before = failures();
    *value = larger;
    bool noticed = failures() > before;
    *value = smaller;
    noticed = noticed && failures() > before;
    *value = sound;
    return noticed;
}

static void report(const char *phase, const char *subject, const char *key, const char *value)
{
    printf("%s > %s%s%s = %s\n", phase, subject, *subject ? "." : "", key, value);
    any_unnoticed = true;
}

int main(int argc, char **argv)
{
    texto_iniciar();
    if (argc != 4)
        fallar("usage: coverage KIT labNN OUTPUT");
    raiz = argv[1];
    exigir(rangos_abrir(argv[2], &ranges) && guardada_abrir(argv[3], argv[2], &saved));
    struct lectura *output = &saved.salida;
    for (struct parametro *p = output->parametros; p < output->parametros + output->n_parametros;
         p++)
        if (!es_de_la_maquina(&ranges, output, 0, "", p->nombre_llano) && !is_noticed(&p->valor))
            report("", "", p->nombre, p->valor);
    for (size_t phase = 0; phase < output->n_fases; phase++) {
        for (size_t i = output->fases[phase].primera; i < output->fases[phase].fin; i++) {
            struct medida *figure = &output->medidas[i];
            const struct serie *name = serie_de(output, figure);
            if (!es_de_la_maquina(&ranges, output, phase, name->sujeto_llano, name->clave_llana) &&
                !is_noticed(&figure->valor))
                report(output->fases[phase].nombre, name->sujeto, name->clave, figure->valor);
        }
    }
    return any_unnoticed;
}
