/* Una lista de clase cualquiera: se le añaden tres columnas, y se une por el identificador. */
#include "frase.h"
#include "libreta.h"
#include "nucleo/base/texto.h"

#include <math.h>
#include <stdlib.h>

static const char ES_UN_ID[] =
    "id|identificador|identifier|(student|user) ?id|id number|usuario|nombre de usuario|"
    "username|login|matricula|nia|dni|numero de id";
static const char ES_UN_TITULO[] =
    "alumno|alumna|estudiante|student|(nombre|apellidos?)( completo| y .*)?|"
    "(full |first |last |sur)?name|(direccion de )?correo|e-?mail( address)?|grupo|codigo|nota";

/* La primera fila con un título conocido. Encima puede haber un rótulo. */
static struct renglon *buscar_cabecera(const struct hoja *hoja)
{
    enum { ARRIBA = 10 };
    for (size_t i = 0; i < hoja->n && i < ARRIBA; i++) {
        struct renglon *r = &hoja->renglones[i];
        if (buscar_titulo(r, ES_UN_ID) != NINGUNO || buscar_titulo(r, ES_UN_TITULO) != NINGUNO)
            return r;
    }
    return NULL;
}

/* La que tiene más identificadores de la clase; a igualdad, la que se titula como uno. */
static size_t columna_del_id(const struct hoja *hoja, struct clase clase)
{
    struct indice ids = {0};
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        char *id = identidad(nota->alumno ? nota->alumno : "");
        if (*id)
            indice_anotar(&ids, id);
        free(id);
    }
    size_t titulada = buscar_titulo(hoja->cabecera, ES_UN_ID), mejor = 0, maximo = 0;
    for (size_t columna = 0; columna < hoja->columnas; columna++) {
        size_t puntos = columna == titulada;
        for (size_t fila = 0; fila < hoja->n; fila++) {
            char *id = identidad(texto_de(&hoja->renglones[fila], columna));
            puntos += indice_buscar(&ids, id) != NINGUNO ? 2 : 0;
            free(id);
        }
        if (puntos > maximo) {
            maximo = puntos;
            mejor = columna;
        }
    }
    indice_liberar(&ids);
    return mejor;
}

static char *juntar_celdas(const struct renglon *renglon, size_t desde, size_t hasta)
{
    char *juntas = copiar(texto_de(renglon, desde));
    for (size_t i = desde + 1; i < hasta && i < renglon->n; i++) {
        char *antes = juntas;
        juntas = componer("%s, %s", antes, texto_de(renglon, i));
        free(antes);
    }
    return juntas;
}

void leer_lista(struct hoja *hoja, struct cruce *cruce)
{
    enum { CELDAS_DE_UN_NOMBRE = 3, PRIMERAS = 8 };
    if (hoja->n == 0)
        fallar("la lista está vacía");
    hoja->cabecera = buscar_cabecera(hoja);
    size_t id = columna_del_id(hoja, cruce->clase);
    size_t grupo = buscar_titulo(hoja->cabecera, "grupos?|groups?|equipo|team");
    size_t notas = buscar_titulo(hoja->cabecera, "nota|(lab|reto)[0-9]+");
    struct renglon *renglon = hoja->cabecera ? hoja->cabecera + 1 : hoja->renglones;
    for (; renglon < hoja->renglones + hoja->n; renglon++) {
        if (!*texto_de(renglon, id))
            continue;
        char *nombre =
            juntar_celdas(renglon, 0, notas < CELDAS_DE_UN_NOMBRE ? notas : CELDAS_DE_UN_NOMBRE);
        apuntar_persona(cruce, renglon, nombre, texto_de(renglon, grupo));
        free(nombre);
        apuntar_sena(cruce, POR_ID, texto_de(renglon, id));
        /* No se sabe dónde está el nombre, ni en cuántas celdas: vale cualquier tramo. */
        for (size_t i = 0; i < renglon->n && i < PRIMERAS; i++) {
            for (size_t j = i; j < i + CELDAS_DE_UN_NOMBRE && j < renglon->n && j != grupo; j++) {
                nombre = juntar_celdas(renglon, i, j + 1);
                apuntar_sena(cruce, POR_NOMBRE, nombre);
                free(nombre);
            }
        }
    }
    cruzar(cruce, POR_ID);
}

static bool es_un_estado(const char *texto)
{
    static const char *const OTROS[] = {"calificada, con una copia", "sin entrega", "pendiente",
                                        NO_COMPILA, NO_ACABA_BIEN};
    bool lo_es = false;
    for (size_t i = 0; i < PROBLEMAS; i++)
        lo_es |= igual(texto, NOMBRE_DEL_PROBLEMA[i]);
    for (size_t i = 0; i < CUANTOS(OTROS); i++)
        lo_es |= igual(texto, OTROS[i]);
    return lo_es;
}

/* Una lista puede traer las de varios laboratorios: de cuál son lo dicen sus frases. */
static bool son_las_de(const struct cruce *cruce, size_t columna, const char *lab)
{
    bool con_estado = false, de_este = false, de_otro = false;
    char *marca = componer("%s: ", lab);
    for (const struct persona *p = cruce->personas; p < cruce->personas + cruce->n; p++) {
        const char *comentario = texto_de(p->renglon, columna + EL_COMENTARIO);
        if (!es_un_estado(texto_de(p->renglon, columna + EL_ESTADO)))
            continue;
        con_estado = true;
        de_este |= strstr(comentario, marca) != NULL;
        de_otro |= *texto_de(p->renglon, columna) && strstr(comentario, ": ");
    }
    free(marca);
    return de_este || (con_estado && !de_otro && !igual(lab, DEL_CURSO));
}

size_t buscar_las_nuestras(const struct hoja *hoja, const struct cruce *cruce, const char *lab)
{
    for (size_t i = 0; i + NUESTRAS <= hoja->columnas; i++)
        if ((!hoja->cabecera || !strcasecmp(texto_de(hoja->cabecera, i), "nota")) &&
            son_las_de(cruce, i, lab))
            return i;
    return NINGUNO;
}

size_t anadir_las_nuestras(struct hoja *hoja, const struct cruce *cruce)
{
    static const char *const TITULOS[NUESTRAS] = {"nota", "estado", "comentario"};
    if (buscar_titulo(hoja->cabecera, "nota") != NINGUNO)
        avisar("la lista ya tiene una columna «nota», que no se toca; la de ahora es la última");
    for (size_t i = 0; hoja->cabecera && i < NUESTRAS; i++)
        poner_celda(hoja->cabecera, hoja->columnas + i, TITULOS[i]);
    for (size_t i = 0; i < cruce->n; i++)
        poner_celda(cruce->personas[i].renglon, hoja->columnas + EL_COMENTARIO, "");
    return hoja->columnas;
}

void poner_estado(struct renglon *renglon, size_t columna, const char *estado)
{
    if (!*texto_de(renglon, columna) || es_un_estado(texto_de(renglon, columna)))
        poner_celda(renglon, columna, estado);
}

void poner_puntos(struct renglon *renglon, size_t columna, const char *quien, double anterior,
                  double nueva)
{
    if (se_sustituye(quien, texto_de(renglon, columna), anterior, nueva))
        poner_celda(renglon, columna, isnan(nueva) ? "" : NUMERO(nueva));
}

static void rellenar(const struct persona *persona, struct eleccion eleccion, size_t nuestras)
{
    const struct nota *nota = eleccion.nota;
    struct renglon *renglon = persona->renglon;
    if (!nota && !eleccion.desmentida && *texto_de(renglon, nuestras + EL_ESTADO)) {
        avisar_si_conserva(nombre_de(persona), texto_de(renglon, nuestras));
        return;
    }
    double anterior = NAN;
    char *antes = crudo_de(renglon, nuestras + EL_COMENTARIO);
    char *frase = nota ? frase_de(nota) : copiar("");
    char *comentario;
    if (igual(texto_de(renglon, nuestras + EL_ESTADO), "sin entrega")) /* ahí nada era del kit */
        comentario = componer("%s%s%s", frase, *frase && *antes ? " " : "", antes);
    else
        comentario = cambiar_frase(antes, "", frase, nota, &anterior);
    poner_puntos(renglon, nuestras, nombre_de(persona), anterior, puntos_de(nota));
    const char *estado = nota ? estado_de_nota(nota) : "sin entrega";
    if (nota && igual(estado, "calificada") && (nota->copia || nota->calco))
        estado = "calificada, con una copia";
    poner_estado(renglon, nuestras + EL_ESTADO, estado);
    poner_celda(renglon, nuestras + EL_COMENTARIO, comentario);
    marcar_si_se_rejuzgo(renglon, nuestras + EL_COMENTARIO, nota);
    free(comentario);
    free(frase);
    free(antes);
}

void rellenar_lista(struct hoja *hoja, const struct cruce *cruce, const char *lab)
{
    size_t nuestras = buscar_las_nuestras(hoja, cruce, lab);
    if (nuestras == NINGUNO)
        nuestras = anadir_las_nuestras(hoja, cruce);
    struct eleccion *de = elegir(cruce, NULL);
    for (size_t i = 0; i < cruce->n; i++)
        rellenar(&cruce->personas[i], de[i], nuestras);
    free(de);
}
