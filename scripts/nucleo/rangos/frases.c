/* Las palabras de un veredicto. */
#include "base/texto.h"
#include "veredictos.h"

#include <math.h>

enum { MAX_DECIMALES = 6, DECIMALES_DE_UNA_ESCALA = 2, MAX_DIBUJO = 200 };

const char *const NOMBRE_DEL_DICTAMEN[DICTAMENES] = {"BIEN", "MAL", "FALTA", "OMITIDA"};

/* Un valor y sus límites, en una sola unidad. */
struct cifras {
    double valor;
    struct limites limites;
    const char *unidad;
};

/* Con los decimales justos para que se vea que no cumple. Los límites se redondean hacia dentro. */
static struct cifras abreviar(struct cifras cifras, int decimales)
{
    for (; decimales < MAX_DECIMALES; decimales++) {
        double escala = pow(10, decimales), valor = rint(cifras.valor * escala) / escala;
        struct limites limites = {ceil(redondear(cifras.limites.bajo * escala)) / escala,
                                  floor(redondear(cifras.limites.alto * escala)) / escala};
        if (limites.bajo <= limites.alto && !entre(valor, limites))
            return (struct cifras){valor, limites, cifras.unidad};
    }
    return cifras;
}

/* En los términos de su fila «se dice», si la tiene y la salida da lo que pide. */
static struct cifras en_su_escala(struct cifras cifras, const char *clave, struct contexto contexto)
{
    for (size_t i = 0; i < contexto.rangos->n_escalas; i++) {
        const struct escala *escala = &contexto.rangos->escalas[i];
        double uno = igual(escala->clave, clave) ? evaluar(escala->uno, &contexto) : 0;
        if (uno <= 0 || contexto.falta)
            continue;
        struct limites limites = {cifras.limites.bajo / uno, cifras.limites.alto / uno};
        return abreviar((struct cifras){cifras.valor / uno, limites, escala->nombre},
                        DECIMALES_DE_UNA_ESCALA);
    }
    const char *punto = strchr(contexto.medida->valor, '.');
    return abreviar(cifras, punto ? (int)strlen(punto + 1) : 0);
}

/* De un intervalo ancho solo importa el límite que se ha pasado. */
static const char *decir_limites(struct cifras cifras)
{
    double bajo = cifras.limites.bajo, alto = cifras.limites.alto;
    if (bajo == alto)
        return con_unidad(NUMERO(bajo), cifras.unidad);
    if (bajo > 0 && alto <= 2 * bajo)
        return componer("entre %s y %s", NUMERO(bajo), con_unidad(NUMERO(alto), cifras.unidad));
    if (cifras.valor < bajo)
        return componer("al menos %s", con_unidad(NUMERO(bajo), cifras.unidad));
    return componer("como mucho %s", con_unidad(NUMERO(alto), cifras.unidad));
}

/* Un cambio negativo se dice como una bajada. */
static const char *decir_cambio(struct cifras cifras)
{
    struct limites limites = cifras.limites;
    double pasado = cifras.valor < limites.bajo ? limites.bajo : limites.alto;
    if (limites.bajo == 0 && limites.alto == 0)
        return "que no cambiara";
    if (pasado == 0)
        return cifras.valor < 0 ? "que no bajara" : "que no subiera";
    if (pasado > 0)
        return componer("que subiera %s", decir_limites(cifras));
    struct cifras bajada = {-cifras.valor, {-limites.alto, -limites.bajo}, cifras.unidad};
    return componer("que bajara %s", decir_limites(bajada));
}

static const char *numero_esperado(const struct veredicto *v)
{
    const struct selector *selector = &v->rango->lugar.selector;
    const struct medida *medida = v->donde.medida;
    const char *unidad = unidad_de(v->donde.rangos, selector->clave);
    double valor = valor_de_la_medida(&v->donde, medida, selector->delta);
    if (isnan(valor) && !unidad)
        return "un número";
    if (isnan(valor))
        return *unidad ? componer("un número de %s", unidad) : "un número sin unidad";

    if (factor_de(&v->donde, medida, selector->delta) == 1)
        unidad = medida->unidad;
    struct cifras cifras =
        en_su_escala((struct cifras){valor, v->limites, unidad}, selector->clave, v->donde);
    const char *esperado = selector->delta ? decir_cambio(cifras) : decir_limites(cifras);
    if (igual(cifras.unidad, medida->unidad) || valor == 0)
        return esperado; /* el valor ya está dicho, al principio de la línea */
    if (!selector->delta)
        return componer("%s; el tuyo, %s %s", esperado, NUMERO(cifras.valor), cifras.unidad);
    return componer("%s; el tuyo %s %s %s", esperado, valor < 0 ? "baja" : "sube",
                    NUMERO(fabs(cifras.valor)), cifras.unidad);
}

static bool es_de_un_dibujo(const struct rango *rango)
{
    return cumple_patron("\"[*", rango->lugar.medida) || cumple_patron("*]\"", rango->lugar.medida);
}

static const char *fallo_de_las_frases(const struct veredicto *v)
{
    if (es_de_un_dibujo(v->rango))
        return "; se esperaba otro dibujo";
    if (v->frases == 0)
        return ": falta esa frase";
    if (v->limites.alto == 0)
        return ": sobra esa frase";
    bool pocas = (double)v->frases < v->limites.bajo;
    return componer(": esa frase sale %zu %s, y no %s", v->frases, v->frases == 1 ? "vez" : "veces",
                    NUMERO(pocas ? v->limites.bajo : v->limites.alto));
}

static const char *fallo_de_la_medida(const struct veredicto *v)
{
    const struct rango *rango = v->rango;
    bool imposible = v->limites.bajo > v->limites.alto;
    if (imposible && rango->depende >= DE_UNA_MEDIDA)
        return "; no cuadra con las demás cifras";
    if (imposible)
        return componer(
            "; nada puede cumplir la línea %ld de los rangos: su mínimo supera al máximo",
            rango->linea);
    if (!rango->texto)
        return componer("; se esperaba %s", numero_esperado(v));
    if (igual(rango->texto, "NA"))
        return "; se esperaba NA, con su causa";
    if (empieza(rango->texto, "\"*"))
        return "; se esperaba otro texto";
    return componer("; se esperaba %s", cambiar(rango->texto, "*", "…"));
}

const char *detalle_de(const struct veredicto *v)
{
    if (v->dictamen == BIEN)
        return "";
    if (v->causa)
        return componer(": %s", v->causa);
    if (v->donde.falta)
        return componer(": %s (línea %ld de los rangos)", lo_que_falta(&v->donde), v->rango->linea);
    const char *fallo = v->rango->de_frases ? fallo_de_las_frases(v) : fallo_de_la_medida(v);
    const char *nota =
        v->desconocida ? componer(" (El informe del entorno no conoce «%s».)", v->desconocida) : "";
    return componer("%s. %s%s", fallo, v->rango->motivo, nota);
}

/* El patrón de un dibujo no le dice nada a nadie: se enseña el que ha salido. */
static const char *dibujo_de(const struct contexto *donde)
{
    const struct fase *fase = &donde->salida->fases[donde->fase];
    const char *dibujo = "";
    for (size_t i = 0; i < fase->frases && caracteres(dibujo) < MAX_DIBUJO; i++) {
        const char *frase = donde->salida->frases[fase->primera_frase + i];
        if (*frase == '[')
            dibujo = componer("%s %s", dibujo, frase);
    }
    return *dibujo ? acortar(componer("dibujo =%s", dibujo), MAX_DIBUJO) : "dibujo";
}

/* Si está BIEN o no tuvo casos, se nombra como su fila; si no, como su peor caso. */
static bool nombra_un_caso(const struct veredicto *v)
{
    return v->dictamen != BIEN && v->casos > 0;
}

const char *cifra_de(const struct veredicto *v)
{
    const char *nombre = v->rango->lugar.medida;
    const struct medida *medida = v->donde.medida;
    bool delta = v->rango->lugar.selector.delta;
    if (v->rango->de_frases && nombra_un_caso(v))
        return es_de_un_dibujo(v->rango) ? dibujo_de(&v->donde) : cambiar(nombre, "*", "…");
    if (!medida)
        return nombre;
    if (nombra_un_caso(v)) {
        const struct serie *serie = serie_de(v->donde.salida, medida);
        nombre = componer("%s%s%s%s", delta ? "Δ" : "", serie->sujeto, *serie->sujeto ? "." : "",
                          serie->clave);
    } else if (v->casos > 1) {
        return componer("%s, en los %zu casos", nombre, v->casos);
    }
    const char *valor = ESCRITO(medida, delta);
    return componer("%s = %s", nombre, con_unidad(valor, igual(valor, "NA") ? "" : medida->unidad));
}

const char *caso_de(const struct veredicto *v)
{
    const char *caso = v->nombre;
    if (v->rango && nombra_un_caso(v))
        caso = nombrar(v->donde.salida->fases[v->donde.fase].nombre, cifra_de(v));
    else if (v->rango)
        caso = nombrar(v->rango->lugar.fase, cifra_de(v));
    return v->opciones ? componer("con %s: %s", v->opciones, caso) : caso;
}
