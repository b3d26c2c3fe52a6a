#include "niveles.h"
#include "ceros.h"

#include <string.h>
#include <sys/param.h>

static bool superar(struct nivel *nivel, struct nivel ahora)
{
    if (ahora.kib <= nivel->kib)
        return false;
    *nivel = ahora;
    return true;
}

void niveles_anotar(struct niveles *niveles, const struct grupo *grupo, const struct punto *punto,
                    const struct inventario_total *total)
{
    superar(&niveles->tablas, (struct nivel){.kib = punto->memoria.tablas,
                                             .procesos = punto->procesos,
                                             .pid = grupo->miembros[0].pid});
    if (total->us != punto->us)
        return;
    cifra sin_mapear = MAX(0, total->en_archivos - MAX(punto->memoria.compartida, 0));
    serie_anotar(&niveles->serie_de_archivos, punto->us, sin_mapear);
    struct nivel ahora = {sin_mapear, punto->privada, .pid = total->mayor.pid};
    if (superar(&niveles->archivos, ahora))
        memcpy(niveles->archivo, total->mayor.nombre, sizeof niveles->archivo);
}

static void anotar_copias(struct niveles *niveles, const struct grupo *grupo, cifra copiada)
{
    const struct miembro *heredero = grupo->miembros;
    for (size_t i = 0; i < grupo->n; i++)
        if (grupo->miembros[i].heredada > heredero->heredada)
            heredero = &grupo->miembros[i];
    if (heredero->heredada)
        superar(&niveles->copias,
                (struct nivel){copiada, heredero->heredada, (cifra)grupo->n, heredero->pid});
}

void niveles_de_smaps(struct niveles *niveles, const struct grupo *grupo,
                      const struct detalle *detalle, cifra copiada)
{
    const struct partes *con_enormes = detalle->partes, *con_perezosa = detalle->partes;
    for (const struct partes *p = detalle->partes; p < detalle->partes + MAX_MAYORES; p++) {
        if (p->enormes > con_enormes->enormes)
            con_enormes = p;
        if (p->perezosa > con_perezosa->perezosa)
            con_perezosa = p;
    }
    anotar_copias(niveles, grupo, copiada);
    superar(&niveles->perezosa,
            (struct nivel){detalle->perezosa, detalle->rss, .pid = con_perezosa->pid});

    bool primeras = !niveles->enormes.kib;
    if (!superar(&niveles->enormes,
                 (struct nivel){detalle->enormes, detalle->rss, .pid = con_enormes->pid}))
        return;
    struct proceso proceso = proceso_abrir(grupo->proc, con_enormes->pid);
    cifra a_ceros = paginas_a_ceros(&proceso, con_enormes->de_las_enormes);
    proceso_cerrar(&proceso);
    if (primeras || !es_na(a_ceros)) /* si ya se iba, vale lo de antes */
        niveles->a_ceros = a_ceros;
}

static void imprimir(const char *sujeto, struct nivel nivel, struct medida una, struct medida otra)
{
    if (nivel.kib > 0)
        linea(sujeto, en_kib("tamaño", nivel.kib), en_kib("junto_a", nivel.junto_a),
              cuenta("PID", nivel.pid), solo_si(nivel.procesos, cuenta("procesos", nivel.procesos)),
              una, otra);
}

void niveles_imprimir(const struct niveles *niveles, cifra mayor_pss, const char *sin_ver)
{
    struct texto_de_serie sitio;
    struct nivel tablas = niveles->tablas;
    tablas.junto_a = mayor_pss;

    fase("niveles");
    imprimir("copias", niveles->copias, NADA, NADA);
    imprimir("archivos", niveles->archivos, texto("nombre", niveles->archivo),
             serie_medida("serie", &niveles->serie_de_archivos, &sitio));
    imprimir("enormes", niveles->enormes, cuenta("a_ceros", niveles->a_ceros), NADA);
    imprimir("perezosa", niveles->perezosa, NADA, NADA);
    imprimir("tablas", tablas, NADA, NADA);
    if (sin_ver)
        linea("sin_ver", texto("causa_texto", sin_ver));
}
