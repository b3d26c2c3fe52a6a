/* Las fases «sondas» y «pilas» de un registro. */
#include "interno.h"
#include "salida.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_SONDAS_SIN_PILAS = 1000 };

static const char *por_que_es_ciega(const struct sonda_ficha *f)
{
    if (f->malloc_propio)
        return "trae su propio malloc";
    if (f->sin_ver > f->total[SONDA_MALLOC].vivos / 100)
        return "libera bloques sin pasar por la sonda";
    return f->incompleta ? "pidió más de lo que la sonda pudo apuntar" : NULL;
}

static void imprimir_sonda(size_t numero)
{
    const struct sonda_ficha *f = &sondas[numero].ficha;
    struct quien_totales totales = totales_de(numero);
    const char *ciega = por_que_es_ciega(f);
    const char *sujeto = quien("sonda %zu", numero);
    linea(sujeto, cuenta("PID", f->pid), texto("programa", sondas[numero].programa),
          solo_si(f->exacta && !ciega && !f->sin_ver, cuenta("exacta", 1)),
          cuenta("reloj", f->reloj), en_bytes("malloc", f->total[SONDA_MALLOC].pico),
          en_bytes("mmap", f->total[SONDA_MMAP].pico),
          en_kib("propia", totales.propia_anonima + totales.propia_compartida),
          solo_si(f->new_ajeno, cuenta("ajeno", 1)));
    if (f->salio)
        linea(sujeto, cuenta("salió", 1), cuenta("abiertos", f->abiertos),
              solo_si(f->hilos, cuenta("hilos", f->hilos)), cuenta("zombis", f->zombis));
    if (ciega)
        linea(sujeto, texto("ciega", ciega));
}

static void imprimir_sondas(void)
{
    int sin_pilas = 0;
    for (size_t i = 1; i < n_sondas; i++) {
        const struct sonda *s = &sondas[i];
        bool dice_algo = s->con_pilas || s->ficha.abiertos || s->ficha.zombis;
        bool se_vio = i == 1 || s->consultada || (!s->del_sistema && s->ficha.salio);
        if (s->programa && (dice_algo || (se_vio && sin_pilas++ < MAX_SONDAS_SIN_PILAS)))
            imprimir_sonda(i);
    }
}

static const char *serie_de(const struct sonda_sitio *s)
{
    static char serie[SONDA_PUNTOS * sizeof " -9223372036854775808"];
    int n = sprintf(serie, "%" PRId64, s->n_puntos ? s->serie[0] : s->vivos);
    for (int i = 1; i < s->n_puntos; i++)
        n += sprintf(serie + n, " %" PRId64, s->serie[i]);
    return serie;
}

static void imprimir_pila(size_t numero, const struct pila *pila)
{
    static const char *const CLASES[SONDA_CLASES] = {"malloc", "mmap", "hilos", "rechazo"};
    const struct sonda_sitio *s = &pila->sitio;
    const char *marcos = nombres_apuntar(pila);
    linea(quien("pila %zu", numero), cuenta("sonda", (cifra)pila->sonda),
          texto("clase", CLASES[s->clase]), texto("marcos", marcos), en_bytes("al_final", s->vivos),
          cuenta("bloques", s->bloques),
          solo_si(s->clase != SONDA_RECHAZO, en_bytes("en_el_pico", s->en_el_pico)),
          solo_si(s->peso, en_bytes("peso", s->peso)));
    if (s->clase != SONDA_RECHAZO)
        linea(quien("pila %zu", numero), cuenta("nace", s->nace), cuenta("paso", s->paso),
              texto("serie", serie_de(s)));
}

void quien_imprimir(void)
{
    quien_congelar();
    size_t n;
    const struct pila *pilas = pilas_elegir(&n);
    for (size_t i = 0; i < n; i++)
        sondas[pilas[i].sonda].con_pilas = true;
    const char *sin_nombres = nombres_buscar(pilas, n);

    fase("sondas");
    if (causa_sin_sonda)
        linea(NULL, texto("ciega", causa_sin_sonda));
    if (sin_nombres)
        linea("sin_nombres", texto("causa_texto", sin_nombres));
    imprimir_sondas();
    fase("pilas");
    for (size_t i = 0; i < n; i++)
        imprimir_pila(i + 1, &pilas[i]);
}
