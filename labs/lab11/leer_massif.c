/*
 * Un perfil de Massif es una lista de instantáneas. Cada una dice cuánta memoria había pedida:
 *
 *     snapshot=13
 *     time=80096               cuándo: en bytes, instrucciones o milisegundos
 *     mem_heap_B=80000         lo pedido a malloc y aún no liberado
 *     mem_heap_extra_B=96      lo que añade el asignador
 *     mem_stacks_B=0           las pilas, si se midieron
 *     heap_tree=peak           empty: sin árbol; detailed: con árbol; peak: además, la marcada
 *
 * Solo algunas siguen con un árbol, que dice quién la pidió. Aquí se recorren para responder a
 * tres preguntas: cómo cambia la memoria (la curva), cuándo es mayor (el pico) y de quién es.
 * Pasar el texto a structs no es la lección: lo hace perfil_leer, en scripts/instrumentos/.
 */
#include "instrumentos/massif/lectura.h"
#include "opciones.h"
#include "salida.h"

#include <string.h>

static const char AYUDA[] =
    "Uso: leer_massif ARCHIVO\n"
    "Muestra la curva, el pico y los dueños de un massif.out («-» es la entrada estándar).\n";

struct recorrido {
    const struct instantanea *mayor, *marcada, *ultima;
};

/* En un empate gana la que Massif marcó, que repite a la anterior y además trae árbol. */
static bool supera(const struct instantanea *nueva, const struct instantanea *vieja)
{
    return nueva->total > vieja->total || (nueva->total == vieja->total && nueva->marcada);
}

/* Massif solo busca un pico cuando se libera algo: su marca puede no estar en la mayor. */
static struct recorrido recorrer(const struct perfil *perfil)
{
    struct recorrido visto = {.mayor = &perfil->curva[0], .ultima = &perfil->curva[0]};
    fase("curva");
    for (size_t i = 0; i < perfil->n; i++) {
        const struct instantanea *foto = &perfil->curva[i];
        lectura_instantanea(perfil, foto);
        if (supera(foto, visto.mayor))
            visto.mayor = foto;
        if (foto->marcada)
            visto.marcada = foto;
        visto.ultima = foto;
    }
    return visto;
}

/* Son los de la mayor instantánea con árbol. Su parte se calcula sobre ese árbol, no sobre el pico.
 */
static void imprimir_duenos(const struct perfil *perfil)
{
    for (size_t i = 0; i < perfil->duenos.n && i < DUENOS; i++) {
        struct dueno dueno = perfil->duenos.de[i];
        cifra del_arbol = perfil->arbol[0].bytes;
        linea(quien("dueño %zu", i + 1), en_bytes("bytes", dueno.bytes),
              cociente("parte", multiplicar(dueno.bytes, 100), del_arbol, 1, "%"),
              texto("función", dueno.funcion));
    }
}

int main(int argc, char **argv)
{
    char **argumentos = leer_opciones(argc, argv, AYUDA, NULL);
    if (!*argumentos)
        fallar("falta el archivo del perfil; mira --ayuda");
    nada_mas(argumentos + 1);
    struct perfil perfil = perfil_leer(strcmp(*argumentos, "-") == 0 ? NULL : *argumentos);
    if (perfil.error[0])
        fallar("%s: %s", *argumentos, perfil.error);

    lectura_cabecera(&perfil);
    struct recorrido visto = recorrer(&perfil);

    fase("pico");
    const struct instantanea *pico = visto.mayor;
    linea(NULL, en_bytes("heap", pico->heap), en_bytes("extra", pico->extra),
          en_bytes("pilas", pico->pilas), en_bytes("total", pico->total));
    linea(NULL, cuenta("instantánea", pico->numero),
          (struct medida){.clave = "tiempo", .valor = pico->tiempo, .unidad = perfil.eje});
    lectura_marca(&perfil, pico, visto.marcada);
    imprimir_duenos(&perfil);
    lectura_origen(&perfil);
    linea("al final", en_bytes("heap", visto.ultima->heap), nota(NO_ES_LA_SALIDA));

    lectura_caminos(&perfil);
    return fin();
}
