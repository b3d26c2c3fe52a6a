/* Los datos para dibujar: las pilas de una gráfica de llamas, y los dueños que crecen. */
#include "base/texto.h"
#include "relato.h"

enum { CURVAS = 3, PUNTOS = 64, MUESTRAS_PARA_IR_EN_TIEMPO = 16 };

/* En ese formato, un «;» separa dos marcos. */
static const char *como_marco(const char *nombre)
{
    return imprimible(cambiar(*nombre ? nombre : "???", ";", ","));
}

void escribir_pilas_plegadas(FILE *destino, const struct registro *r)
{
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++) {
        for (const struct pila *pila = p->pilas; pila < p->pilas + p->n_pilas; pila++) {
            entero bytes = pila->clase >= PERDIDO ? pila->al_final : pila->en_el_pico;
            if (!bytes || pila->clase == DE_HILOS || pila->clase == RECHAZO)
                continue;
            fputs(como_marco(*p->nombre ? p->nombre : r->programa), destino);
            for (size_t i = pila->camino.n; i-- > 0;)
                fprintf(destino, ";%s", como_marco(marco_en_texto(&pila->camino.marcos[i])));
            fprintf(destino, " %lld\n", bytes);
        }
    }
}

static const char *rotulo_de(const struct dueno *dueno)
{
    return cambiar(cambiar(camino_abreviado(dueno->camino), "\\", "/"), "\"", "'");
}

/* Un programa breve no tiene muestras: sus curvas van con el reloj de la sonda. */
void escribir_quien_crece(FILE *destino, const struct diagnostico *d)
{
    const struct dueno *duenos[CURVAS];
    size_t n = 0;
    for (const struct hallazgo *h = d->hallazgos; h < d->hallazgos + d->n && n < CURVAS; h++)
        if (h->dueno && h->dueno->clase <= DE_MMAP && h->tipo != PICO &&
            (!n || h->proceso == duenos[0]->proceso))
            duenos[n++] = h->dueno;
    if (n == 0)
        return;
    const struct proceso *p = duenos[0]->proceso;
    bool en_tiempo = p->cuenta.reloj.n >= MUESTRAS_PARA_IR_EN_TIEMPO;
    fprintf(destino, "\nFASE: crecen\n  en_tiempo=%d\n", en_tiempo);
    for (size_t j = 0; j < n; j++)
        fprintf(destino, "  dueño %zu: nombre=\"%s\"\n", j + 1, rotulo_de(duenos[j]));
    for (size_t i = 0; i < (en_tiempo ? p->cuenta.reloj.n : PUNTOS + 1); i++) {
        entero reloj = en_tiempo ? p->cuenta.reloj.de[i] : p->sonda.reloj * (entero)i / PUNTOS;
        fprintf(destino, "  punto %zu: x=%lld", i, en_tiempo ? instante_de(&p->cuenta, i) : reloj);
        for (size_t j = 0; j < n; j++)
            fprintf(destino, "; dueño%zu=%lld", j + 1, dueno_tenia(duenos[j], reloj));
        fputc('\n', destino);
    }
}
