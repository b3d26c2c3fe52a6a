#include "entrega.h"
#include "base.h"
#include "texto.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PREAMBULO = 20, MAX_EXPLICACION_LEIDA = 100000 };

static const char CABECERA[] = "memlab, entrega con formato ";
static const char FINAL[] = "== fin de la entrega ==";
static const char *const TITULOS[SECCIONES] = {"entorno", "predicciones", "salida", "explicación"};
static const char *const MARCAS[SECCIONES] = {"entorno", "predicciones", "salida", "explicacion"};

/* Una línea tal como venía, ya limpia, y allanada para reconocerla. */
struct fila {
    char *cruda, *limpia, *marca;
};

struct lector {
    struct lineas lineas;
    struct fila fila;
    char *copia;
};

static bool avanzar(struct lector *lector)
{
    free(lector->copia);
    free(lector->fila.marca);
    lector->copia = lector->fila.marca = NULL;
    char *linea = siguiente_linea(&lector->lineas), *destino = linea;
    if (!linea)
        return false;
    for (const char *origen = linea; *origen; origen++)
        if (*origen != '\r')
            *destino++ = *origen;
    *destino = '\0';
    lector->copia = copiar(linea);
    char *limpia = limpiar(lector->copia);
    lector->fila = (struct fila){linea, limpia, llano(limpia)};
    return true;
}

static void cerrar(struct lector *lector)
{
    lector->lineas.resto.n = 0;
    avanzar(lector);
}

static enum apertura rechazar(enum apertura estado, const char *motivo)
{
    quejarse("%s", motivo);
    return estado;
}

static enum apertura leer_cabecera(struct lector *lector)
{
    if (lector->lineas.resto.n == 0)
        return rechazar(AJENA, "el archivo está vacío");
    if (es_utf16(lector->lineas.resto.bytes))
        return rechazar(DANADA, "está en UTF-16; hay que guardarla como UTF-8");
    while (lector->lineas.numero <= MAX_PREAMBULO && avanzar(lector)) {
        const char *marca = lector->fila.marca;
        if (casa("memlab, entrega*== fin*", marca))
            return rechazar(DANADA, "las líneas acaban en CR; hay que guardarla con LF o CRLF");
        const char *formato = empieza(marca, CABECERA) ? marca + strlen(CABECERA) : "";
        if (igual(formato, "1"))
            return ABIERTA;
        if (*formato && !formato[strspn(formato, DIGITOS)]) {
            quejarse("es del formato %s, posterior a este kit", formato);
            return AJENA;
        }
    }
    return rechazar(AJENA, "no es una entrega de practica.sh");
}

bool parece_entrega(struct contenido archivo)
{
    enum { PRINCIPIO = 64 * KIB };
    archivo.n = archivo.n < PRINCIPIO ? archivo.n : PRINCIPIO;
    struct contenido copia = duplicar(archivo);
    struct lector lector = {.lineas.resto = copia};
    bool parece = false;
    while (!parece && lector.lineas.numero <= MAX_PREAMBULO && avanzar(&lector))
        parece = empieza(lector.fila.marca, CABECERA);
    cerrar(&lector);
    free(copia.bytes);
    return parece;
}

static void guardar(char **dato, char *linea)
{
    free(*dato);
    *dato = copiar(recortar(strchr(linea, ':') + 1));
}

static void leer_dato(struct fila fila, struct entrega *entrega)
{
    if (empieza(fila.marca, "alumno:")) {
        guardar(&entrega->alumno, fila.limpia);
        guardar(&entrega->alumno_sin_limpiar, fila.cruda);
    } else if (empieza(fila.marca, "laboratorio:")) {
        guardar(&entrega->lab, fila.marca);
    } else if (empieza(fila.marca, "fecha:")) {
        guardar(&entrega->fecha, fila.marca);
    }
}

static bool abre(const char *marca, int seccion)
{
    char titulo[32];
    snprintf(titulo, sizeof titulo, "== %s ==", MARCAS[seccion]);
    return empieza(marca, "==") && igual(marca, titulo);
}

/* Hasta la marca de la explicación. Devuelve cuántas secciones ha abierto, o -1 con una queja. */
static int leer_secciones(struct lector *lector, struct entrega *entrega)
{
    FILE *seccion = NULL;
    int abiertas = 0;
    while (abiertas >= 0 && abiertas < SECCIONES && avanzar(lector)) {
        struct fila fila = lector->fila;
        /* El identificador venía del teclado, y podía estar en otra codificación. */
        if (!es_utf8(fila.limpia) && (seccion || !empieza(fila.marca, "alumno:"))) {
            quejarse("la línea %ld no es texto UTF-8", lector->lineas.numero);
            abiertas = -1;
        } else if (abre(fila.marca, abiertas)) {
            if (seccion)
                fclose(seccion);
            seccion = abiertas < EXPLICACION ? escribir_en(&entrega->seccion[abiertas]) : NULL;
            abiertas++;
        } else if (seccion) {
            fprintf(seccion, "%s\n", fila.limpia);
        } else {
            leer_dato(fila, entrega);
        }
    }
    if (seccion)
        fclose(seccion);
    return abiertas;
}

/* Puede decir cualquier cosa, así que llega hasta la última marca de fin. */
static bool leer_explicacion(struct lector *lector, struct contenido *explicacion, bool *completa)
{
    FILE *texto = escribir_en(explicacion);
    long hasta = 0;
    bool otra = false;
    while (!otra && avanzar(lector)) {
        otra = *completa && empieza(lector->fila.marca, "memlab, entrega con");
        if (igual(lector->fila.marca, FINAL)) {
            hasta = ftell(texto);
            *completa = true;
        }
        if (*lector->fila.limpia && ftell(texto) < MAX_EXPLICACION_LEIDA)
            fprintf(texto, "%s%s", ftell(texto) ? " " : "", lector->fila.limpia);
    }
    fclose(texto);
    explicacion->n = (size_t)hasta;
    explicacion->bytes[hasta] = '\0';
    return !otra || quejarse("el archivo contiene más de una entrega");
}

static bool leer_cuerpo(struct lector *lector, struct entrega *entrega)
{
    bool completa = false;
    int abiertas = leer_secciones(lector, entrega);
    bool legible =
        abiertas != -1 && leer_explicacion(lector, &entrega->seccion[EXPLICACION], &completa);
    if (legible && (!entrega->alumno || !*entrega->alumno || !entrega->lab || !*entrega->lab))
        legible = quejarse("no dice de quién o de qué laboratorio es");
    if (!legible) {
        entrega_liberar(entrega);
        return false;
    }
    if (abiertas < SECCIONES)
        return quejarse("está cortada: falta la sección «%s»", MARCAS[abiertas]);
    if (!completa)
        return quejarse("está cortada: falta su última línea");
    for (int i = 0; i < EXPLICACION; i++)
        if (strspn(entrega->seccion[i].bytes, "\n") == entrega->seccion[i].n)
            return quejarse("la sección «%s» está vacía", MARCAS[i]);
    return true;
}

enum apertura entrega_leer(struct contenido archivo, struct entrega *entrega)
{
    *entrega = (struct entrega){0};
    struct lector lector = {.lineas.resto = archivo};
    enum apertura estado = leer_cabecera(&lector);
    if (estado == ABIERTA && !leer_cuerpo(&lector, entrega))
        estado = DANADA;
    cerrar(&lector);
    return estado;
}

void entrega_escribir(FILE *destino, const struct entrega *entrega, const char *opciones)
{
    fprintf(destino, "%s1\nalumno: %s\nlaboratorio: %s\nopciones: %s\nfecha: %s\n", CABECERA,
            entrega->alumno, entrega->lab, opciones, entrega->fecha);
    for (int i = 0; i < SECCIONES; i++) {
        struct contenido texto = entrega->seccion[i];
        while (i != EXPLICACION && texto.n > 0 && texto.bytes[texto.n - 1] == '\n')
            texto.n--;
        fprintf(destino, "\n== %s ==\n", TITULOS[i]);
        fwrite(texto.bytes, 1, texto.n, destino);
        fputc('\n', destino);
    }
    fprintf(destino, "%s\n", FINAL);
}

void entrega_liberar(struct entrega *entrega)
{
    free(entrega->alumno);
    free(entrega->alumno_sin_limpiar);
    free(entrega->lab);
    free(entrega->fecha);
    for (int i = 0; i < SECCIONES; i++)
        free(entrega->seccion[i].bytes);
    *entrega = (struct entrega){0};
}
