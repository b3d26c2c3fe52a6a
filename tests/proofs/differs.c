/*
 * Usage: differs KIT labNN OUTPUT SOUND_OUTPUT...
 * Exits 0, and says how, if the output differs from the sound ones by more than they do among
 * themselves: in its words, or in a figure that is not declared to be the machine's.
 */
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "nucleo/rangos/cargar.h"
#include "nucleo/rangos/rangos.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A line without its numbers, or the nth figure of a name. */
struct item {
    char *name;
    int sound_runs, last_run;
    double low, high, mine;
    double drift; /* how far it may move for reasons outside the lab */
    bool in_mine;
};

static struct rangos ranges;
static struct indice names;
static struct item *items;
static size_t n_items;

static char *without_numbers(const char *text)
{
    char *shape = copiar(text), *out = shape;
    for (size_t digits; *text; text += digits ? digits : 1) {
        bool signed_number = strchr("+-", *text) && strspn(text + 1, DIGITOS);
        digits = signed_number ? 1 : strspn(text, DIGITOS);
        if (empieza(text, "0x"))
            digits = strspn(text, DIGITOS "abcdefx");
        if (!digits)
            *out++ = *text;
    }
    *out = '\0';
    return shape;
}

/* Run 0 is the one under test. */
static void note(char *name, double value, double drift, int run)
{
    size_t number = indice_anotar(&names, name);
    if (number >= n_items)
        AGREGAR(items, n_items,
                ((struct item){name, .low = NAN, .high = NAN, .mine = NAN, .drift = drift}));
    struct item *item = &items[number];
    if (run == 0) {
        item->in_mine = true;
        item->mine = value;
    } else if (item->last_run != run) {
        item->last_run = run;
        item->sound_runs++;
        item->low = fmin(item->low, value);
        item->high = fmax(item->high, value);
    }
}

/*
 * Six runs in a row can agree by chance on what the rest of the machine decides: the number of
 * samples, and the share of a library's pages, which changes whenever a program starts or ends.
 */
static double drift_of(const struct fase *phase, const struct medida *figure, const char *key)
{
    if (empieza(phase->nombre, "copia")) /* read from files that never change */
        return 0;
    if (igual(key, "muestras"))
        return valor_de(figure, false);
    if (igual(figure->unidad, "KiB") && cumple_regex("^(pss|uss|private_clean)$", key))
        return 1024;
    if (igual(figure->unidad, "KiB") && cumple_regex("^(rss|private_dirty)$", key))
        return 8; /* where the stack starts is random, and may cost two pages */
    return 0;
}

static void note_figures(const struct lectura *output, int run)
{
    struct indice seen = {0};
    for (size_t phase = 0; phase < output->n_fases; phase++) {
        const struct fase *f = &output->fases[phase];
        if (empieza(f->nombre, "t=")) /* no two runs take the same samples */
            continue;
        for (size_t i = f->primera; i < f->fin; i++) {
            const struct serie *serie = serie_de(output, &output->medidas[i]);
            if (es_de_la_maquina(&ranges, output, phase, serie->sujeto_llano, serie->clave_llana))
                continue;
            char *name =
                componer("%s > %s.%s", f->nombre, without_numbers(serie->sujeto), serie->clave);
            while (indice_buscar(&seen, name) != NINGUNO)
                name = componer("%s'", name);
            indice_anotar(&seen, name);
            note(name, valor_de(&output->medidas[i], false),
                 drift_of(f, &output->medidas[i], serie->clave_llana), run);
        }
    }
}

static void note_run(const char *path, int run)
{
    struct contenido file;
    struct lectura output;
    exigir(leer_archivo(path, MAX_SALIDA_MIB, &file));
    struct por_lineas lines = {.resto = duplicar(file)};
    for (const char *line; (line = siguiente_linea(&lines));)
        note(without_numbers(line), NAN, 0, run);
    exigir(leer_salida(file, path, &output));
    note_figures(&output, run);
}

/* A figure that never moved may shift with the size of the code; one that moved, by a third more.
 */
static bool is_far(const struct item *item)
{
    double slack = item->high * 0.002;
    if (item->high != item->low)
        slack = fabs(item->high) / 3 + 2 * (item->high - item->low) + 16;
    slack = fmax(fabs(slack), item->drift);
    return item->mine < item->low - slack || item->mine > item->high + slack;
}

int main(int argc, char **argv)
{
    texto_iniciar();
    if (argc < 5)
        fallar("usage: differs KIT labNN OUTPUT SOUND_OUTPUT...");
    raiz = argv[1];
    exigir(rangos_abrir(argv[2], &ranges));
    for (int run = 0; run < argc - 3; run++)
        note_run(argv[3 + run], run);
    for (const struct item *item = items; item < items + n_items; item++) {
        if (item->in_mine && item->sound_runs == 0)
            printf("new: %s\n", item->name);
        else if (!item->in_mine && item->sound_runs == argc - 4)
            printf("gone: %s\n", item->name);
        else if (is_far(item))
            printf("%s is %s, not %s\n", item->name, NUMERO(item->mine), NUMERO(item->high));
        else
            continue;
        return EXIT_SUCCESS;
    }
    return EXIT_FAILURE;
}
