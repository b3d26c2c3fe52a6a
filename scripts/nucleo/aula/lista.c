/* Una lista de clase cualquiera: se le añaden tres columnas, y se une por el identificador. */
#include "cruce.h"
#include "libreta.h"
#include "nucleo/base/texto.h"

#include <stdlib.h>

static const char ES_UN_ID[] =
    "^(id|identificador|identifier|(student|user) ?id|id number|usuario|"
    "username|login|matricula|nia|dni|numero de id)$";
static const char ES_UN_TITULO[] =
    "^(alumno|alumna|estudiante|student|nombre|nombre completo|name|"
    "full name|apellidos?|correo|e-?mail|grupo)$";

/* De un archivo ilegible solo se sabe en qué carpeta venía. */
static char *clave_de_lista(const struct nota *nota)
{
    const char *id = nota->alumno ? nota->alumno : nota->dueno;
    return id ? identidad(id) : NULL;
}

static bool celda_encaja(const char *expresion, const struct renglon *renglon, size_t columna)
{
    char *texto = llano(texto_de(renglon, columna));
    bool si = encaja(expresion, texto);
    free(texto);
    return si;
}

/* NINGUNO si no tiene. Encima puede haber un título. */
static size_t buscar_cabecera(const struct hoja *hoja)
{
    enum { ARRIBA = 5 };
    for (size_t fila = 0; fila < hoja->n && fila < ARRIBA; fila++)
        for (size_t i = 0; i < hoja->renglones[fila].n; i++)
            if (celda_encaja(ES_UN_ID, &hoja->renglones[fila], i) ||
                celda_encaja(ES_UN_TITULO, &hoja->renglones[fila], i))
                return fila;
    return NINGUNO;
}

/* La que tiene más identificadores de la clase; a igualdad, la que se titula como uno. */
static size_t columna_del_id(const struct hoja *hoja, size_t cabecera, size_t columnas,
                             const struct cruce *cruce)
{
    size_t *puntos = pedir(columnas + 1, sizeof *puntos), mejor = 0;
    for (size_t fila = 0; fila < hoja->n; fila++) {
        for (size_t i = 0; i < hoja->renglones[fila].n; i++) {
            char *id = identidad(texto_de(&hoja->renglones[fila], i));
            if (fila == cabecera)
                puntos[i] += celda_encaja(ES_UN_ID, &hoja->renglones[fila], i);
            else if (indice_buscar(&cruce->claves, id) != NINGUNO)
                puntos[i] += 2;
            free(id);
        }
    }
    for (size_t i = 0; i < columnas; i++)
        mejor = puntos[i] > puntos[mejor] ? i : mejor;
    free(puntos);
    return mejor;
}

static char *nombre_de_fila(const struct renglon *renglon)
{
    struct contenido nombre;
    FILE *texto = escribir_en(&nombre);
    for (size_t i = 0; i < renglon->n && i < 3; i++)
        fprintf(texto, "%s%s", i ? ", " : "", renglon->celdas[i].texto);
    fclose(texto);
    return nombre.bytes;
}

static void anadir_nota(FILE *destino, struct hoja *hoja, const struct renglon *renglon,
                        const struct nota *nota)
{
    bool con_nota = nota && !nota->problema && nota->puntos != SIN_NOTA;
    const char *estado = "sin entrega";
    if (nota && nota->problema)
        estado = NOMBRE_DEL_PROBLEMA[nota->problema];
    else if (nota)
        estado = nota->copia ? "calificada, con una copia" : "calificada";
    char *comentario = nota ? comentario_de(nota) : copiar("");
    anadir_celda(destino, hoja, renglon, con_nota ? NUMERO(nota->puntos) : "");
    anadir_celda(destino, hoja, renglon, estado);
    anadir_celda(destino, hoja, renglon, comentario);
    free(comentario);
}

void rellenar_lista(FILE *destino, struct hoja *hoja, struct clase clase)
{
    if (hoja->n == 0)
        fallar("la lista está vacía");
    struct cruce cruce;
    cruzar(&cruce, clase, clave_de_lista);
    size_t cabecera = buscar_cabecera(hoja), columnas = 0;
    for (size_t fila = 0; fila < hoja->n; fila++)
        columnas = hoja->renglones[fila].n > columnas ? hoja->renglones[fila].n : columnas;
    size_t columna = columna_del_id(hoja, cabecera, columnas, &cruce);

    for (size_t fila = cabecera == NINGUNO ? 0 : cabecera; fila < hoja->n; fila++) {
        const struct renglon *renglon = &hoja->renglones[fila];
        if (fila != cabecera && !*texto_de(renglon, columna))
            continue;
        for (size_t i = renglon->n; i < columnas; i++)
            anadir_celda(destino, hoja, renglon, "");
        if (fila == cabecera) {
            anadir_celda(destino, hoja, renglon, "nota");
            anadir_celda(destino, hoja, renglon, "estado");
            anadir_celda(destino, hoja, renglon, "comentario");
            continue;
        }
        char *id = identidad(texto_de(renglon, columna)), *nombre = nombre_de_fila(renglon);
        anadir_nota(destino, hoja, renglon, nota_para(&cruce, id, nombre));
        free(nombre);
        free(id);
    }
    copiar_hasta(destino, hoja, hoja->contenido.bytes + hoja->contenido.n);
    avisar_de_los_sueltos(&cruce);
    cruce_liberar(&cruce);
}
