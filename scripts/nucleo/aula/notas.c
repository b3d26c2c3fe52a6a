#include "notas.h"
#include "nucleo/base/texto.h"
#include "nucleo/presentar/exportar.h"

#include <stdlib.h>

void marcar(struct nota *nota, enum problema problema, const char *detalle)
{
    if (nota->problema)
        return;
    nota->problema = problema;
    free(nota->detalle);
    nota->detalle = copiar(detalle);
}

void nota_liberar(struct nota *nota)
{
    char *textos[] = {nota->archivo,     nota->alumno,  nota->lab,        nota->fecha,
                      nota->explicacion, nota->detalle, nota->correccion, nota->carpeta,
                      nota->dueno,       nota->huella};
    for (size_t i = 0; i < CUANTOS(textos); i++)
        free(textos[i]);
    free(nota->respuestas);
}

const char *quien_es(const struct nota *nota)
{
    if (nota->participante || (nota->dueno && !nota->alumno))
        return nota->dueno;
    return nota->alumno ? nota->alumno : nota->archivo;
}

char *persona_de(const struct nota *nota)
{
    if (nota->participante)
        return componer("participante %ld", nota->participante);
    char *id = identidad(nota->alumno ? nota->alumno : quien_es(nota));
    char *persona = componer("alumno %s", id);
    free(id);
    return persona;
}

char *presentable(const char *texto)
{
    char *copia = copiar(texto ? texto : "");
    return es_utf8(copia) ? sin_controles(copia) : imprimible(copia);
}

static void celda(FILE *destino, const char *texto, char detras)
{
    char *limpio = presentable(texto);
    escribir_celda(destino, limpio, detras);
    free(limpio);
}

static void escribir_cifras(FILE *destino, const struct nota *nota)
{
    fprintf(destino, "%d,%d,%d,%d,%zu,", nota->rangos[BIEN],
            nota->rangos[MAL] + nota->rangos[FALTA], nota->rangos[OMITIDA], nota->aciertos,
            nota->n_respuestas);
    if (nota->puntos != SIN_NOTA)
        fprintf(destino, "%d", nota->puntos);
    fputc(',', destino);

    struct contenido confusiones;
    FILE *lista = escribir_en(&confusiones);
    for (size_t i = 0; i < nota->n_respuestas; i++)
        if (nota->respuestas[i].error)
            fprintf(lista, "%s%s", ftell(lista) ? " / " : "", nota->respuestas[i].error->confusion);
    fclose(lista);
    celda(destino, confusiones.bytes, ',');
    free(confusiones.bytes);
}

void escribir_notas(FILE *destino, struct clase clase)
{
    /* Sin el BOM, las hojas de cálculo adivinan mal las tildes. */
    fputs(
        BOM
        "alumno,laboratorio,estado,rangos_bien,rangos_mal,rangos_omitidos,predicciones_bien,"
        "predicciones,nota,confusiones,explicación,archivo,detalle,formato,intento,nombre,copia\n",
        destino);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        celda(destino, nota->alumno ? nota->alumno : nota->dueno, ',');
        celda(destino, nota->lab, ',');
        celda(destino, NOMBRE_DEL_PROBLEMA[nota->problema], ',');
        if (nota->problema)
            fputs(",,,,,,,", destino);
        else
            escribir_cifras(destino, nota);
        celda(destino, nota->explicacion, ',');
        celda(destino, nota->archivo, ',');
        celda(destino, nota->detalle, ',');
        celda(destino, nota->formato ? NUMERO(nota->formato) : "", ',');
        celda(destino, nota->formato > 1 ? NUMERO(nota->intento) : "", ',');
        celda(destino, nota->dueno, ',');
        celda(destino, nota->copia, '\n');
    }
}

struct recuento {
    const char *confusion;
    int alumnos;
};

static int por_alumnos(const void *uno, const void *otro)
{
    const struct recuento *a = uno, *b = otro;
    return a->alumnos != b->alumnos ? b->alumnos - a->alumnos : strcmp(a->confusion, b->confusion);
}

/* Quien cae dos veces en la misma cuenta una. */
static void resumir_confusiones(FILE *destino, struct clase clase)
{
    struct indice nombres = {0}, vistas = {0};
    struct recuento *recuentos = NULL;
    size_t distintas = 0;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        for (size_t i = 0; !nota->problema && i < nota->n_respuestas; i++) {
            if (!nota->respuestas[i].error)
                continue;
            const char *confusion = nota->respuestas[i].error->confusion;
            size_t numero = indice_anotar(&nombres, confusion), antes = vistas.n;
            if (numero >= distintas)
                AGREGAR(recuentos, distintas, ((struct recuento){confusion, 0}));
            char *persona = persona_de(nota), *suya = componer("%zu %s", numero, persona);
            recuentos[numero].alumnos += indice_anotar(&vistas, suya) == antes;
            free(suya);
            free(persona);
        }
    }
    if (distintas) {
        fputs("Confusiones más frecuentes:\n", destino);
        qsort(recuentos, distintas, sizeof *recuentos, por_alumnos);
    }
    for (size_t i = 0; i < distintas; i++)
        fprintf(destino, "%5d  %s\n", recuentos[i].alumnos, recuentos[i].confusion);
    free(recuentos);
    indice_liberar(&nombres);
    indice_liberar(&vistas);
}

static void escribir_pareja(FILE *destino, const char *antes, const char *uno, const char *otro)
{
    char *frase = componer("%s y %s", uno, otro), *limpia = presentable(frase);
    fprintf(destino, "%s%s\n", antes, limpia);
    free(limpia);
    free(frase);
}

/* No es una copia, porque la ejecución es otra; pero puede ser un intento ajeno. */
static void avisar_de_los_repetidos(FILE *destino, struct clase clase)
{
    struct indice ids = {0};
    const struct nota **primera = pedir(clase.n + 1, sizeof(const struct nota *));
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        if (nota->problema || !nota->participante || nota->copia)
            continue;
        char *id = identidad(nota->alumno);
        size_t i = indice_anotar(&ids, id);
        if (!primera[i])
            primera[i] = nota;
        else if (primera[i]->participante != nota->participante)
            escribir_pareja(destino, "Con el mismo identificador: ", primera[i]->archivo,
                            nota->archivo);
        free(id);
    }
    free(primera);
    indice_liberar(&ids);
}

void resumir_notas(FILE *destino, struct clase clase)
{
    size_t calificadas = 0, copias = 0;
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        calificadas += !nota->problema;
    fprintf(destino, "Archivos: %zu; calificados: %zu; con algún problema: %zu.\n", clase.n,
            calificadas, clase.n - calificadas);
    resumir_confusiones(destino, clase);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++)
        if (nota->copia && strcmp(nota->copia, nota->archivo) < 0) /* cada pareja, una vez */
            escribir_pareja(destino, copias++ ? "  " : "Copias, con la misma ejecución:\n  ",
                            nota->archivo, nota->copia);
    avisar_de_los_repetidos(destino, clase);
}
