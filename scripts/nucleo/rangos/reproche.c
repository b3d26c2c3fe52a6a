#include "reproche.h"
#include "base/arena.h"
#include "base/texto.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DECIMALES = 6, DECIMALES_DE_UNA_ESCALA = 2, MAX_DIBUJO = 200 };

/* Un valor y sus límites, en una sola unidad. */
struct cifras {
    double valor;
    struct limites limites;
    const char *unidad;
};

/* Los límites se redondean hacia dentro: lo que se dice que vale, vale. */
static struct cifras con_decimales(struct cifras cifras, int decimales)
{
    double escala = pow(10, decimales);
    cifras.valor = rint(cifras.valor * escala) / escala;
    cifras.limites.bajo = ceil(redondear(cifras.limites.bajo * escala)) / escala;
    cifras.limites.alto = floor(redondear(cifras.limites.alto * escala)) / escala;
    return cifras;
}

/* Con los decimales justos para que se vea que no cumple. */
static struct cifras abreviar(struct cifras cifras, int decimales)
{
    for (; decimales < MAX_DECIMALES; decimales++) {
        struct cifras breves = con_decimales(cifras, decimales);
        if (breves.limites.bajo <= breves.limites.alto && !entre(breves.valor, breves.limites))
            return breves;
    }
    return cifras;
}

/* En los términos de su fila «se dice», si la tiene y la salida da lo que pide. */
static struct cifras a_su_manera(struct cifras cifras, const char *clave, struct contexto contexto)
{
    for (size_t i = 0; i < contexto.rangos->n_escalas; i++) {
        const struct escala *escala = &contexto.rangos->escalas[i];
        double uno = igual(escala->clave, clave) ? evaluar(escala->uno, &contexto) : 0;
        if (uno <= 0 || *contexto.carencia)
            continue;
        struct limites limites = {cifras.limites.bajo / uno, cifras.limites.alto / uno};
        return abreviar((struct cifras){cifras.valor / uno, limites, escala->nombre},
                        DECIMALES_DE_UNA_ESCALA);
    }
    const char *punto = strchr(contexto.medida->valor, '.');
    return abreviar(cifras, punto ? (int)strlen(punto + 1) : 0);
}

/* De un intervalo ancho solo importa el límite que se ha pasado. */
static void escribir_limites(FILE *frase, struct cifras cifras)
{
    double bajo = cifras.limites.bajo, alto = cifras.limites.alto;
    if (bajo == alto)
        fputs(NUMERO(bajo), frase);
    else if (bajo > 0 && alto <= 2 * bajo)
        fprintf(frase, "entre %s y %s", NUMERO(bajo), NUMERO(alto));
    else if (cifras.valor < bajo)
        fprintf(frase, "al menos %s", NUMERO(bajo));
    else
        fprintf(frase, "como mucho %s", NUMERO(alto));
    fprintf(frase, "%s%s", *cifras.unidad ? " " : "", cifras.unidad);
}

/* Un cambio negativo se dice como una bajada. */
static void escribir_cambio(FILE *frase, struct cifras cifras)
{
    struct limites limites = cifras.limites;
    double pasado = cifras.valor < limites.bajo ? limites.bajo : limites.alto;
    if (limites.bajo == 0 && limites.alto == 0) {
        fputs("que no cambiara", frase);
    } else if (pasado == 0) {
        fputs(cifras.valor < 0 ? "que no bajara" : "que no subiera", frase);
    } else if (pasado > 0) {
        fputs("que subiera ", frase);
        escribir_limites(frase, cifras);
    } else {
        fputs("que bajara ", frase);
        escribir_limites(
            frase, (struct cifras){-cifras.valor, {-limites.alto, -limites.bajo}, cifras.unidad});
    }
}

static void escribir_lo_esperado(FILE *frase, const struct rango *rango, struct contexto contexto,
                                 struct limites limites)
{
    const struct selector *selector = &rango->lugar.selector;
    const struct medida *medida = contexto.medida;
    const char *unidad = unidad_de(contexto.rangos, selector->clave);
    double factor = factor_de(&contexto, medida, selector->delta);
    double impreso = valor_de(medida, selector->delta);
    if (factor == 0 || isnan(impreso)) {
        fputs("un número", frase);
        if (unidad)
            fprintf(frase, *unidad ? " de %s" : " sin unidad%s", unidad);
        return;
    }
    struct cifras cifras = {impreso * factor, limites, factor == 1 ? medida->unidad : unidad};
    cifras = a_su_manera(cifras, selector->clave, contexto);
    if (selector->delta)
        escribir_cambio(frase, cifras);
    else
        escribir_limites(frase, cifras);

    if (igual(cifras.unidad, medida->unidad) || impreso == 0)
        return; /* ya está dicho, al principio de la línea */
    if (selector->delta)
        fprintf(frase, "; el tuyo %s %s %s", impreso < 0 ? "baja" : "sube",
                NUMERO(fabs(cifras.valor)), cifras.unidad);
    else
        fprintf(frase, "; el tuyo, %s %s", NUMERO(cifras.valor), cifras.unidad);
}

char *reprochar_medida(const struct rango *rango, struct contexto contexto, struct limites limites)
{
    bool imposible = limites.bajo > limites.alto;
    if (imposible && (depende_de_una_medida(rango->minimo) || depende_de_una_medida(rango->maximo)))
        return componer("; no cuadra con las demás cifras. %s", rango->motivo);
    if (imposible)
        return componer(
            "; nada puede cumplir la línea %ld de los rangos: su mínimo supera al "
            "máximo. %s",
            rango->linea, rango->motivo);

    struct contenido detalle;
    FILE *frase = escribir_en(&detalle);
    fputs("; se esperaba ", frase);
    if (rango->texto && empieza(rango->texto, "\"*")) {
        fputs("otro texto", frase);
    } else if (rango->texto) {
        char *legible = cambiar(rango->texto, "*", "…");
        fputs(igual(legible, "NA") ? "NA, con su causa" : legible, frase);
        soltar(legible);
    } else {
        escribir_lo_esperado(frase, rango, contexto, limites);
    }
    fprintf(frase, ". %s", rango->motivo);
    fclose(frase);
    return detalle.bytes;
}

static bool es_de_un_dibujo(const struct rango *rango)
{
    return cumple_patron("\"[*", rango->lugar.medida) || cumple_patron("*]\"", rango->lugar.medida);
}

/* El patrón de un dibujo no le dice nada a nadie: se enseña el que ha salido. */
char *nombrar_frase(const struct rango *rango, const struct contexto *contexto)
{
    const struct fase *fase = &contexto->salida->fases[contexto->fase];
    struct contenido medida;
    FILE *texto = escribir_en(&medida);
    const char *antes = " = ";
    fputs(es_de_un_dibujo(rango) ? "dibujo" : rango->lugar.medida, texto);
    for (size_t i = 0; es_de_un_dibujo(rango) && i < fase->frases; i++) {
        const char *frase = contexto->salida->frases[fase->primera_frase + i];
        if (*frase != '[')
            continue;
        fprintf(texto, "%s%s", antes, frase);
        antes = " ";
    }
    fclose(texto);
    char *legible = cambiar(medida.bytes, "*", "…"), *breve = acortar(legible, MAX_DIBUJO);
    char *caso = nombrar(fase->nombre, breve);
    soltar(breve);
    soltar(legible);
    soltar(medida.bytes);
    return caso;
}

char *reprochar_frase(const struct rango *rango, size_t veces, struct limites limites)
{
    if (es_de_un_dibujo(rango))
        return componer("; se esperaba otro dibujo. %s", rango->motivo);
    if (veces == 0)
        return componer(": falta esa frase. %s", rango->motivo);
    if (limites.alto == 0)
        return componer(": sobra esa frase. %s", rango->motivo);
    bool pocas = (double)veces < limites.bajo;
    return componer(": esa frase sale %zu %s, y no %s. %s", veces, veces == 1 ? "vez" : "veces",
                    NUMERO(pocas ? limites.bajo : limites.alto), rango->motivo);
}
