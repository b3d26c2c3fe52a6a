/* Una lista de clase cualquiera: se leen sus columnas por su título, y se le añaden tres. */
#include "base/texto.h"
#include "frase.h"
#include "libreta.h"
#include "nombres.h"

#include <math.h>
#include <stdlib.h>

static const char ES_UN_ID[] =
    "id|identificador|identifier|(student|user) ?id|id number|usuario|nombre de usuario|"
    "username|login|matricula|nia|dni|numero de id";
static const char ES_UN_CORREO[] = "(direccion (de )?)?(correo( electronico)?|e-?mail( address)?)";
static const char ES_UN_NOMBRE[] =
    "alumn[oa](/a)?|estudiante|student|(primer |segundo )?(nombres?|apellidos?)(\\(s\\)| ?[12]| "
    "completo| paterno| materno| del .*|( y|,) .*)?|(full|first|last|sur|given|family|student)? "
    "?name";

/* La primera fila con un título conocido. Encima puede haber un rótulo. */
static struct renglon *buscar_cabecera(const struct hoja *hoja)
{
    enum { ARRIBA = 10 };
    for (size_t i = 0; i < hoja->n && i < ARRIBA; i++) {
        struct renglon *r = &hoja->renglones[i];
        if (buscar_titulo(r, ES_UN_ID) != NINGUNO || buscar_titulo(r, ES_UN_NOMBRE) != NINGUNO ||
            buscar_titulo(r, ES_UN_CORREO) != NINGUNO ||
            buscar_titulo(r, "grupo|codigo|nota") != NINGUNO)
            return r;
    }
    return NULL;
}

/* La que tiene más identificadores de la clase; a igualdad, la que se titula como uno. O NINGUNO.
 */
static size_t columna_del_id(const struct hoja *hoja, struct clase clase)
{
    struct indice ids = {0};
    for (const struct nota *nota = clase.notas; nota < clase.notas + clase.n; nota++) {
        char *id = id_comparable(nota->alumno ? nota->alumno : "");
        if (*id)
            indice_anotar(&ids, id);
    }
    size_t titulada = buscar_titulo(hoja->cabecera, ES_UN_ID), mejor = NINGUNO, maximo = 0;
    for (size_t columna = 0; columna < hoja->columnas; columna++) {
        size_t puntos = columna == titulada;
        for (size_t fila = 0; fila < hoja->n; fila++) {
            char *id = id_comparable(texto_de(&hoja->renglones[fila], columna));
            puntos += indice_buscar(&ids, id) != NINGUNO ? 2 : 0;
        }
        if (puntos > maximo) {
            maximo = puntos;
            mejor = columna;
        }
    }
    return mejor;
}

enum papel { NINGUN_PAPEL, DE_ID, DE_NOMBRE };

static void apuntar_renglon(struct cruce *cruce, struct renglon *renglon, const enum papel *papeles,
                            size_t grupo)
{
    struct contenido nombre;
    FILE *texto = escribir_en(&nombre);
    for (size_t i = 0; i < renglon->n; i++)
        if (papeles[i] == DE_NOMBRE)
            fprintf(texto, "%s ", texto_de(renglon, i));
    fclose(texto);
    apuntar_persona(cruce, renglon, recortar(nombre.bytes), texto_de(renglon, grupo));
    for (size_t i = 0; i < renglon->n; i++)
        if (papeles[i] == DE_ID)
            apuntar_id(cruce, texto_de(renglon, i));
}

void leer_lista(struct hoja *hoja, struct cruce *cruce)
{
    if (hoja->n == 0)
        fallar("la lista está vacía");
    const struct renglon *cabecera = hoja->cabecera = buscar_cabecera(hoja);
    size_t id = columna_del_id(hoja, cruce->clase), grupo = buscar_titulo(cabecera, "equipo|team");
    if (grupo == NINGUNO)
        grupo = buscar_titulo(cabecera, "grupos?|groups?");
    enum papel *papeles = pedir(hoja->columnas, sizeof *papeles);
    for (size_t i = 0; i < hoja->columnas; i++) {
        if (i == id || se_titula(cabecera, i, ES_UN_ID) || se_titula(cabecera, i, ES_UN_CORREO))
            papeles[i] = DE_ID;
        else if (se_titula(cabecera, i, ES_UN_NOMBRE))
            papeles[i] = DE_NOMBRE;
    }
    struct renglon *renglon = hoja->cabecera ? hoja->cabecera + 1 : hoja->renglones;
    for (; renglon < hoja->renglones + hoja->n; renglon++)
        if (*texto_de(renglon, id == NINGUNO ? 0 : id))
            apuntar_renglon(cruce, renglon, papeles, grupo);
    cruzar(cruce);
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

static bool no_tenia_entrega(const struct renglon *renglon, size_t nuestras)
{
    const char *estado = texto_de(renglon, nuestras + EL_ESTADO);
    return !*estado || igual(estado, "sin entrega") || igual(estado, "pendiente");
}

static void rellenar(const struct persona *persona, const struct nota *nota, size_t nuestras)
{
    struct renglon *renglon = persona->renglon;
    double anterior = NAN, nueva = puntos_de(nota);
    char *antes = crudo_de(renglon, nuestras + EL_COMENTARIO), *frase = frase_de(nota), *comentario;
    /* A quien no tenía entrega el kit no le escribió nada, parezca lo que parezca. */
    if (*texto_de(renglon, nuestras + EL_ESTADO) && no_tenia_entrega(renglon, nuestras))
        comentario = componer("%s%s%s", frase, *antes ? " " : "", antes);
    else
        comentario = cambiar_frase(antes, "", frase, nota, &anterior);
    if (se_sustituye(nombre_de(persona), texto_de(renglon, nuestras), anterior, nueva))
        poner_celda(renglon, nuestras, isnan(nueva) ? "" : NUMERO(nueva));
    const char *estado = estado_de_nota(nota);
    if (igual(estado, "calificada") && (nota->copia || nota->misma_explicacion))
        estado = "calificada, con una copia";
    poner_estado(renglon, nuestras + EL_ESTADO, estado);
    poner_celda(renglon, nuestras + EL_COMENTARIO, comentario);
    marcar_si_se_rejuzgo(renglon, nuestras + EL_COMENTARIO, nota);
}

void rellenar_lista(struct hoja *hoja, const struct cruce *cruce, const char *lab)
{
    size_t nuestras = buscar_las_nuestras(hoja, cruce, lab);
    if (nuestras == NINGUNO)
        nuestras = anadir_las_nuestras(hoja, cruce);
    struct tarea tarea = reunir_tarea(cruce, NULL);
    for (size_t i = 0; i < cruce->n; i++) {
        const struct persona *persona = &cruce->personas[i];
        struct renglon *renglon = persona->renglon;
        if (tarea.de[i])
            rellenar(persona, tarea.de[i], nuestras);
        else if (esta_sin_nota(texto_de(renglon, nuestras)) && no_tenia_entrega(renglon, nuestras))
            poner_celda(renglon, nuestras + EL_ESTADO,
                        tarea.completa ? "sin entrega" : "pendiente");
        apuntar_fila(nombre_de(persona), texto_de(renglon, nuestras), tarea.de[i], tarea.completa);
    }
}
