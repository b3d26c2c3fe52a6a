/* libFuzzer entry point for the core's readers. FUZZ names one; fuzz.sh prepares the folder. */
#include "base/texto.h"
#include "nucleo/aula/respuesta.h"
#include "nucleo/diagnostico/relato.h"
#include "nucleo/formato/entrega.h"
#include "nucleo/formato/guardada.h"
#include "nucleo/presentar/exportar.h"
#include "nucleo/presentar/series.h"
#include "nucleo/presentar/tabla.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/cotejo.h"
#include "nucleo/rangos/preguntas.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input where it is the one under test, and otherwise a sound file. */
static struct contenido input_or(const char *name, struct contenido input)
{
    struct contenido file;
    const char *target = getenv("FUZZ");
    if (target && igual(target, name))
        return duplicar(input);
    exigir(leer_archivo(name, 1, &file));
    return file;
}

static void use(const struct rangos *ranges, const struct guardada *saved, struct contenido answers)
{
    struct veredictos verdicts = {0};
    cotejar((struct comparacion){ranges, &saved->entorno, &saved->salida, "input", TODO},
            &verdicts);
    escribir_veredictos(stdout, &verdicts, true);
    for (size_t i = 0; i < verdicts.n; i++)
        escribir_tap(stdout, &verdicts.lista[i], "lab", 1);
    es_suya(ranges, (struct turno){"ana", 2}, &saved->entorno, &saved->salida);
    for (size_t i = 0; i < ranges->n_preguntas; i++) {
        corregir(ranges, &ranges->preguntas[i], &saved->salida, answers);
        enunciar(ranges, &ranges->preguntas[i], (struct turno){"ana", 2});
    }
}

static void show(const struct rangos *ranges, const struct lectura *output)
{
    char by_phase[] = "* | Rss | Δminflt | región.permisos", by_subject[] = "* > * | Rss";
    struct contexto context = {.rangos = ranges, .salida = output};
    escribir_datos(stdout, by_phase, &context, true);
    escribir_datos(stdout, by_subject, &context, false);
    escribir_variables(stdout, &context);
    escribir_tablas(stdout, output);
    escribir_csv(stdout, output);
    escribir_json(stdout, output);
}

static void diagnose(struct contenido input)
{
    struct lectura reading;
    struct registro record;
    if (leer_salida(duplicar(input), "record", &reading) && registro_de(&reading, &record)) {
        struct diagnostico diagnosis = diagnostico_de(&record);
        escribir_fases_de_cifras(stdout, &diagnosis);
        escribir_fase_de_diagnostico(stdout, &diagnosis);
        contar_en_pantalla((struct pagina){stdout, 80}, &diagnosis, true);
        escribir_pilas_plegadas(stdout, &record);
        escribir_quien_crece(stdout, &diagnosis);
    }
}

static void try_input(struct contenido input)
{
    const char *target = getenv("FUZZ");
    if (target && igual(target, "record")) {
        diagnose(input);
        return;
    }
    struct contenido file = input_or("submission", input);
    struct guardada saved = {.entorno = lectura_vacia()}, handed_in = {0};
    struct rangos ranges;
    struct entrega submission;
    bool sound = rangos_leer(input_or("ranges", input), input_or("confusions", input), "r", FORMATO,
                             &ranges);
    leer_salida(input_or("output", input), "output", &saved.salida);
    if (sound) {
        use(&ranges, &saved, file);
        show(&ranges, &saved.salida);
    }
    parece_entrega(file);
    if (entrega_leer(file, &submission) == SIN_PROBLEMA && sound &&
        guardada_de_entrega(&submission, &handed_in)) {
        use(&ranges, &handed_in, submission.seccion[TRABAJO]);
        leer_respuesta(submission.alumno, "KiB", &(double){0});
        identidad(submission.alumno);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena turn = {0}, *before = arena_usar(&turn);
    texto_iniciar();
    try_input((struct contenido){(char *)data, size});
    arena_usar(before);
    arena_vaciar(&turn);
    return 0;
}
