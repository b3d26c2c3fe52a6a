#include "reparto.h"
#include "texto.h"

#include <stdlib.h>

/* Entre varias de una persona: la calificada, la que no es una copia y, después, la más reciente.
 */
static bool es_preferible(const struct nota *una, const struct nota *otra)
{
    if (!una->problema != !otra->problema)
        return !una->problema;
    if (!una->copia != !otra->copia)
        return !una->copia;
    return una->fecha && (!otra->fecha || strcmp(una->fecha, otra->fecha) > 0);
}

void repartir(struct reparto *reparto, struct clase clase, char *(*clave)(const struct nota *))
{
    *reparto = (struct reparto){
        clase,
        .elegidas = pedir(clase.n + 1, sizeof(const struct nota *)),
        .pedidas = pedir(clase.n + 1, sizeof *reparto->pedidas),
        .clave_de = pedir(clase.n + 1, sizeof *reparto->clave_de),
    };
    reparto->lista_de_ausentes = escribir_en(&reparto->ausentes);
    for (size_t i = 0; i < clase.n; i++) {
        char *suya = clave(&clase.notas[i]);
        size_t numero = reparto->clave_de[i] =
            suya ? indice_anotar(&reparto->claves, suya) : NINGUNO;
        if (suya && (!reparto->elegidas[numero] ||
                     es_preferible(&clase.notas[i], reparto->elegidas[numero])))
            reparto->elegidas[numero] = &clase.notas[i];
        free(suya);
    }
}

const struct nota *nota_para(struct reparto *reparto, const char *clave, const char *nombre)
{
    size_t numero = indice_buscar(&reparto->claves, clave);
    if (numero == NINGUNO) {
        fprintf(reparto->lista_de_ausentes, "  %s\n", nombre);
        return NULL;
    }
    reparto->pedidas[numero] = true;
    return reparto->elegidas[numero];
}

static void nombrar_archivo(const char *titulo, size_t *van, const struct nota *nota)
{
    char *frase = componer("%s: %s%s%s", quien_es(nota), nota->archivo, nota->problema ? ", " : "",
                           nota->problema ? nota->detalle : "");
    char *limpia = presentable(frase);
    fprintf(stderr, "%s  %s\n", (*van)++ ? "" : titulo, limpia);
    free(limpia);
    free(frase);
}

void avisar_de_los_sueltos(struct reparto *reparto)
{
    fflush(reparto->lista_de_ausentes);
    if (reparto->ausentes.n)
        fprintf(stderr, "No han entregado nada:\n%s", reparto->ausentes.bytes);
    size_t sin_nota = 0, sin_fila = 0;
    for (size_t i = 0; i < reparto->claves.n; i++)
        if (reparto->pedidas[i] &&
            (reparto->elegidas[i]->problema || reparto->elegidas[i]->puntos == SIN_NOTA))
            nombrar_archivo("Han entregado, pero quedan sin nota:\n", &sin_nota,
                            reparto->elegidas[i]);
    for (size_t i = 0; i < reparto->clase.n; i++) {
        size_t numero = reparto->clave_de[i];
        if (numero == NINGUNO ||
            (!reparto->pedidas[numero] && reparto->elegidas[numero] == &reparto->clase.notas[i]))
            nombrar_archivo("No corresponden a ninguna fila:\n", &sin_fila,
                            &reparto->clase.notas[i]);
    }
}

void reparto_liberar(struct reparto *reparto)
{
    fclose(reparto->lista_de_ausentes);
    free(reparto->ausentes.bytes);
    free(reparto->clave_de);
    free(reparto->pedidas);
    free(reparto->elegidas);
    indice_liberar(&reparto->claves);
}

char *comentario_de(const struct nota *nota)
{
    struct contenido frase;
    FILE *texto = escribir_en(&frase);
    int rangos = nota->rangos[BIEN] + nota->rangos[MAL] + nota->rangos[FALTA];
    if (nota->problema || nota->puntos == SIN_NOTA)
        fprintf(texto, "Sin nota: %s.", nota->detalle);
    else if (nota->n_respuestas)
        fprintf(texto, "Predicciones de %s: %d de %zu.", nota->lab, nota->aciertos,
                nota->n_respuestas);
    else if (nota->detalle)
        fprintf(texto, "No se cumple en %s: %s", nota->lab, nota->detalle);
    else
        fprintf(texto, "Rangos de %s: %d de %d.", nota->lab, nota->rangos[BIEN], rangos);
    for (size_t i = 0, van = 0; !nota->problema && i < nota->n_respuestas; i++)
        if (nota->respuestas[i].error)
            fprintf(texto, "%s «%s»",
                    van++ ? "," : " Confusiones:", nota->respuestas[i].error->confusion);
    fclose(texto);
    char *limpia = presentable(frase.bytes);
    free(frase.bytes);
    return limpia;
}
