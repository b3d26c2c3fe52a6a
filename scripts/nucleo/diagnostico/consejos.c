/* Qué hacer tras un diagnóstico. Solo se aconseja lo que se puede hacer con ese programa. */
#include "base/texto.h"
#include "lenguajes.h"
#include "relato.h"

#include <errno.h>

/* El script se nombra como lo escribió el usuario: instalado, se llama memlab-memoria. */
static void sugerir(struct pagina pagina, const struct registro *r, const char *opcion)
{
    const char *script = program_invocation_name, *nombre = program_invocation_short_name;
    script =
        componer("%.*s%s", (int)(nombre - script), script, cambiar(nombre, "massif", "memoria"));
    const char *plazo =
        r->plazo && r->detenido ? componer(" --duracion %lld", (r->plazo + 999) / 1000) : "";
    escribir_orden(pagina,
                   el_mismo_comando(r, componer("%s%s%s", para_la_shell(script), opcion, plazo)));
}

static void remitir_al_lenguaje(struct pagina pagina, const struct registro *r,
                                const struct lenguaje *lenguaje)
{
    parrafo(pagina, "Es %s: lo que ocupa puede ser basura aún sin recoger. %s:", lenguaje->nombre,
            lenguaje->consejo);
    if (lenguaje->variables)
        escribir_orden(pagina, el_mismo_comando(r, lenguaje->variables));
    if (lenguaje->despues)
        escribir_orden(pagina, lenguaje->despues);
}

/* Qué falta para ver la línea, si está en manos del usuario. */
static const char *para_ver_la_linea(const struct registro *r, const struct hallazgo *h)
{
    struct camino camino = camino_del_hallazgo(h);
    if (!camino.n || strchr(camino.marcos[0].lugar, ':') || es_ajeno(h))
        return "";
    if (*r->sin_nombres)
        return componer("No se sabe la línea, porque %s.", r->sin_nombres);
    if (camino_es_propio(camino))
        return "Para ver la línea, compila con -g.";
    return "Si el programa es tuyo, compílalo con -g y sin strip para ver la línea.";
}

void aconsejar(struct pagina pagina, const struct registro *r, const struct hallazgo *h)
{
    const struct lenguaje *lenguaje = lenguaje_de(h->proceso);
    if (lenguaje && (h->tipo == CRECE || h->tipo == PICO)) {
        remitir_al_lenguaje(pagina, r, lenguaje);
        return;
    }
    const char *laboratorio = TEXTOS[h->tipo].laboratorio;
    const char *consejo =
        componer("%s %s %s", explicar(r, h).remedio, para_ver_la_linea(r, h),
                 laboratorio ? componer("Lo explica el laboratorio %s.", laboratorio) : "");
    consejo = cambiar(consejo, "  ", " ");
    bool es_un_error = h->forma == FALLO && h->tipo != LIMITE;
    bool sin_liberar = h->tipo == MALLOC && h->forma != SE_DEVOLVIO && !es_ajeno(h);
    bool tendria_dueno = es_memoria_pedida(h) || h->tipo == HILOS || h->tipo == PICO;

    if (r->metodo == SIN_SONDA && tendria_dueno) {
        parrafo(pagina, "%s Para saber quién lo pide, arráncalo con la sonda:", consejo);
        sugerir(pagina, r, "");
    } else if (r->metodo != CON_MEMCHECK && (es_un_error || sin_liberar)) {
        parrafo(pagina, "%s Para saber %s:", consejo,
                es_un_error ? "qué pasó y en qué línea" : "si lo pierde o lo guarda");
        sugerir(pagina, r, " --heap");
    } else if (h->tipo == CRECE) {
        parrafo(pagina, "%s Mientras corre, «pmap -x PID» dice qué mapeo sube.", consejo);
    } else {
        parrafo(pagina, "%s", consejo);
    }
    if (es_un_error && r->metodo == CON_SONDA && !*r->sin_sonda) {
        parrafo(pagina, "Si solo falla al medirlo, quita la sonda:");
        sugerir(pagina, r, " --sin-sonda");
    }
}

void aconsejar_sin_hallazgos(struct pagina pagina, const struct diagnostico *d)
{
    const struct registro *r = d->registro;
    bool es_suyo = false, estimado = false;
    for (const struct proceso *p = r->procesos; p < r->procesos + r->n_procesos; p++) {
        es_suyo |= p->con_sonda && es_del_usuario(p);
        estimado |= p->con_sonda && es_del_usuario(p) && !p->sonda.exacta;
    }
    if (r->metodo == CON_MEMCHECK && d->sin_ver) {
        parrafo(pagina, "Sin Valgrind se puede ver, al menos, si crece:");
        sugerir(pagina, r, "");
    } else if (r->metodo == CON_MEMCHECK) {
        parrafo(pagina,
                "Memcheck no ve los desbordamientos de arrays locales o globales: para eso, "
                "compila con -fsanitize=address. Tampoco ve mmap, ni lo que crece y se libera al "
                "final. Eso lo ve:");
        sugerir(pagina, r, "");
    } else if (r->metodo == SIN_SONDA && d->sin_ver && !*r->sin_ver) { /* duró muy poco */
        parrafo(pagina, "Dale más trabajo, o míralo más tiempo.");
    } else if (r->detenido) {
        parrafo(pagina,
                "Solo vale para lo que hizo mientras se miró: un servidor necesita carga%s.",
                estimado ? ", y una fuga lenta de bloques pequeños, más tiempo" : "");
    } else if (es_suyo && !d->sin_ver) {
        parrafo(pagina, "Esto no ve los accesos indebidos%s. Para eso:",
                estimado ? " ni, con tantos bloques, uno pequeño que se pierda" : "");
        sugerir(pagina, r, " --heap");
    }
}
