/* Copia de la memoria compartida las pilas que merecen ir al registro, que ha de ser pequeño. */
#include "base/arena.h"
#include "base/indice.h"
#include "interno.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_POR_PROCESO = 200, MAX_PILAS = 1000, DESTACADOS = 5 };

static struct pila *pilas;
static size_t n_pilas;

const char *texto_unico(const char *texto)
{
    static struct indice indice;
    static const char **textos;
    static size_t n;
    size_t i = indice_anotar(&indice, texto);
    if (i >= n)
        AGREGAR(textos, n, copiar(texto));
    return textos[i];
}

/* De los programas del sistema que terminaron, interesan los que más ocuparon o más pidieron. */
static struct destacado {
    size_t sonda;
    int64_t valor;
} por_su_pico[DESTACADOS], por_su_reloj[DESTACADOS];

static void competir(struct destacado *destacados, size_t sonda, int64_t valor)
{
    struct destacado *menor = destacados;
    for (struct destacado *d = destacados; d < destacados + DESTACADOS; d++)
        menor = d->valor < menor->valor ? d : menor;
    if (valor > menor->valor)
        *menor = (struct destacado){sonda, valor};
}

static bool tiene_que_destacar(const struct sonda *s)
{
    return s->del_sistema && s->termino && !s->ficha.total[SONDA_RECHAZO].bloques;
}

static bool interesa(size_t sonda)
{
    for (int i = 0; i < DESTACADOS; i++)
        if (por_su_pico[i].sonda == sonda || por_su_reloj[i].sonda == sonda)
            return true;
    return !tiene_que_destacar(&sondas[sonda]);
}

/* Son sus bytes, pero importa más lo que quedó que lo que se liberó, y lo del usuario. */
static double importancia_de(const struct sonda *sonda, const struct sonda_sitio *s)
{
    enum { SI_QUEDO = 16, SI_ES_DEL_USUARIO = 1024, POR_HILO_O_RECHAZO = 8 * MIB };
    int64_t mayor = s->en_el_pico;
    for (int i = 0; i < s->n_puntos; i++)
        mayor = MAX(mayor, s->serie[i]);
    double bytes = (double)mayor + SI_QUEDO * ((double)s->vivos + (double)s->bloques);
    if (s->clase == SONDA_HILOS || s->clase == SONDA_RECHAZO)
        bytes *= POR_HILO_O_RECHAZO;
    return sonda->del_sistema ? bytes : bytes * SI_ES_DEL_USUARIO;
}

static int por_importancia(const void *una, const void *otra)
{
    const struct pila *a = una, *b = otra;
    return (a->importancia < b->importancia) - (a->importancia > b->importancia);
}

/* Las anteriores a «desde» no se tocan. */
static void dejar_las_mejores(size_t desde, size_t cuantas)
{
    if (n_pilas > desde)
        qsort(pilas + desde, n_pilas - desde, sizeof *pilas, por_importancia);
    n_pilas = MIN(n_pilas, desde + cuantas);
}

static bool leer_pila(size_t numero, size_t i, struct pila *pila)
{
    struct sonda_sitio *s = &pila->sitio;
    if (!compartida_leer(numero, offsetof(struct sonda_zona, sitios) + i * sizeof *s, s,
                         sizeof *s) ||
        s->clase >= SONDA_CLASES || s->n_marcos > SONDA_MARCOS || s->n_puntos > SONDA_PUNTOS)
        return false;
    if (s->clase != SONDA_RECHAZO && s->picos != sondas[numero].ficha.total[s->clase].picos)
        s->en_el_pico = s->vivos;
    pila->importancia = importancia_de(&sondas[numero], s);
    return pila->importancia > 0;
}

void pilas_recoger(size_t numero)
{
    static char texto[SONDA_TEXTO + 1];
    const struct sonda_ficha *ficha = &sondas[numero].ficha;
    if (tiene_que_destacar(&sondas[numero])) {
        competir(por_su_pico, numero,
                 ficha->total[SONDA_MALLOC].pico + ficha->total[SONDA_MMAP].pico);
        competir(por_su_reloj, numero, ficha->reloj);
    }
    if (!interesa(numero))
        return;
    size_t primera = n_pilas;
    struct pila pila = {.sonda = numero};
    for (size_t i = 0; i < ficha->n_sitios; i++)
        if (leer_pila(numero, i, &pila))
            AGREGAR(pilas, n_pilas, pila);
    dejar_las_mejores(primera, MAX_POR_PROCESO);

    compartida_leer(numero, offsetof(struct sonda_zona, texto), texto, ficha->n_texto);
    for (struct pila *p = pilas + primera; p < pilas + n_pilas; p++)
        for (int i = 0; i < p->sitio.n_marcos; i++) {
            uint32_t objeto = p->sitio.marcos[i].objeto;
            p->objetos[i] = texto_unico(objeto < ficha->n_texto ? texto + objeto : "");
        }
    if (n_pilas > 2 * (size_t)MAX_PILAS)
        pilas_elegir(&(size_t){0});
}

struct pila *pilas_elegir(size_t *n)
{
    size_t quedan = 0;
    for (size_t i = 0; i < n_pilas; i++)
        if (interesa(pilas[i].sonda))
            pilas[quedan++] = pilas[i];
    n_pilas = quedan;
    dejar_las_mejores(0, MAX_PILAS);
    *n = n_pilas;
    return pilas;
}
