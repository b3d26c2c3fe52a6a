/* scripts/tiempo.sh: ejecuta un comando bajo «time -v», y pasa sus cifras al formato del kit. */
#include "arbol.h"
#include "instrumentos/orden/orden.h"
#include "lineas.h"
#include "salida.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAXRSS, MINFLT, MAJFLT, REAL, USUARIO, SISTEMA, SENAL, DATOS };
enum { SIN_DATO = CAUSA_PROPIA, SIN_RSS };

static const char *const ROTULO[DATOS] = {
    [MAXRSS] = "\tMaximum resident set size (kbytes): ",
    [MINFLT] = "\tMinor (reclaiming a frame) page faults: ",
    [MAJFLT] = "\tMajor (requiring I/O) page faults: ",
    [REAL] = "\tElapsed (wall clock) time (h:mm:ss or m:ss): ",
    [USUARIO] = "\tUser time (seconds): ",
    [SISTEMA] = "\tSystem time (seconds): ",
    [SENAL] = "Command terminated by signal ", /* y entonces da «Exit status: 0» */
};

/* Lo que hay en la línea tras ese principio, o NULL si empieza de otro modo. */
static const char *tras(const char *linea, const char *principio)
{
    return strncmp(linea, principio, strlen(principio)) == 0 ? linea + strlen(principio) : NULL;
}

/* Un tiempo es s.cc, m:ss.cc o, a partir de una hora, h:mm:ss. */
static cifra centesimas(const char *reloj)
{
    char *resto;
    double segundos = strtod(reloj, &resto);
    while (*resto == ':')
        segundos = segundos * 60 + strtod(resto + 1, &resto);
    return (cifra)(segundos * 100 + 0.5);
}

/* Devuelve si time llegó a escribir algo. */
static bool leer_informe(const char *ruta, cifra dato[DATOS])
{
    for (int i = 0; i < DATOS; i++)
        dato[i] = na(SIN_DATO);
    struct lineas informe;
    lineas_abrir(&informe, AT_FDCWD, ruta);
    for (const char *linea; (linea = lineas_leer(&informe));) {
        for (int i = 0; i < DATOS; i++) {
            const char *valor = tras(linea, ROTULO[i]);
            if (valor)
                dato[i] = i >= REAL && i <= SISTEMA ? centesimas(valor) : cifra_leer(&valor);
        }
    }
    lineas_cerrar(&informe);
    if (dato[MAXRSS] == 0) /* es lo que dan los sistemas que no lo miden */
        dato[MAXRSS] = na(SIN_DATO);
    return informe.numero > 0;
}

/* Una señal a todo el grupo, como la de timeout, mata a time. Sus cifras eran las de wait4. */
static void suplir_a_time(const struct lanzamiento *l, cifra us, cifra dato[DATOS])
{
    const struct rusage *uso = &l->uso;
    dato[MAXRSS] = uso->ru_maxrss;
    dato[MINFLT] = uso->ru_minflt;
    dato[MAJFLT] = uso->ru_majflt;
    dato[REAL] = us / 10000;
    dato[USUARIO] = uso->ru_utime.tv_sec * 100 + uso->ru_utime.tv_usec / 10000;
    dato[SISTEMA] = uso->ru_stime.tv_sec * 100 + uso->ru_stime.tv_usec / 10000;
    dato[SENAL] = l->senal;
}

static bool apuntar_al_hijo(const struct proceso *proceso, void *pid)
{
    bool es_time = proceso->pid == *(pid_t *)pid;
    *(pid_t *)pid = proceso->pid;
    return es_time;
}

/* time no le pasa ninguna señal a su comando. */
static pid_t hijo_de(pid_t pid)
{
    struct arbol arbol = {.proc = proc_abrir("/proc")};
    struct proceso padre = proceso_abrir(arbol.proc, pid);
    arbol_recorrer(&arbol, &padre, apuntar_al_hijo, &pid);
    proceso_cerrar(&padre);
    arbol_olvidar(&arbol);
    close(arbol.proc);
    return pid;
}

/* El Rss del proceso entero va en una línea sin sujeto. La salida puede traer otras cosas. */
static cifra rss_de(const char *linea)
{
    linea += strspn(linea, " \t");
    const char *otra = strstr(linea, "; Rss="), *valor = tras(linea, "Rss=");
    if (!valor && otra && linea[strcspn(linea, ":=")] == '=')
        valor = tras(otra, "; Rss=");
    cifra kib = valor ? cifra_leer(&valor) : na(SIN_RSS);
    return valor && tras(valor, " KiB") ? kib : na(SIN_RSS);
}

static void comparar_con_la_foto(cifra pico, const char *ruta)
{
    static char actual[256], foto[256];
    cifra rss = na(SIN_RSS);
    struct lineas salida;
    lineas_abrir(&salida, AT_FDCWD, ruta);
    for (const char *linea; (linea = lineas_leer(&salida));) {
        if (tras(linea, "FASE: "))
            snprintf(actual, sizeof actual, "%s", tras(linea, "FASE: "));
        if (es_na(rss_de(linea)))
            continue;
        rss = rss_de(linea);
        memcpy(foto, actual, sizeof foto);
    }
    lineas_cerrar(&salida);
    fase("el pico y la última foto");
    linea(NULL, en_kib("pico", pico), en_kib("Rss_final", rss),
          solo_si(!es_na(rss), texto("foto", foto)));
    puts(
        "  time da el máximo de toda la vida del proceso; la foto, lo que quedaba en ese "
        "instante.");
}

static void imprimir(const cifra dato[DATOS], int estado)
{
    fase("time -v");
    linea(NULL, en_kib("maxrss", dato[MAXRSS]), cuenta("minflt", dato[MINFLT]),
          cuenta("majflt", dato[MAJFLT]));
    linea(NULL, cociente("real", dato[REAL], 100, 2, "s"),
          cociente("usuario", dato[USUARIO], 100, 2, "s"),
          cociente("sistema", dato[SISTEMA], 100, 2, "s"));
    linea(NULL, cuenta("estado", estado),
          solo_si(!es_na(dato[SENAL]), cuenta("señal", dato[SENAL])));
}

static void ver_si_es_gnu(void *es_gnu, int flujo, const char *bytes, size_t n)
{
    (void)flujo;
    *(bool *)es_gnu |= memmem(bytes, n, "GNU", 3) != NULL;
}

/* El time de BusyBox da picos cuatro veces mayores. */
static const char *buscar_time(void)
{
    const char *ruta = orden_buscar("time");
    if (!ruta)
        orden_fallar("falta GNU time; instálalo con scripts/preparar.sh");
    bool es_gnu = false;
    lanzador_ejecutar(&(struct lanzamiento){.orden = LANZADOR_ORDEN(ruta, "--version"),
                                            .trato = LANZADOR_AUXILIAR,
                                            .flujo = {LANZADOR_NADA, LANZADOR_TUBO, LANZADOR_TUBO},
                                            .al_recibir = ver_si_es_gnu,
                                            .datos = &es_gnu});
    if (!es_gnu)
        orden_fallar("%s no es GNU time, y los demás no miden igual; ejecuta scripts/preparar.sh",
                     ruta);
    return ruta;
}

/* Con «copia», la salida del comando va también a ese archivo. */
static int cronometrar(const char *const *comando, const char *copia, cifra dato[DATOS])
{
    const char *informe = orden_temporal("time");
    struct lanzamiento l = {
        .orden = orden_unir(LANZADOR_ORDEN(buscar_time(), "-v", "-o", informe, "--"), comando),
        .destinatario = hijo_de};
    FILE *archivo = copia ? fopen(copia, "we") : NULL;
    if (copia)
        orden_quitar_fin(&l, archivo);
    cifra inicio = lanzador_ahora_us();
    int estado = lanzador_ejecutar(&l);
    if (archivo)
        fclose(archivo);
    if (copia && l.parada) /* un laboratorio no decide qué hacer con una señal */
        estado = 128 + l.parada;
    if (!leer_informe(informe, dato) && l.senal)
        suplir_a_time(&l, lanzador_ahora_us() - inicio, dato);
    return estado;
}

int main(int argc, char **argv)
{
    char **argumentos = orden_iniciar(argc, argv);
    causa_definir(SIN_DATO, "time no dio ese dato");
    causa_definir(SIN_RSS, "el laboratorio no imprimió su Rss");
    const char *lab = argumentos[0] ? argumentos[0] : "lab07";
    char **resto = argumentos[0] ? argumentos + 1 : argumentos;
    if (strcmp(lab, "--") == 0)
        lab = NULL;
    if (lab && lab[0] == '-')
        orden_no_entiendo(lab);
    if (!lab && !resto[0])
        orden_fallar("falta el comando tras «--»");

    const char *const *comando = lab ? orden_programa(lab, resto) : (const char *const *)resto;
    const char *salida = lab ? orden_temporal("salida") : NULL, *cifras = orden_temporal("cifras");
    cifra dato[DATOS];
    int estado = cronometrar(comando, salida, dato);

    orden_desviar(cifras);
    imprimir(dato, estado);
    if (lab)
        comparar_con_la_foto(dato[MAXRSS], salida);
    if (estado == 0)
        fin();
    orden_desviar(NULL);
    if (orden_puede_guardar()) /* sin dónde guardarlas, las cifras se dan igual */
        orden_guardar(cifras, orden_texto("%s.txt", orden_destino("tiempo", comando[0])));
    orden_mostrar(cifras);
    fflush(stdout);
    if (estado == 128 + SIGINT)
        avisar("interrumpido");
    else if (estado != 0)
        avisar("el comando no acabó bien: estado %d", estado);
    return orden_acabar(estado);
}
