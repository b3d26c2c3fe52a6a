/* Las personas de una lista de clase, o de la hoja de calificaciones de una tarea de Moodle. */
#ifndef LISTA_H
#define LISTA_H

#include "hoja.h"
#include "notas.h"

/* Los títulos de las columnas que identifican a alguien. */
#define TITULO_DEL_NUMERO "id|(student|user) ?id|id number|matricula|nia|dni|numero de id"
#define TITULO_DEL_USUARIO "usuario|nombre de usuario|username|login"
#define TITULO_DEL_CORREO "(direccion (de )?)?(correo( electronico)?|e-?mail( address)?)"
#define TITULO_DEL_PARTICIPANTE "Identificador|Identifier"
#define TITULO_DE_UN_ID TITULO_DEL_NUMERO "|" TITULO_DEL_USUARIO "|" TITULO_DEL_PARTICIPANTE

#define TITULO_DEL_COMENTARIO "Comentarios de retroalimentación|Feedback comments"

struct persona {
    struct renglon *renglon;
    const char *nombre; /* "" si la hoja no lo dice */
    size_t grupo;       /* se numeran desde las filas de la hoja en adelante; o NINGUNO */
};

/* Donde va una nota. La que la hoja no tiene es NINGUNO. */
struct columnas {
    size_t nota, estado, comentario, maxima;
};

struct lista {
    struct hoja *hoja;
    bool de_moodle;
    struct columnas columnas; /* solo si es de Moodle */
    struct persona *personas;
    size_t n;
    struct indice datos, grupos;
    size_t *de_quien; /* la persona de cada dato */
};

/* Terminan con un error si la hoja no sirve. La clase dice qué columna trae los identificadores. */
struct lista leer_lista(struct hoja *hoja, struct clase clase);
struct lista leer_moodle(struct hoja *hoja);

enum dato_personal { PARTICIPANTE, ID, USUARIO_DEL_CORREO, NOMBRE };
#define VARIAS (NINGUNO - 1)

/* Devuelve el número de una persona, VARIAS o NINGUNO. El texto puede ser NULL. */
size_t buscar_persona(const struct lista *lista, enum dato_personal dato, const char *texto);
size_t buscar_grupo(const struct lista *lista, const char *nombre); /* o NINGUNO */

const char *nombre_de(const struct persona *persona); /* para un aviso */

#endif
