#include "guardada.h"
#include "base/texto.h"
#include "nucleo/kit/kit.h"

bool guardada_de_entrega(const struct entrega *entrega, struct guardada *guardada)
{
    *guardada = (struct guardada){.es_entrega = true};
    return leer_salida(duplicar(entrega->seccion[ENTORNO]), "sección «entorno»",
                       &guardada->entorno) &&
           leer_salida(duplicar(entrega->seccion[SALIDA]), "sección «salida»", &guardada->salida);
}

bool guardada_abrir(const char *ruta, const char *lab, struct guardada *guardada)
{
    struct contenido archivo;
    *guardada = (struct guardada){0};
    if (!leer_archivo(ruta, MAX_SALIDA_MIB, &archivo))
        return false;
    if (!parece_entrega(archivo)) {
        guardada->entorno = lectura_vacia();
        if (strstr(archivo.bytes, "> memlab, entrega con formato"))
            return quejarse("%s: es una entrega citada en un correo; pídela como adjunto", ruta);
        return leer_salida(archivo, ruta, &guardada->salida);
    }

    struct entrega entrega;
    bool bien = entrega_leer(archivo, &entrega) == SIN_PROBLEMA;
    char *nombre = lab ? nombre_del_lab(lab) : NULL;
    if (bien && nombre && !igual(entrega.lab, nombre))
        bien = quejarse("es una entrega de %s, no de %s", entrega.lab, nombre);
    bien = bien && guardada_de_entrega(&entrega, guardada);
    return bien || quejarse("%s: %s", ruta, queja());
}
