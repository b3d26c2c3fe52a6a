#include "compilar.h"
#include "base/orden/orden.h"

bool llamar_a_make(const char *carpeta, const char *const *argumentos, FILE *mensajes,
                   const char *que_es)
{
    if (!buscar_programa("make"))
        return quejarse("falta make; instálalo con scripts/preparar.sh");
    /* Las MAKEFLAGS de un «make check» que nos haya llamado no son para este. */
    struct captura make = capturar((struct comando){
        unir_listas(LISTA("make", "-s", "--no-print-directory"), argumentos), carpeta,
        .entorno = LISTA("MAKEFLAGS=", componer("MEMLAB=%s", raiz)), .callado = true});
    fprintf(mensajes, "%s%s", make.salida.bytes, make.errores.bytes);
    return acabo_bien(&make) || quejarse("%s no compila", que_es);
}

bool compilar_en_el_kit(const char *objetivos, FILE *mensajes, const char *que_es)
{
    const char *const *argumentos =
        unir_listas(LISTA("-j2"), (const char **)palabras_de(objetivos));
    return llamar_a_make(raiz, argumentos, mensajes, que_es);
}
