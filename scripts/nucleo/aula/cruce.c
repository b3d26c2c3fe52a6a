#include "cruce.h"
#include "nucleo/base/texto.h"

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

void cruzar(struct cruce *cruce, struct clase clase, char *(*clave)(const struct nota *))
{
    *cruce = (struct cruce){
        clase,
        .elegidas = pedir(clase.n + 1, sizeof(const struct nota *)),
        .pedidas = pedir(clase.n + 1, sizeof *cruce->pedidas),
        .clave_de = pedir(clase.n + 1, sizeof *cruce->clave_de),
    };
    cruce->lista_de_ausentes = escribir_en(&cruce->ausentes);
    for (size_t i = 0; i < clase.n; i++) {
        char *suya = clave(&clase.notas[i]);
        size_t numero = cruce->clave_de[i] = suya ? indice_anotar(&cruce->claves, suya) : NINGUNO;
        if (suya &&
            (!cruce->elegidas[numero] || es_preferible(&clase.notas[i], cruce->elegidas[numero])))
            cruce->elegidas[numero] = &clase.notas[i];
        free(suya);
    }
}

const struct nota *nota_para(struct cruce *cruce, const char *clave, const char *nombre)
{
    size_t numero = indice_buscar(&cruce->claves, clave);
    if (numero == NINGUNO) {
        fprintf(cruce->lista_de_ausentes, "  %s\n", nombre);
        return NULL;
    }
    cruce->pedidas[numero] = true;
    return cruce->elegidas[numero];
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

void avisar_de_los_sueltos(struct cruce *cruce)
{
    fflush(cruce->lista_de_ausentes);
    if (cruce->ausentes.n)
        fprintf(stderr, "No han entregado nada:\n%s", cruce->ausentes.bytes);
    size_t sin_nota = 0, sin_fila = 0;
    for (size_t i = 0; i < cruce->claves.n; i++)
        if (cruce->pedidas[i] &&
            (cruce->elegidas[i]->problema || cruce->elegidas[i]->puntos == SIN_NOTA))
            nombrar_archivo("Han entregado, pero quedan sin nota:\n", &sin_nota,
                            cruce->elegidas[i]);
    for (size_t i = 0; i < cruce->clase.n; i++) {
        size_t numero = cruce->clave_de[i];
        if (numero == NINGUNO ||
            (!cruce->pedidas[numero] && cruce->elegidas[numero] == &cruce->clase.notas[i]))
            nombrar_archivo("No corresponden a ninguna fila:\n", &sin_fila, &cruce->clase.notas[i]);
    }
}

void cruce_liberar(struct cruce *cruce)
{
    fclose(cruce->lista_de_ausentes);
    free(cruce->ausentes.bytes);
    free(cruce->clave_de);
    free(cruce->pedidas);
    free(cruce->elegidas);
    indice_liberar(&cruce->claves);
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
