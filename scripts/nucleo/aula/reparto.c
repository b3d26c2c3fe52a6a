#include "reparto.h"
#include "base/avisos.h"
#include "base/indice.h"
#include "base/texto.h"
#include "clave.h"
#include "nucleo/kit/kit.h"
#include "nucleo/presentar/exportar.h"

#include <stdlib.h>

/* Por orden de preferencia. La hoja de Moodle más pobre solo trae los dos últimos. */
static const char *const TITULOS_DE_UN_ID[] = {
    "id|(student|user) ?id|id number|matricula|nia|dni|numero de id",
    "usuario|nombre de usuario|username|login",
    "(direccion de )?correo|direccion email|e-?mail( address)?", "identificador|identifier"};
static const char COMENTARIOS[] = "comentarios de retroalimentacion|feedback comments";

static size_t columna_con_los_ids(const struct renglon *cabecera, size_t preferencia)
{
    return buscar_titulo(cabecera, TITULOS_DE_UN_ID[preferencia]);
}

static struct renglon *buscar_cabecera(const struct hoja *hoja)
{
    for (size_t fila = 0; fila < hoja->n; fila++)
        for (size_t i = 0; i < CUANTOS(TITULOS_DE_UN_ID); i++)
            if (columna_con_los_ids(&hoja->renglones[fila], i) != NINGUNO)
                return &hoja->renglones[fila];
    fallar("no se sabe qué columna tiene los identificadores: titúlala «ID»");
}

/* El alumno recibe la orden entera, porque tiene que usar ese mismo identificador. */
static void poner_en_el_comentario(struct renglon *renglon, size_t columna, const char *id,
                                   const char *clave)
{
    struct contenido html;
    FILE *texto = escribir_en(&html);
    char *antes = crudo_de(renglon, columna);
    fputs(antes, texto);
    if (!strstr(antes, clave))
        escribir_html(texto,
                      componer("%sTu caja sellada: scripts/nuevo.sh --alumno %s --clave %s %s",
                               *antes ? " " : "", para_la_shell(id), clave, RETO_DE_LA_CAJA));
    fclose(texto);
    poner_celda(renglon, columna, html.bytes);
}

void repartir_claves(struct hoja *hoja, struct contenido secreto)
{
    struct renglon *cabecera = buscar_cabecera(hoja);
    size_t comentarios = buscar_titulo(cabecera, COMENTARIOS),
           claves = buscar_titulo(cabecera, "clave");
    if (comentarios == NINGUNO && claves == NINGUNO) {
        claves = hoja->columnas;
        poner_celda(cabecera, claves, "clave");
    }
    size_t columnas[CUANTOS(TITULOS_DE_UN_ID)], n = 0;
    for (size_t i = 0; i < CUANTOS(TITULOS_DE_UN_ID); i++)
        if (columna_con_los_ids(cabecera, i) != NINGUNO)
            columnas[n++] = columna_con_los_ids(cabecera, i);
    if (comentarios ==
        NINGUNO) { /* aquí nada le dice al alumno cuál es: vale el mismo para todos */
        n = 1;
        avisar("cada clave vale con el identificador de la columna «%s»",
               texto_de(cabecera, columnas[0]));
    }

    for (struct renglon *r = cabecera + 1; r < hoja->renglones + hoja->n; r++) {
        const char *id = "";
        for (size_t i = 0; i < n && !*id; i++)
            id = texto_de(r, columnas[i]);
        if (!*id && (*texto_de(r, 0) || *texto_de(r, 1)))
            avisar("la fila de «%s %s» no tiene identificador, y queda sin clave", texto_de(r, 0),
                   texto_de(r, 1));
        if (!*id)
            continue;
        const char *clave = clave_de(secreto, id);
        if (comentarios != NINGUNO)
            poner_en_el_comentario(r, comentarios, id, clave);
        else if (*texto_de(r, claves) && !igual(texto_de(r, claves), clave))
            fallar(
                "la columna «clave» ya trae otra cosa para %s: ¿es otro secreto? Si no, cámbiale "
                "el título",
                id);
        else
            poner_celda(r, claves, clave);
    }
}
