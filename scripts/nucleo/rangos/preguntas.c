#include "preguntas.h"
#include "base/texto.h"

#include <math.h>
#include <stdlib.h>

static double divisor_comun(double a, double b)
{
    return b == 0 ? a : divisor_comun(b, fmod(a, b));
}

/* Un salto largo, con el que se pasa por todos los valores antes de repetir uno. */
static double salto_entre_intentos(double valores)
{
    double salto = ceil(valores * 0.38);
    while (divisor_comun(valores, salto) != 1)
        salto++;
    return salto;
}

/*
 * Leer el identificador como un número en base 10 da valores distintos a matrículas consecutivas.
 * No debe cambiar nunca: las entregas guardadas dependen de ello.
 */
double valor_de_opcion(const struct opcion *opcion, struct turno turno)
{
    char *clave = allanar(componer("%s%s", opcion->nombre, turno.alumno));
    long resumen = 0;
    for (const char *byte = clave; *byte; byte++)
        resumen = (resumen * 10 + (unsigned char)*byte) % 1000003;
    double valores = trunc((opcion->hasta - opcion->desde) / opcion->paso) + 1;
    double puesto = (double)resumen + (turno.intento - 1) * salto_entre_intentos(valores);
    return opcion->desde + opcion->paso * fmod(puesto, valores);
}

char *nombre_de_pregunta(const struct pregunta *pregunta)
{
    return nombrar(pregunta->lugar.fase, pregunta->lugar.medida);
}

char *enunciar(const struct rangos *rangos, const struct pregunta *pregunta, struct turno turno)
{
    char *texto = copiar(pregunta->enunciado);
    for (size_t i = 0; i < rangos->n_opciones; i++) {
        const struct opcion *opcion = &rangos->opciones[i];
        const char *hueco = componer("{%s}", opcion->nombre + strlen("--"));
        texto = cambiar(texto, hueco, NUMERO(valor_de_opcion(opcion, turno)));
    }
    return texto;
}

bool es_suya(const struct rangos *rangos, struct turno turno, const struct lectura *entorno,
             const struct lectura *salida)
{
    struct contexto contexto = {.rangos = rangos, .salida = salida};
    for (size_t i = 0; i < rangos->n_opciones; i++) {
        const struct opcion *opcion = &rangos->opciones[i];
        double usado = redondear(evaluar(opcion->usada, &contexto));
        double suyo = valor_de_opcion(opcion, turno);
        if (contexto.falta)
            return quejarse("%s", lo_que_falta(&contexto));
        if (usado != suyo)
            return quejarse("le tocaba %s %s y la salida es de %s", opcion->nombre, NUMERO(suyo),
                            NUMERO(usado));
    }
    const struct parametro *pagina = buscar_parametro(salida, "pagina");
    const struct parametro *del_entorno = buscar_parametro(entorno, "pagina");
    if (pagina && (!del_entorno ||
                   valor_del_parametro(rangos, pagina) != valor_del_parametro(rangos, del_entorno)))
        return quejarse("la salida y el informe del entorno tienen páginas de distinto tamaño");
    return true;
}

double en_unidad(double valor, const char *de, const char *a)
{
    double factor = es_tamano(de) ? equivale(de, a) : 0;
    return redondear(factor != 0 ? valor * factor : valor);
}

/* Una predicción guardada lleva su unidad, por si la pregunta cambia de unidad después. */
static double prediccion(const struct pregunta *pregunta, struct contenido predicciones)
{
    char *nombre = allanar(nombre_de_pregunta(pregunta));
    struct por_lineas lineas = {.resto = duplicar(predicciones)};
    double dicho = NAN;
    for (char *linea; (linea = siguiente_linea(&lineas));) {
        char *signo = strrchr(linea, '=');
        if (!signo || signo == linea || !empieza(signo - 1, " = "))
            continue;
        signo[-1] = '\0';
        char *resto = signo + strlen("= "), *numero = separar(&resto, " ");
        if (es_numero(numero) && igual(allanar(linea), nombre))
            dicho = en_unidad(strtod(numero, NULL), resto ? recortar(resto) : "", pregunta->unidad);
    }
    return dicho;
}

static bool coincide(double dicho, const struct formula *formula, struct contexto *contexto)
{
    double valor = evaluar(formula, contexto);
    return !contexto->falta && fabs(dicho - valor) <= TOLERANCIA * fabs(valor);
}

struct contexto contexto_de(const struct rangos *rangos, const struct pregunta *pregunta,
                            const struct lectura *salida)
{
    const struct lugar *lugar = &pregunta->lugar;
    size_t fase = *lugar->fase ? buscar_fase(salida, lugar->fase_llana) : 0;
    return (struct contexto){rangos, salida, fase,
                             .medida = buscar(salida, fase, &lugar->selector, NULL)};
}

struct correccion corregir(const struct rangos *rangos, const struct pregunta *pregunta,
                           const struct lectura *salida, struct contenido predicciones)
{
    struct contexto contexto = contexto_de(rangos, pregunta, salida);
    struct correccion correccion = {prediccion(pregunta, predicciones), NAN, NAN, .anulada = ""};
    if (contexto.medida)
        correccion.medido = en_unidad(valor_de(contexto.medida, pregunta->lugar.selector.delta),
                                      contexto.medida->unidad, pregunta->unidad);

    double esperado = redondear(evaluar(pregunta->correcta, &contexto));
    if (contexto.falta) {
        correccion.anulada = componer("La pregunta de la línea %ld de expected/ no cuenta: %s.",
                                      pregunta->linea, lo_que_falta(&contexto));
        return correccion;
    }
    correccion.esperado = esperado;
    correccion.acierto = coincide(correccion.predicho, pregunta->correcta, &contexto);
    if (correccion.acierto)
        return correccion;
    correccion.cuenta = cuenta_de(pregunta->correcta, contexto, pregunta->unidad);
    contexto.correcta = &esperado;
    for (size_t i = 0; i < pregunta->n_errores && !correccion.error; i++)
        if (coincide(correccion.predicho, pregunta->errores[i].respuesta, &contexto))
            correccion.error = &pregunta->errores[i];
    return correccion;
}

static const char *cifra(double valor, const char *unidad, const char *si_falta)
{
    return isnan(valor) ? si_falta : componer("%s %s", NUMERO(valor), unidad);
}

void escribir_correccion(FILE *destino, const char *enunciado, const char *unidad,
                         const struct correccion *c)
{
    fprintf(destino, "\n%s\n  predicho: %s; medido: %s; esperado: %s", enunciado,
            cifra(c->predicho, unidad, "no sé"), cifra(c->medido, unidad, "NA"),
            cifra(c->esperado, unidad, "NA"));
    if (*c->anulada)
        fprintf(destino, "\n  %s\n", c->anulada);
    else if (c->acierto)
        fputs("\n  Acertaste.\n", destino);
    else if (c->error)
        fprintf(destino, "\n  No (%s). %s\n", c->error->confusion, c->error->consejo);
    else
        fprintf(destino, "\n  %sEl guion explica por qué.\n", isnan(c->predicho) ? "" : "No. ");
    if (c->cuenta)
        fprintf(destino, "  La cuenta: %s.\n", c->cuenta);
}
