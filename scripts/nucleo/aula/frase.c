#include "frase.h"
#include "base/texto.h"

#include <math.h>
#include <stdlib.h>

char *frase_de(const struct nota *nota)
{
    struct contenido frase;
    FILE *texto = escribir_en(&frase);
    if (!tiene_nota(nota))
        fprintf(texto, "Sin nota: %s.", nota->detalle);
    else if (nota->n_respuestas)
        fprintf(texto, "Predicciones de %s: %d de %zu.", nota->lab, nota->aciertos,
                nota->n_respuestas);
    else if (nota->detalle)
        fprintf(texto, "No se cumple en %s: %s%s", nota->lab, nota->detalle,
                cumple_patron("*.", nota->detalle) ? "" : ".");
    else
        fprintf(texto, "%s de %s: %d de %d.", nota->por_fila ? "Presupuestos" : "Rangos", nota->lab,
                nota->rangos[BIEN], cotejados(nota));
    const char *delante = " Confusiones:";
    for (size_t i = 0; !nota->problema && i < nota->n_respuestas; i++) {
        if (confusion_nueva(nota, i)) {
            fprintf(texto, "%s «%s»", delante, nota->respuestas[i].error->confusion);
            delante = ",";
        }
    }
    fclose(texto);
    return presentable(frase.bytes);
}

static const char *tras_las_confusiones(const char *texto)
{
    for (const char *antes = " Confusiones: «"; empieza(texto, antes) && strstr(texto, "»");) {
        texto = strstr(texto, "»") + strlen("»");
        antes = ", «";
    }
    return texto;
}

/* Hasta el punto que cierra la oración, sin contar los que van entre «». */
static const char *tras_el_punto(const char *texto)
{
    for (; *texto && !strchr("\r\n", *texto); texto++) {
        if (empieza(texto, "«") && strstr(texto, "»"))
            texto = strstr(texto, "»");
        if (*texto == '.' && (!texto[1] || strchr(" \r\n<", texto[1])))
            return texto + 1;
    }
    return texto;
}

/* Un control que falla acaba con su porqué, tal como está en expected/. */
static const char *tras_el_motivo(const char *texto, const struct rangos *rangos)
{
    for (size_t i = 0; rangos && *texto == ' ' && i < rangos->n_filas; i++)
        if (*rangos->filas[i].motivo && empieza(texto + 1, rangos->filas[i].motivo))
            return texto + 1 + strlen(rangos->filas[i].motivo);
    return texto;
}

/* «Presupuestos de reto05: 1 de 2.» El formato 1 daba la mitad de la nota a los rangos. */
static const char *leer_recuento(const char *texto, const struct nota *nota, double *puntos)
{
    if (!cumple_regex("^[A-Za-z]+ de [a-z]+[0-9]+: [0-9]{1,3} de [1-9]", texto))
        return NULL;
    char *fin;
    long bien = strtol(strchr(texto, ':') + 1, &fin, 10);
    long total = strtol(fin + strlen(" de "), &fin, 10);
    double parte = (double)bien / (double)total;
    if (nota && nota->formato == 1 && empieza(texto, "Predicciones") && cotejados(nota))
        parte = (parte + (double)nota->rangos[BIEN] / cotejados(nota)) / 2;
    *puntos = floor(100 * parte + 0.5);
    return tras_las_confusiones(*fin == '.' ? fin + 1 : fin);
}

/* Dónde acaba la frase que empieza ahí; NULL si no es del kit. */
static const char *leer_frase(const char *texto, const struct nota *nota, double *puntos)
{
    if (empieza(texto, "Predicciones de ") || empieza(texto, "Presupuestos de ") ||
        empieza(texto, "Rangos de "))
        return leer_recuento(texto, nota, puntos);
    if (empieza(texto, "Sin nota: ") || empieza(texto, "Curso: "))
        return tras_el_punto(texto);
    if (!empieza(texto, "No se cumple en reto"))
        return NULL;
    *puntos = 0;
    return tras_el_motivo(tras_el_punto(texto), nota ? nota->baremo : NULL);
}

char *cambiar_frase(const char *comentario, const char *firma, const char *nueva,
                    const struct nota *nota, double *puntos)
{
    *puntos = NAN;
    for (const char *inicio = comentario; *inicio; inicio++) {
        if (!empieza(inicio, firma))
            continue;
        const char *frase = inicio + strlen(firma), *fin = leer_frase(frase, nota, puntos);
        if (!fin)
            continue;
        if (empieza(frase, nueva) && fin < frase + strlen(nueva)) /* ya es la nueva */
            return copiar(comentario);
        return componer("%.*s%s%s", (int)(frase - comentario), comentario, nueva, fin);
    }
    if (!*nueva)
        return copiar(comentario);
    return componer("%s%s%s%s", comentario, *comentario ? " " : "", firma, nueva);
}
