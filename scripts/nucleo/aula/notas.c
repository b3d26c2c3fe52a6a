#include "notas.h"
#include "base/texto.h"
#include "nucleo/presentar/exportar.h"

#include <math.h>

void marcar(struct nota *nota, enum problema problema, const char *detalle)
{
    if (nota->problema)
        return;
    nota->problema = problema;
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

const struct nota *copia_de(const struct nota *nota)
{
    return nota->repite[SU_EJECUCION] ? nota->repite[SU_EJECUCION] : nota->repite[SU_EXPLICACION];
}

bool confusion_nueva(const struct nota *nota, size_t respuesta)
{
    const struct error_previsto *error = nota->respuestas[respuesta].error;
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

struct nota **agrupar(struct clase clase, const char *(*clave_de)(const struct nota *))
{
    struct nota **primeras = pedir(clase.n + 1, sizeof(struct nota *));
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    struct nota **ultimas = pedir(clase.n, sizeof(struct nota *));
    struct indice claves = {0};
    for (struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        const char *clave = clave_de(nota);
        nota->siguiente = NULL;
        if (!clave)
            continue;
        size_t grupo = indice_anotar(&claves, clave);
        if (primeras[grupo])
            ultimas[grupo]->siguiente = nota;
        else
            primeras[grupo] = nota;
        ultimas[grupo] = nota;
    }
    arena_usar(anterior);
    arena_vaciar(&de_paso);
    return primeras;
}

char *presentable(const char *texto)
{
    char *copia = copiar(texto ? texto : "");
    return es_utf8(copia) ? sin_controles(copia) : imprimible(copia);
}

static void celda(FILE *destino, const char *texto)
{
    escribir_celda(destino, presentable(texto), ',');
}

static void escribir_cifras(FILE *destino, const struct nota *nota)
{
    fprintf(destino, "%d,%d,%d,%d,%zu,%s,", nota->rangos[BIEN],
            nota->rangos[MAL] + nota->rangos[FALTA], nota->rangos[OMITIDA], nota->aciertos,
            nota->n_respuestas, tiene_nota(nota) ? NUMERO(nota->puntos) : "");
    const char *confusiones = "";
    for (size_t i = 0; i < nota->n_respuestas; i++)
        if (confusion_nueva(nota, i))
            confusiones = componer("%s%s%s", confusiones, *confusiones ? " / " : "",
                                   nota->respuestas[i].error->confusion);
    celda(destino, confusiones);
}

static void escribir_nota(FILE *destino, const struct nota *nota)
{
    celda(destino, nota->alumno ? nota->alumno : nota->dueno);
    celda(destino, nota->lab);
    celda(destino, estado_de_nota(nota));
    if (nota->problema)
        fputs(",,,,,,,", destino);
    else
        escribir_cifras(destino, nota);
    celda(destino, nota->explicacion);
    celda(destino, nota->archivo);
    celda(destino, nota->cambio && !nota->problema ? nota->cambio : nota->detalle);
    celda(destino, nota->formato ? NUMERO(nota->formato) : "");
    celda(destino, nota->formato > 1 ? NUMERO(nota->intento) : "");
    celda(destino, nota->dueno);
    const struct nota *copia = copia_de(nota);
    celda(destino, copia ? copia->archivo : NULL);
    escribir_celda(destino, presentable(nota->fecha), '\n');
}

void escribir_notas(FILE *destino, struct clase clase)
{
    /* Sin el BOM, las hojas de cálculo adivinan mal las tildes. */
    fputs(BOM
          "alumno,laboratorio,estado,rangos_bien,rangos_mal,rangos_omitidos,predicciones_bien,"
          "predicciones,nota,confusiones,explicación,archivo,detalle,formato,intento,nombre,copia,"
          "fecha\n",
          destino);
    struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
    for (size_t i = 0; i < clase.n; i++) {
        escribir_nota(destino, &clase.notas[i]);
        arena_vaciar(&de_paso);
    }
    arena_usar(anterior);
}
