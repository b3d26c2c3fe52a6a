/* Cómo les llegan a los alumnos las claves de sus cajas. */
#include "base/texto.h"
#include "clave.h"
#include "nucleo/kit/kit.h"
#include "rellenar.h"

/* Por orden de preferencia. La hoja de Moodle más pobre solo trae los dos últimos. */
static const char *const TITULOS[] = {TITULO_DEL_NUMERO, TITULO_DEL_USUARIO, TITULO_DEL_CORREO,
                                      TITULO_DEL_PARTICIPANTE};

/* El alumno recibe la orden entera, porque tiene que usar ese mismo identificador. */
static void poner_en_el_comentario(struct renglon *renglon, size_t columna, const char *id,
                                   const char *clave)
{
    const char *antes = crudo_de(renglon, columna);
    const char *orden = componer("Tu caja sellada: scripts/nuevo.sh --alumno %s --clave %s %s",
                                 para_la_shell(id), clave, RETO_DE_LA_CAJA);
    if (!strstr(antes, clave))
        poner_celda(renglon, columna, componer("%s%s%s", antes, *antes ? " " : "", en_html(orden)));
}

void repartir_claves(struct hoja *hoja, struct contenido secreto)
{
    struct renglon *cabecera =
        buscar_cabecera(hoja, TITULO_DE_UN_ID "|" TITULO_DEL_CORREO, hoja->n);
    if (!cabecera)
        fallar("no se sabe qué columna tiene los identificadores: titúlala «ID»");
    size_t comentarios = buscar_titulo(cabecera, TITULO_DEL_COMENTARIO);
    size_t claves = buscar_titulo(cabecera, "clave"), columnas[CUANTOS(TITULOS)] = {0}, n = 0;
    for (size_t i = 0; i < CUANTOS(TITULOS); i++)
        if (buscar_titulo(cabecera, TITULOS[i]) != NINGUNO)
            columnas[n++] = buscar_titulo(cabecera, TITULOS[i]);
    if (comentarios == NINGUNO) {
        /* Aquí nada le dice al alumno qué identificador usar, así que es el mismo para todos. */
        n = 1;
        avisar("cada clave vale con el identificador de la columna «%s»",
               texto_de(cabecera, columnas[0]));
        if (claves == NINGUNO) {
            claves = hoja->columnas;
            poner_celda(cabecera, claves, "clave");
        }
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
