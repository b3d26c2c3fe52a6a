#include "entrega.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"
#include "numero.h"
#include "sello.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PREAMBULO = 20, MAX_EXPLICACION_LEIDA = 100000, MAX_INTENTO = 9999 };

static const char CABECERA[] = "memlab, entrega con formato ";
static const char FINAL[] = "== fin de la entrega ==";
const char *const NOMBRE_DEL_PROBLEMA[PROBLEMAS] = {
    [SIN_PROBLEMA] = "calificada",
    [AJENA] = "ajena",
    [DANADA] = "dañada",
    [DEMASIADO_GRANDE] = "demasiado grande",
    [PARAMETROS_AJENOS] = "parámetros ajenos",
    [OTRO_LABORATORIO] = "otro laboratorio",
    [DUPLICADA] = "duplicada",
    [EN_CONFLICTO] = "en conflicto",
    [SELLADA] = "sellada",
    [OTRA_CLAVE] = "otra clave",
};

static const char *const TITULOS[SECCIONES] = {"entorno", "predicciones", "salida", "explicación"};
static const char *const MARCAS[SECCIONES] = {"entorno", "predicciones", "salida", "explicacion"};

/* Una línea tal como venía, ya limpia, y allanada para reconocerla. */
struct fila {
    char *cruda, *limpia, *marca;
};

struct lector {
    struct por_lineas lineas;
    struct fila fila;
    char *copia;
    int formato;
    struct sello sello; /* de lo que hay entre la cabecera y la explicación */
    bool con_final;     /* aunque falte algún título */
    char *suma;         /* el que lleva escrito */
};

static bool avanzar(struct lector *lector)
{
    soltar(lector->copia);
    soltar(lector->fila.marca);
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
    if (lector->formato >= 2)
        enderezar_comillas(limpia);
    lector->fila = (struct fila){linea, limpia, llano(limpia)};
    return true;
}

static void cerrar(struct lector *lector)
{
    lector->lineas.resto.n = 0;
    avanzar(lector);
    soltar(lector->suma);
}

static enum problema rechazar(enum problema estado, const char *motivo)
{
    quejarse("%s", motivo);
    return estado;
}

static enum problema leer_cabecera(struct lector *lector)
{
    if (lector->lineas.resto.n == 0)
        return rechazar(AJENA, "el archivo está vacío");
    if (es_utf16(lector->lineas.resto.bytes))
        return rechazar(DANADA, "está en UTF-16; hay que guardarla como UTF-8");
    while (lector->lineas.numero <= MAX_PREAMBULO && avanzar(lector)) {
        const char *marca = lector->fila.marca;
        if (cumple_patron("memlab, entrega*== fin*", marca))
            return rechazar(DANADA, "las líneas acaban en CR; hay que guardarla con LF o CRLF");
        const char *formato = empieza(marca, CABECERA) ? marca + strlen(CABECERA) : "";
        if (igual(formato, "1") || igual(formato, "2")) {
            lector->formato = *formato - '0';
            return SIN_PROBLEMA;
        }
        if (cumple_patron(">*memlab, entrega con formato *", marca))
            return rechazar(DANADA, "va citada con «>», como en un correo; hace falta el original");
        if (cumple_patron("*memlab, entrega con formato * alumno:*", marca))
            return rechazar(DANADA, "tiene las líneas unidas; hace falta el archivo original");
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
    soltar(copia.bytes);
    return parece;
}

static void guardar(char **dato, char *linea)
{
    soltar(*dato);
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
    } else if (empieza(fila.marca, "ejecucion:")) {
        guardar(&entrega->ejecucion, fila.marca);
    } else if (empieza(fila.marca, "intento:") && entrega->formato >= 2) {
        long intento = strtol(strchr(fila.marca, ':') + 1, NULL, 10);
        entrega->intento = intento >= 1 && intento <= MAX_INTENTO ? (int)intento : 1;
    }
}

static bool abre(const char *marca, int seccion)
{
    if (!empieza(marca, "=="))
        return false;
    char titulo[32];
    snprintf(titulo, sizeof titulo, "== %s ==", MARCAS[seccion]);
    return igual(marca, titulo) || (seccion == TRABAJO && igual(marca, "== fuente =="));
}

/* Hasta la marca de la explicación. Devuelve cuántas secciones ha abierto, o -1 con una queja. */
static int leer_secciones(struct lector *lector, struct entrega *entrega)
{
    FILE *seccion = NULL;
    int abiertas = 0;
    while (abiertas >= 0 && abiertas < SECCIONES && avanzar(lector)) {
        struct fila fila = lector->fila;
        lector->con_final |= strstr(fila.marca, FINAL) != NULL;
        if (!seccion && empieza(fila.marca, "suma:"))
            guardar(&lector->suma, fila.marca);
        else if (lector->formato >= 2)
            sellar(&lector->sello, fila.marca);

        /* El identificador venía del teclado, y podía estar en otra codificación. */
        if (!es_utf8(fila.limpia) && (seccion || !empieza(fila.marca, "alumno:"))) {
            quejarse("la línea %ld no es texto UTF-8", lector->lineas.numero);
            abiertas = -1;
        } else if (!seccion && empieza(fila.marca, "=3d=3d")) {
            quejarse(
                "un correo la ha codificado (quoted-printable); hace falta el original, adjunto");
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
    if (abiertas < SECCIONES && lector->formato >= 2 && lector->con_final)
        return quejarse("el título de la sección «%s» se ha borrado, o se ha unido a otra línea",
                        MARCAS[abiertas]);
    if (abiertas < SECCIONES)
        return quejarse("está cortada: falta la sección «%s»", MARCAS[abiertas]);
    if (!completa)
        return quejarse("está cortada: falta su última línea");
    for (int i = 0; i < EXPLICACION; i++)
        if (strspn(entrega->seccion[i].bytes, "\n") == entrega->seccion[i].n)
            return quejarse("la sección «%s» está vacía", MARCAS[i]);
    return lector->formato == 1 || sello_intacto(lector->sello, lector->suma);
}

enum problema entrega_leer(struct contenido archivo, struct entrega *entrega)
{
    struct lector lector = {.lineas.resto = archivo};
    enum problema estado = leer_cabecera(&lector);
    *entrega = (struct entrega){.formato = lector.formato, .intento = 1};
    if (estado == SIN_PROBLEMA && !leer_cuerpo(&lector, entrega))
        estado = DANADA;
    cerrar(&lector);
    return estado;
}

static void escribir_seccion(FILE *destino, const struct entrega *entrega, enum seccion seccion)
{
    struct contenido texto = entrega->seccion[seccion];
    while (texto.n > 0 && texto.bytes[texto.n - 1] == '\n')
        texto.n--;
    bool son_fuentes =
        seccion == TRABAJO && empieza(entrega->lab, "reto") && !es_caja(entrega->lab);
    fprintf(destino, "\n== %s ==\n", son_fuentes ? "fuente" : TITULOS[seccion]);
    fwrite(texto.bytes, 1, texto.n, destino);
    fputc('\n', destino);
}

/* Lo sella leyéndolo, para verlo igual que quien lo reciba. */
static struct sello sello_de(struct contenido texto)
{
    struct contenido copia = duplicar(texto);
    struct lector lector = {.lineas.resto = copia, .formato = FORMATO};
    while (avanzar(&lector))
        sellar(&lector.sello, lector.fila.marca);
    soltar(copia.bytes);
    return lector.sello;
}

void entrega_escribir(FILE *destino, const struct entrega *entrega, const char *opciones)
{
    struct contenido sellado;
    FILE *texto = escribir_en(&sellado);
    fprintf(texto,
            "alumno: %s\nlaboratorio: %s\nintento: %d\nopciones: %s\nfecha: %s\nejecución: %s\n",
            entrega->alumno, entrega->lab, entrega->intento, opciones, entrega->fecha,
            entrega->ejecucion);
    size_t datos = (size_t)ftell(texto);
    for (enum seccion seccion = ENTORNO; seccion < EXPLICACION; seccion++)
        escribir_seccion(texto, entrega, seccion);
    fprintf(texto, "\n== %s ==\n", TITULOS[EXPLICACION]);
    fclose(texto);

    char suma[BYTES_DEL_SELLO];
    fprintf(destino, "%s%d\n%.*ssuma: %s\n", CABECERA, FORMATO, (int)datos, sellado.bytes,
            escribir_sello(suma, sello_de(sellado)));
    fwrite(sellado.bytes + datos, 1, sellado.n - datos, destino);
    if (entrega->seccion[EXPLICACION].n)
        fwrite(entrega->seccion[EXPLICACION].bytes, 1, entrega->seccion[EXPLICACION].n, destino);
    fprintf(destino, "\n%s\n", FINAL);
    soltar(sellado.bytes);
}

void entrega_liberar(struct entrega *entrega)
{
    soltar(entrega->alumno);
    soltar(entrega->alumno_sin_limpiar);
    soltar(entrega->lab);
    soltar(entrega->fecha);
    soltar(entrega->ejecucion);
    for (int i = 0; i < SECCIONES; i++)
        soltar(entrega->seccion[i].bytes);
    *entrega = (struct entrega){0};
}
