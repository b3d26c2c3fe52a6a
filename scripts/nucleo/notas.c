#include "notas.h"
#include "exportar.h"
#include "texto.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void marcar(struct nota *nota, const char *problema, const char *detalle)
{
    if (nota->problema)
        return;
    nota->problema = problema;
    free(nota->detalle);
    nota->detalle = copiar(detalle);
}

void nota_liberar(struct nota *nota)
{
    free(nota->archivo);
    free(nota->alumno);
    free(nota->lab);
    free(nota->fecha);
    free(nota->explicacion);
    free(nota->detalle);
    free(nota->confusiones);
}

void descartar_duplicadas(struct nota *notas, size_t n)
{
    struct indice quienes = {0};
    size_t *quien = pedir(n, sizeof *quien), *vigente = pedir(n, sizeof *vigente);
    for (size_t i = 0; i < n; i++) {
        if (notas[i].problema)
            continue;
        char *alumno = identidad(notas[i].alumno), *clave = componer("%s %s", notas[i].lab, alumno);
        size_t conocidos = quienes.n;
        quien[i] = indice_anotar(&quienes, clave);
        if (quien[i] == conocidos || strcmp(notas[i].fecha, notas[vigente[quien[i]]].fecha) >= 0)
            vigente[quien[i]] = i;
        free(clave);
        free(alumno);
    }
    for (size_t i = 0; i < n; i++) {
        if (notas[i].problema || vigente[quien[i]] == i)
            continue;
        char *detalle = componer("cuenta %s", notas[vigente[quien[i]]].archivo);
        marcar(&notas[i], "duplicada", detalle);
        free(detalle);
    }
    free(quien);
    free(vigente);
    indice_liberar(&quienes);
}

static void celda(FILE *destino, const char *texto, char detras)
{
    char *copia = copiar(texto ? texto : "");
    escribir_celda(destino, es_utf8(copia) ? sin_controles(copia) : imprimible(copia), detras);
    free(copia);
}

/*
 * De 0 a 100, entera para no depender de la coma decimal: la mitad por los rangos y la mitad por
 * las predicciones. Si no hay de una de las dos cosas, toda por la otra.
 */
static void escribir_calificacion(FILE *destino, const struct nota *nota)
{
    int rangos = nota->rangos[BIEN] + nota->rangos[MAL] + nota->rangos[FALTA];
    int partes = (rangos > 0) + (nota->preguntas > 0);
    double suma = 0;
    if (rangos)
        suma += (double)nota->rangos[BIEN] / rangos;
    if (nota->preguntas)
        suma += (double)nota->aciertos / nota->preguntas;
    if (partes)
        fprintf(destino, "%.0f", floor(100 * suma / partes + 0.5));
}

static void escribir_cifras(FILE *destino, const struct nota *nota)
{
    fprintf(destino, "%d,%d,%d,%d,%d,", nota->rangos[BIEN], nota->rangos[MAL] + nota->rangos[FALTA],
            nota->rangos[OMITIDA], nota->aciertos, nota->preguntas);
    escribir_calificacion(destino, nota);
    fputc(',', destino);

    struct contenido confusiones;
    FILE *lista = escribir_en(&confusiones);
    for (size_t i = 0; i < nota->n_confusiones; i++)
        fprintf(lista, "%s%s", i ? " / " : "", nota->confusiones[i]);
    fclose(lista);
    celda(destino, confusiones.bytes, ',');
    free(confusiones.bytes);
}

void escribir_notas(FILE *destino, const struct nota *notas, size_t n)
{
    /* Sin el BOM, las hojas de cálculo adivinan mal las tildes. */
    fputs(BOM
          "alumno,laboratorio,estado,rangos_bien,rangos_mal,rangos_omitidos,predicciones_bien,"
          "predicciones,nota,confusiones,explicación,archivo,detalle\n",
          destino);
    for (const struct nota *nota = notas; nota < notas + n; nota++) {
        celda(destino, nota->alumno, ',');
        celda(destino, nota->lab, ',');
        celda(destino, nota->problema ? nota->problema : "calificada", ',');
        if (nota->problema)
            fputs(",,,,,,,", destino);
        else
            escribir_cifras(destino, nota);
        celda(destino, nota->explicacion, ',');
        celda(destino, nota->archivo, ',');
        celda(destino, nota->detalle, '\n');
    }
}

struct recuento {
    const char *confusion;
    int veces;
};

static int por_veces(const void *uno, const void *otro)
{
    const struct recuento *a = uno, *b = otro;
    return a->veces != b->veces ? b->veces - a->veces : strcmp(a->confusion, b->confusion);
}

void resumir_notas(FILE *destino, const struct nota *notas, size_t n)
{
    struct indice nombres = {0};
    struct recuento *recuentos = NULL;
    size_t distintas = 0, calificadas = 0;
    for (const struct nota *nota = notas; nota < notas + n; nota++) {
        calificadas += !nota->problema;
        for (size_t i = 0; !nota->problema && i < nota->n_confusiones; i++) {
            size_t numero = indice_anotar(&nombres, nota->confusiones[i]);
            if (numero >= distintas)
                AGREGAR(recuentos, distintas, ((struct recuento){nota->confusiones[i], 0}));
            recuentos[numero].veces++;
        }
    }
    fprintf(destino, "Archivos: %zu; calificados: %zu; con algún problema: %zu.\n", n, calificadas,
            n - calificadas);
    if (distintas) {
        fputs("Confusiones más frecuentes:\n", destino);
        qsort(recuentos, distintas, sizeof *recuentos, por_veces);
    }
    for (size_t i = 0; i < distintas; i++)
        fprintf(destino, "%5d  %s\n", recuentos[i].veces, recuentos[i].confusion);
    free(recuentos);
    indice_liberar(&nombres);
}
