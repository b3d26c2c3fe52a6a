/* El diagnóstico, contado: qué pasa, a qué ritmo, en qué proceso, qué hacer y dónde se aprende. */
#include "frases.h"
#include "instrumentos/orden/orden.h"
#include "prosa.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

enum { A_LA_VISTA = 5 };

static const struct {
    const char *nombre, *laboratorio;
} TIPOS[TIPOS_DE_HALLAZGO] = {
    [H_CRECE] = {"crece", "13"},
    [H_MALLOC] = {"malloc", "09"},
    [H_MMAP] = {"mmap", "07"},
    [H_HILOS] = {"hilos", "05"},
    [H_DESCRIPTORES] = {"descriptores", NULL},
    [H_ARCHIVOS] = {"archivos", "19"},
    [H_COPIAS] = {"copias", "03"},
    [H_RETENIDA] = {"retenida", "01"},
    [H_PICO] = {"pico", "06"},
    [H_ENORMES] = {"enormes", "02"},
    [H_PEREZOSA] = {"perezosa", "02"},
    [H_TABLAS] = {"tablas", "18"},
};

/* En un intérprete, la función de C que pide la memoria no le dice nada a quien escribió el
 * programa. */
static const char *herramienta_de(const char *proceso)
{
    static const char *const HERRAMIENTAS[][2] = {
        {"python",
         "Es Python: tracemalloc dice qué línea tuya pide la memoria (python3 -X tracemalloc)."},
        {"node", "Es Node: «node --heap-prof» dice qué función tuya pide la memoria."},
        {"lua",
         "Es Lua: mira collectgarbage(\"count\") tras un collectgarbage(), en varios puntos de tu "
         "programa."},
        {"java", "Es Java: «jcmd PID GC.class_histogram» dice qué objetos ocupan la memoria."},
    };
    for (size_t i = 0; i < sizeof HERRAMIENTAS / sizeof *HERRAMIENTAS; i++) {
        size_t n = strlen(HERRAMIENTAS[i][0]);
        if (strncmp(proceso, HERRAMIENTAS[i][0], n) == 0 &&
            !proceso[n + strspn(proceso + n, "0123456789.jits")])
            return HERRAMIENTAS[i][1];
    }
    return NULL;
}

/* « < datos.txt», si el comando leía de un archivo: sin eso, repetido esperaría al teclado. */
static const char *redireccion(void)
{
    char ruta[PATH_MAX];
    struct stat entrada;
    if (!realpath("/proc/self/fd/0", ruta) || stat(ruta, &entrada) == -1 ||
        !S_ISREG(entrada.st_mode))
        return "";
    return orden_texto(" < %s", como_orden(LANZADOR_ORDEN(ruta), "ENTRADA"));
}

/* «scripts/massif.sh» para «scripts/memoria.sh»; instalados se llaman de otro modo, pero a juego.
 */
static const char *script_hermano(const char *script, const char *nombre)
{
    const char *barra = strrchr(script, '/'), *propio = strstr(barra ? barra : script, "memoria");
    if (!propio)
        return orden_del_kit(orden_texto("scripts/%s.sh", nombre));
    return orden_texto("%.*s%s%s", (int)(propio - script), script, nombre,
                       propio + strlen("memoria"));
}

/* El mismo comando, listo para pegar. */
static void sugerir(const struct diagnostico *d, const char *para, const char *script,
                    const char *opcion)
{
    const struct vigilancia *v = d->caso->vigilancia;
    const char *duracion =
        v->cumplida ? orden_texto(" --duracion %lld", (v->duracion_us + SEGUNDO - 1) / SEGUNDO)
                    : "";
    const char *programa =
        como_orden(LANZADOR_ORDEN(script_hermano(d->script, script)), orden_texto("%s.sh", script));
    decir("%s%s:", para, v->pid ? ", arráncalo así" : "");
    decir_punto_y_aparte();
    printf("    %s %s%s -- %s%s\n", programa, opcion, duracion,
           como_orden((const char *const *)v->orden, "COMANDO"), v->pid ? "" : redireccion());
}

/* Lo siguiente que hacer con el peor hallazgo. */
static void aconsejar(const struct diagnostico *d, const struct hallazgo *h)
{
    bool tiene_dueno = h->tipo <= H_MMAP || h->tipo == H_PICO || h->tipo == H_DESCRIPTORES;
    const char *herramienta = herramienta_de(h->proceso);
    bool confirmada = d->memcheck.perdidos / KIB > h->kib / 2;
    if (h->hasta_salir && h->tipo <= H_MMAP && !confirmada)
        decir(
            "Creció hasta terminar, y en una sola ejecución un trabajo por lotes se ve igual que "
            "una fuga. Dale el doble de trabajo: si ocupa el doble y no necesita recordar lo ya "
            "hecho, es una fuga. ");
    if (h->autor && h->autor->nombre.falta && !herramienta)
        decir("Falta el sitio exacto: %s. ", h->autor->nombre.falta);
    if (herramienta && tiene_dueno)
        decir("%s", herramienta);
    else if (tiene_dueno && !d->caso->con_quien)
        sugerir(d, "Para saber qué función pide la memoria", "memoria", "--quien");
    else if (h->tipo == H_MALLOC && !d->memcheck.consultado)
        sugerir(d, "Para saber si se pierden o solo se acumulan", "memoria", "--heap");
    else if (h->tipo == H_DESCRIPTORES || h->tipo == H_ARCHIVOS)
        decir("Mientras corre, «ls -l /proc/PID/fd» dice cuáles son.");
    else if (h->tipo == H_HILOS)
        decir(
            "Mientras corre, «ps -L PID» muestra los hilos vivos, y «pmap PID», todas las pilas.");
    else if (h->tipo == H_MMAP || h->tipo == H_CRECE)
        decir("Mientras corre, «pmap -x PID» dice qué mapeo sube.");
    else if (h->leidos && h->autor && h->autor->bloques >= MIN_UNIDADES && !h->autor->al_final)
        decir(
            "Liberó esos bloques y terminó enseguida. Si tu duda es si esa RAM vuelve, déjalo "
            "esperando: dale la entrada con «(cat DATOS && sleep 1) |».");
    else if (h->tipo != H_MALLOC && h->tipo != H_PEREZOSA)
        decir("Tras cambiarlo, repite esta medida y compara.");
    decir_punto_y_aparte();
}

/* La de todos juntos; pero de un solo proceso que no descansó, su propio reloj da una más fiel. */
static struct tendencia tendencia_de(const struct caso *caso)
{
    const struct expediente *e = caso_expediente(caso, caso->resumen.mayores[0].pid);
    if (e && caso->resumen.pico.procesos == 1 && trabajo_us(e) > vida_us(e) * 7 / 8)
        return serie_tendencia(&e->series[PROPIA], CRECER_KIB);
    return caso->resumen.tendencia;
}

/* Una caché que se llena y una fuga que cesa hacen las mismas llamadas: las separa Memcheck. */
static void contar_que_paro(const struct diagnostico *d, struct tendencia tendencia)
{
    decir(
        ". Subió %s poco a poco, y paró antes del final. Puede ser una caché que se llenó, o una "
        "fuga que se quedó sin trabajo: dale el doble de trabajo, y mira si ocupa más. ",
        en_mib(tendencia.subida));
    for (const struct autor *a = d->autores.de; a < d->autores.de + d->autores.n; a++) {
        if (serie_tendencia(&a->vivos, 0).sostenida <= tendencia.sostenida / 2)
            continue;
        bool sin_liberar = a->al_final > tendencia.subida / 2;
        decir("Lo pidió sobre todo %s, y %s. ", frase_autor(a),
              sin_liberar ? "no se liberó" : "se liberó al final");
        if (sin_liberar && a->clase == QUIEN_MALLOC && !d->memcheck.consultado)
            sugerir(d, "Para saber si se perdió", "memoria", "--heap");
        return;
    }
}

static void contar_que_esta_bien(const struct diagnostico *d)
{
    const struct caso *caso = d->caso;
    const struct pss *pss = &caso->resumen.lupa.pss;
    struct tendencia tendencia = tendencia_de(caso);
    cifra us = caso_duracion_us(caso), pico = MAX(caso->vigilancia->registrado, pss->mayor);
    decir("No se vio ningún problema en %s s",
          en_decimal((double)MAX(us, SEGUNDO / 100) / SEGUNDO));
    if (pico > 0)
        decir(": llegó a ocupar %s", en_mib(pico));
    if (us < BREVE_US)
        decir(". Es muy poco tiempo para saber si crece: dale más trabajo. ");
    else if (tendencia.crece)
        decir(
            ". Al final aún subía, pero como sube cualquiera mientras arranca o carga sus datos: "
            "míralo más tiempo. ");
    else if (tendencia.sostenida > KIB && !tendencia.baja)
        contar_que_paro(d, tendencia);
    else
        decir(", y al final no crecía. Si es un servidor, mídelo mientras recibe trabajo. ");
    if (!caso->con_quien && pico >= 8L * KIB)
        sugerir(d, "Para saber de quién es esa memoria", "memoria", "--quien");
    decir_punto_y_aparte();
}

static void contar_como_acabo(const struct diagnostico *d)
{
    const struct vigilancia *v = d->caso->vigilancia;
    const struct lanzamiento *comando = &v->comando;
    int senal = comando->senal;
    if (!senal && comando->estado > 128 && comando->estado < 128 + SIGSYS)
        senal = comando->estado - 128;
    if (!senal || comando->parada || v->cumplida)
        return;
    if (comando->senal)
        decir("El programa murió por la señal SIG%s. ", lanzador_nombre_de_senal(senal));
    else
        decir(
            "Terminó con estado %d, el que da una shell si su programa muere por la señal SIG%s. ",
            comando->estado, lanzador_nombre_de_senal(senal));
    if (senal == SIGKILL)
        decir(
            "Si no lo mataste tú, pudo ser el kernel por falta de memoria: lo dice «journalctl -k» "
            "(laboratorio 19).");
    else if (senal == SIGSEGV || senal == SIGBUS || senal == SIGABRT)
        sugerir(d, "Si fue por un uso indebido de la memoria, esto dice en qué línea", "massif",
                "--memcheck");
    decir_punto_y_aparte();
}

static void contar_lo_de_memcheck(const struct diagnostico *d)
{
    const struct segunda_opinion *m = &d->memcheck;
    cifra minimo = d->n ? MAX(KIB, d->hallazgos[0].kib * KIB / 100) : 0; /* para no distraer */
    if (m->perdidos > minimo && m->perdidos < KIB && strstr(m->autor.nombre.funcion, "???"))
        decir(
            "Memcheck, en otra ejecución, da por perdidos solo %lld bytes, en código sin "
            "símbolos. ",
            m->perdidos);
    else if (m->perdidos > minimo)
        decir("Memcheck, en otra ejecución, da por perdidos %s: sobre todo, de %s. ",
              m->perdidos < 10 * KIB ? orden_texto("%lld bytes", m->perdidos)
                                     : en_mib(m->perdidos / KIB),
              frase_autor(&m->autor));
    const struct hallazgo *h = diagnostico_buscar(d, H_MALLOC);
    if (h && m->revisado && m->perdidos / KIB < h->kib / 100)
        decir(
            "Según Memcheck, esos bloques no se pierden, sino que se acumulan: el programa aún los "
            "guarda. Ponle un límite a lo que recuerda (laboratorio 10).");
    decir_punto_y_aparte();
}

void diagnostico_imprimir(const struct diagnostico *d)
{
    int n = MIN(d->n, A_LA_VISTA);
    fase("diagnóstico");
    linea(NULL, cuenta("hallazgos", n),
          solo_si(d->caso->vigilancia->con_ocultos, cuenta("parcial", 1)));
    for (const struct hallazgo *h = d->hallazgos; h < d->hallazgos + n; h++) {
        struct quien_dueno nombre =
            h->autor ? h->autor->nombre : (struct quien_dueno){"", "", "", NULL};
        linea(quien("hallazgo %d", (int)(h - d->hallazgos) + 1),
              texto("tipo", TIPOS[h->tipo].nombre), en_kib("tamaño", h->kib), cuenta("PID", h->pid),
              solo_si(*nombre.funcion, texto("función", nombre.funcion)),
              solo_si(*nombre.lugar, texto("lugar", nombre.lugar)),
              solo_si(h->cantidad, cuenta("cantidad", h->cantidad)));
    }
    putchar('\n');
    const char *sin_duenos = d->caso->con_quien ? autores_por_que_no(d->caso, &d->autores) : NULL;
    if (sin_duenos)
        decir("No se sabe quién pide la memoria: %s.", sin_duenos);
    if (d->caso->resumen.lupa.causa)
        decir(" No se pudo leer todo de algún proceso (%s): puede faltar algún hallazgo.",
              causa_texto(d->caso->resumen.lupa.causa));
    decir_punto_y_aparte();
    for (const struct hallazgo *h = d->hallazgos; h < d->hallazgos + n; h++) {
        frase_hallazgo(d->caso, h);
        bool repetido = diagnostico_buscar(d, h->tipo) != h;
        if (TIPOS[h->tipo].laboratorio && !repetido)
            decir("Lo explica el laboratorio %s.", TIPOS[h->tipo].laboratorio);
        decir_punto_y_aparte();
    }
    if (n == 0)
        contar_que_esta_bien(d);
    contar_lo_de_memcheck(d);
    if (n > 0)
        aconsejar(d, d->hallazgos);
    contar_como_acabo(d);
}
