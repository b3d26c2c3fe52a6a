#include "notas.h"
#include "base/texto.h"
#include "nucleo/presentar/exportar.h"

#include <math.h>
#include <stdlib.h>

void marcar(struct nota *nota, enum problema problema, const char *detalle)
{
    if (nota->problema)
        return;
    nota->problema = problema;
    soltar(nota->detalle);
    nota->detalle = copiar(detalle);
}

static void *copiar_vector(const void *vector, size_t n, size_t bytes)
{
    return vector ? memcpy(pedir(n, bytes), vector, n * bytes) : NULL;
}

struct nota copiar_nota(struct nota nota)
{
    char **textos[] = {&nota.alumno,  &nota.lab,        &nota.fecha,   &nota.explicacion,
                       &nota.detalle, &nota.correccion, &nota.fuentes, &nota.huella};
    for (size_t i = 0; i < CUANTOS(textos); i++)
        if (*textos[i])
            *textos[i] = copiar(*textos[i]);
    nota.archivo = copiar(nota.archivo);
    nota.respuestas = copiar_vector(nota.respuestas, nota.n_respuestas, sizeof *nota.respuestas);
    if (nota.por_fila)
        nota.por_fila = copiar_vector(nota.por_fila, nota.baremo->n_filas, sizeof *nota.por_fila);
    return nota;
}

bool tiene_nota(const struct nota *nota)
{
    return !nota->problema && nota->puntos != SIN_NOTA;
}

bool es_ilegible(const struct nota *nota)
{
    return nota->problema == AJENA || nota->problema == DANADA ||
           nota->problema == DEMASIADO_GRANDE;
}

double puntos_de(const struct nota *nota)
{
    return nota && tiene_nota(nota) ? (double)nota->puntos : NAN;
}

int cotejados(const struct nota *nota)
{
    return nota->rangos[BIEN] + nota->rangos[MAL] + nota->rangos[FALTA];
}

const char *estado_de_nota(const struct nota *nota)
{
    return nota->fallo && !nota->problema ? nota->fallo : NOMBRE_DEL_PROBLEMA[nota->problema];
}

bool confusion_nueva(const struct nota *nota, size_t respuesta)
{
    const struct error *error = nota->respuestas[respuesta].error;
    for (const struct respuesta *r = nota->respuestas; r < nota->respuestas + respuesta; r++)
        if (error && r->error && igual(r->error->confusion, error->confusion))
            return false;
    return error != NULL;
}

const char *quien_es(const struct nota *nota)
{
    if (nota->participante || (nota->dueno && !nota->alumno))
        return nota->dueno;
    return nota->alumno ? nota->alumno : nota->archivo;
}

size_t *agrupar(struct clase clase, char *(*clave_de)(const struct nota *))
{
    struct indice claves = {0};
    size_t *primera = pedir(clase.n + 1, sizeof *primera);
    size_t *por_clave = pedir(clase.n + 1, sizeof *por_clave);
    for (size_t i = 0; i < clase.n; i++) {
        char *clave = clave_de(&clase.notas[i]);
        primera[i] = i;
        if (!clave)
            continue;
        size_t conocidas = claves.n, numero = indice_anotar(&claves, clave);
        if (numero == conocidas)
            por_clave[numero] = i;
        primera[i] = por_clave[numero];
        soltar(clave);
    }
    soltar(por_clave);
    indice_liberar(&claves);
    return primera;
}

char *presentable(const char *texto)
{
    char *copia = copiar(texto ? texto : "");
    return es_utf8(copia) ? sin_controles(copia) : imprimible(copia);
}

void poner_linea(FILE *destino, const char *formato, ...)
{
    va_list argumentos;
    va_start(argumentos, formato);
    char *linea = vcomponer(formato, argumentos), *limpia = presentable(linea);
    va_end(argumentos);
    fprintf(destino, "%s\n", limpia);
    soltar(limpia);
    soltar(linea);
}

static void celda(FILE *destino, const char *texto, char detras)
{
    char *limpio = presentable(texto);
    escribir_celda(destino, limpio, detras);
    soltar(limpio);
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
        if (confusion_nueva(nota, i))
            fprintf(lista, "%s%s", ftell(lista) ? " / " : "", nota->respuestas[i].error->confusion);
    fclose(lista);
    celda(destino, confusiones.bytes, ',');
    soltar(confusiones.bytes);
}

void escribir_notas(FILE *destino, struct clase clase)
{
    /* Sin el BOM, las hojas de cálculo adivinan mal las tildes. */
    fputs(BOM
          "alumno,laboratorio,estado,rangos_bien,rangos_mal,rangos_omitidos,predicciones_bien,"
          "predicciones,nota,confusiones,explicación,archivo,detalle,formato,intento,nombre,copia,"
          "fecha\n",
          destino);
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        celda(destino, nota->alumno ? nota->alumno : nota->dueno, ',');
        celda(destino, nota->lab, ',');
        celda(destino, estado_de_nota(nota), ',');
        if (nota->problema)
            fputs(",,,,,,,", destino);
        else
            escribir_cifras(destino, nota);
        celda(destino, nota->explicacion, ',');
        celda(destino, nota->archivo, ',');
        celda(destino, nota->cambio && !nota->problema ? nota->cambio : nota->detalle, ',');
        celda(destino, nota->formato ? NUMERO(nota->formato) : "", ',');
        celda(destino, nota->formato > 1 ? NUMERO(nota->intento) : "", ',');
        celda(destino, nota->dueno, ',');
        const struct nota *copia = nota->copia ? nota->copia : nota->misma_explicacion;
        celda(destino, copia ? copia->archivo : NULL, ',');
        celda(destino, nota->fecha, '\n');
    }
}
