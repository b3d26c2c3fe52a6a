/* Qué hacer tras un diagnóstico. Solo se aconseja lo que se puede hacer con ese programa. */
#include "base/arena.h"
#include "base/texto.h"
#include "frases.h"
#include "lenguajes.h"

#include <errno.h>

static const struct {
    const char *laboratorio, *remedio;
} CONSEJOS[TIPOS] = {
    [CRECE] = {"13", ""},
    [MALLOC] = {"09", ""},
    [MMAP] = {"07", "Cada mmap necesita su munmap, con el mismo tamaño."},
    [HILOS] = {"05", "Cada hilo necesita acabar, y un pthread_join o un pthread_detach."},
    [DESCRIPTORES] = {NULL, "Busca el close, el fclose o el closedir que falta."},
    [ZOMBIS] = {NULL, "Cada fork necesita su wait, o que se ignore SIGCHLD."},
    [PILA] = {"05",
              "Revisa el caso base de la recursión, y pide con malloc las variables grandes."},
    [LIMITE] = {"18", ""},
    [ERROR] = {NULL, ""},
    [ARCHIVOS] = {"19", "Ciérralos y bórralos, o llévalos a un disco."},
    [COPIAS] = {"03", "Separa lo que se escribe, como los contadores, de lo que solo se lee."},
    [RETENIDA] = {"01", "Guarda aparte los bloques que duran, y prueba malloc_trim(0)."},
    [PICO] = {"06", "Un límite de memoria mata por el pico. Si lo carga todo, ve por partes."},
    [ENORMES] = {"02", "Junta los datos, o compara con madvise(MADV_NOHUGEPAGE)."},
    [PEREZOSA] = {"02", "El kernel se los quitará cuando los necesite: no hay que hacer nada."},
    [TABLAS] = {"18", "Cada proceso paga las suyas: usa hilos, o datos menos dispersos."},
};

static const char DOBLE_TRABAJO[] =
    "Puede que lo necesite. Dale el doble de trabajo: si ocupa el doble, y no le hace falta "
    "recordar lo ya hecho, es una fuga.";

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

static bool es_ajeno(const struct hallazgo *h)
{
    return h->proceso && !es_del_usuario(h->proceso) && !(h->dueno && h->dueno->propio);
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

static const char *remedio_del_error(const struct error_de_memoria *error)
{
    static const char *const REMEDIOS[][2] = {
        {"liberado", "Libéralo después de su último uso, o copia antes lo que necesites."},
        {"dos_veces", "Cada bloque necesita un solo dueño, que es quien lo libera."},
        {"no_es_bloque", "Libera solo lo que te dio malloc, y sin haber movido el puntero."},
        {"después",
         "Compara el tamaño que pides con el mayor índice. Una cadena ocupa un byte más."},
        {"antes", "Busca un índice negativo."},
        {"nulo", "Mira de dónde viene ese puntero, y compruébalo antes de usarlo."},
        {"sin_inicializar", "Dale un valor al crearlo: malloc no pone ceros, y calloc sí."},
        {"pila_muerta", "Lo que deba sobrevivir a una función, pídelo con malloc."},
        {"recursión", "Revisa su caso base, o hazlo con un bucle."},
        {"marco_grande", "Pide con malloc las variables grandes."},
        {"mezcla", ""},
        {"solape", ""},
        {"tamaño", ""}};
    for (size_t i = 0; i < CUANTOS(REMEDIOS); i++)
        if (igual(error->que, REMEDIOS[i][0]))
            return REMEDIOS[i][1];
    return "Memcheck no ve si te sales de un array local o global. Para ver en qué línea, compila "
           "con «-g -fsanitize=address», y ejecuta el programa solo.";
}

static const char *remedio_de(const struct registro *r, const struct hallazgo *h)
{
    if (h->tipo == MMAP && h->archivo && empieza(h->archivo, "/SYSV"))
        return "Son segmentos de System V: cada shmat necesita su shmdt.";
    if (h->tipo == COPIAS && lenguaje_de(h->proceso))
        return "Al leer un objeto, el intérprete ya escribe en él: guarda los datos en un array.";
    if (h->tipo == LIMITE && h->dueno)
        return "Comprueba lo que devuelve malloc, y mira si necesita tanto.";
    if (h->tipo == LIMITE)
        return "«journalctl -k» dice a quién ha matado el kernel.";
    if (h->error)
        return remedio_del_error(h->error);
    if (h->forma == SE_PIERDE && h->tipo == MALLOC)
        return "Hay que liberarla antes de olvidar su puntero.";
    if (h->forma == QUIZA_SE_PIERDE)
        return "Muchas bibliotecas los guardan así a propósito: mira si son más con más trabajo.";
    if (h->forma == QUEDO && h->tipo == MALLOC)
        return es_de_memcheck(r) ? "No está perdido, porque aún lo apunta. Si es más cuanto más "
                                   "dura el programa, falta un límite."
                                 : "Solo importa si es más cuanto más dura el programa.";
    if (h->tipo <= MMAP && h->gravedad == AVISO && h->forma != QUEDO)
        return DOBLE_TRABAJO;
    if (h->tipo <= MMAP && es_ajeno(h))
        return "Si es una caché, busca en su manual cómo ponerle un límite.";
    return CONSEJOS[h->tipo].remedio;
}

void aconsejar(struct pagina pagina, const struct registro *r, const struct hallazgo *h)
{
    const struct lenguaje *lenguaje = lenguaje_de(h->proceso);
    if (lenguaje && (h->tipo == CRECE || h->tipo == PICO)) {
        remitir_al_lenguaje(pagina, r, lenguaje);
        return;
    }
    const char *laboratorio = CONSEJOS[h->tipo].laboratorio;
    const char *consejo =
        componer("%s %s %s", remedio_de(r, h), para_ver_la_linea(r, h),
                 laboratorio ? componer("Lo explica el laboratorio %s.", laboratorio) : "");
    consejo = cambiar(consejo, "  ", " ");
    bool sin_linea = h->forma == FALLO && h->tipo != LIMITE;
    bool sin_liberar = h->tipo == MALLOC && h->forma != SE_DEVOLVIO && !es_ajeno(h);
    bool tendria_dueno = h->tipo <= HILOS || h->tipo == PICO;

    if (igual(r->metodo, "kernel") && tendria_dueno) {
        parrafo(pagina, "%s Para saber quién lo pide, arráncalo con la sonda:", consejo);
        sugerir(pagina, r, "");
    } else if (!es_de_memcheck(r) && (sin_linea || sin_liberar)) {
        parrafo(pagina, "%s Para saber %s:", consejo,
                sin_linea ? "qué pasó y en qué línea" : "si lo pierde o lo guarda");
        sugerir(pagina, r, " --heap");
    } else if (h->tipo == CRECE) {
        parrafo(pagina, "%s Mientras corre, «pmap -x PID» dice qué mapeo sube.", consejo);
    } else {
        parrafo(pagina, "%s", consejo);
    }
    if (sin_linea && igual(r->metodo, "sonda") && !*r->sin_sonda) {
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
    if (es_de_memcheck(r) && d->sin_ver) {
        parrafo(pagina, "Sin Valgrind se puede ver, al menos, si crece:");
        sugerir(pagina, r, "");
    } else if (es_de_memcheck(r)) {
        parrafo(pagina,
                "Memcheck no ve los desbordamientos de arrays locales o globales: para eso, "
                "compila con -fsanitize=address. Tampoco ve mmap, ni lo que crece y se libera al "
                "final. Eso lo ve:");
        sugerir(pagina, r, "");
    } else if (d->muy_breve) {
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
