/* La hoja de calificaciones de una tarea de Moodle, que solo la acepta con las mismas columnas. */
#include "cruce.h"
#include "libreta.h"
#include "nucleo/base/texto.h"
#include "nucleo/presentar/exportar.h"

#include <math.h>
#include <stdlib.h>

enum columna { IDENTIFICADOR, NOTA, MAXIMA, NOMBRE, COMENTARIO, COLUMNAS };

static const char *const TITULOS[COLUMNAS][2] = {
    {"Identifier", "Identificador"},
    {"Grade", "Calificación"},
    {"Maximum Grade", "Calificación máxima"},
    {"Full name", "Nombre completo"},
    {"Feedback comments", "Comentarios de retroalimentación"},
};

/* Delante de lo nuestro, para cambiar solo eso si la hoja vuelve a pasar por aquí. */
static const char FIRMA[] = "[memlab] ";

static size_t buscar_columna(const struct renglon *cabecera, enum columna columna)
{
    char *ingles = llano(TITULOS[columna][0]), *espanol = llano(TITULOS[columna][1]);
    size_t hallada = NINGUNO;
    for (size_t i = 0; i < cabecera->n && hallada == NINGUNO; i++) {
        char *titulo = llano(cabecera->celdas[i].texto);
        if (igual(titulo, ingles) || igual(titulo, espanol))
            hallada = i;
        free(titulo);
    }
    free(espanol);
    free(ingles);
    return hallada;
}

/* Devuelve en qué renglón está. */
static size_t leer_cabecera(const struct hoja *hoja, size_t columnas[COLUMNAS])
{
    size_t fila = 0;
    while (fila < hoja->n && buscar_columna(&hoja->renglones[fila], IDENTIFICADOR) == NINGUNO)
        fila++;
    for (enum columna c = IDENTIFICADOR; c < COLUMNAS; c++) {
        columnas[c] = fila < hoja->n ? buscar_columna(&hoja->renglones[fila], c) : NINGUNO;
        if (columnas[c] == NINGUNO && c <= MAXIMA)
            fallar(
                "a la hoja le falta la columna «%s» o «%s»; ¿es la de calificaciones de la tarea?",
                TITULOS[c][1], TITULOS[c][0]);
    }
    return fila;
}

static char *clave_de_moodle(const struct nota *nota)
{
    return nota->participante ? componer("%ld", nota->participante) : NULL;
}

/* Con el signo decimal que lleve la máxima. */
static char *en_su_escala(int puntos, const char *maxima)
{
    char *con_punto = cambiar(maxima, ",", ".");
    double tope = leer_numero(con_punto);
    free(con_punto);
    if (!(tope > 0))
        fallar(
            "la calificación máxima, «%s», no es un número: la tarea debe puntuarse, y no usar "
            "una escala",
            maxima);
    char *nota = componer("%.2f", floor(puntos * tope + 0.5) / 100);
    if (strchr(maxima, ','))
        *strchr(nota, '.') = ',';
    return nota;
}

static void poner_nota(FILE *destino, struct hoja *hoja, const struct celda *celda, char *nota,
                       const char *nombre)
{
    if (*celda->texto && !igual(celda->texto, nota))
        avisar("%s tenía un %s en la hoja, y pasa a %s", nombre, celda->texto, nota);
    cambiar_celda(destino, hoja, celda, nota);
    free(nota);
}

/* Moodle lo guarda como HTML. Lo que el docente ya hubiera escrito se conserva. */
static void poner_comentario(FILE *destino, struct hoja *hoja, const struct celda *celda,
                             const struct nota *nota)
{
    const char *nuestro = strstr(celda->texto, FIRMA);
    size_t suyo = nuestro ? (size_t)(nuestro - celda->texto) : strlen(celda->texto);
    struct contenido nuevo;
    FILE *texto = escribir_en(&nuevo);
    fprintf(texto, "%.*s%s%s", (int)suyo, celda->texto, suyo && !nuestro ? " " : "", FIRMA);
    char *frase = comentario_de(nota);
    escribir_html(texto, frase);
    fclose(texto);
    cambiar_celda(destino, hoja, celda, nuevo.bytes);
    free(frase);
    free(nuevo.bytes);
}

static void rellenar(FILE *destino, struct hoja *hoja, const struct renglon *renglon,
                     const size_t columnas[COLUMNAS], struct cruce *cruce)
{
    const char *id = texto_de(renglon, columnas[IDENTIFICADOR]),
               *numero = id + strcspn(id, DIGITOS);
    const char *nombre =
        *texto_de(renglon, columnas[NOMBRE]) ? texto_de(renglon, columnas[NOMBRE]) : id;
    const struct nota *nota = *numero ? nota_para(cruce, numero, nombre) : NULL;
    for (size_t i = 0; nota && i < renglon->n; i++) {
        if (i == columnas[NOTA] && !nota->problema && nota->puntos != SIN_NOTA)
            poner_nota(destino, hoja, &renglon->celdas[i],
                       en_su_escala(nota->puntos, texto_de(renglon, columnas[MAXIMA])), nombre);
        if (i == columnas[COMENTARIO])
            poner_comentario(destino, hoja, &renglon->celdas[i], nota);
    }
}

void rellenar_moodle(FILE *destino, struct hoja *hoja, struct clase clase)
{
    size_t columnas[COLUMNAS], cabecera = leer_cabecera(hoja, columnas);
    struct cruce cruce;
    cruzar(&cruce, clase, clave_de_moodle);
    for (size_t i = cabecera + 1; i < hoja->n; i++) {
        const struct renglon *renglon = &hoja->renglones[i];
        if (renglon->n != hoja->renglones[cabecera].n && *texto_de(renglon, 0))
            fallar(
                "la fila de «%s» tiene %zu columnas, y la cabecera, %zu: Moodle rechazaría la hoja",
                texto_de(renglon, 0), renglon->n, hoja->renglones[cabecera].n);
        rellenar(destino, hoja, renglon, columnas, &cruce);
    }
    copiar_hasta(destino, hoja, hoja->contenido.bytes + hoja->contenido.n);
    avisar_de_los_sueltos(&cruce);
    cruce_liberar(&cruce);
}
