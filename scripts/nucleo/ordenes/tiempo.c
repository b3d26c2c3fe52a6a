/* scripts/tiempo.sh: ejecuta un comando bajo «time -v», y pasa sus cifras al formato del kit. */
#include "base/orden/argumentos.h"
#include "base/texto.h"
#include "nucleo/formato/consulta.h"
#include "nucleo/kit/kit.h"
#include "ordenes.h"
#include "programa.h"

#include <math.h>
#include <stdlib.h>

enum campo { MAXRSS, MINFLT, MAJFLT, REAL, USUARIO, SISTEMA, SENAL, DATOS };

static const struct {
    const char *clave, *unidad, *rotulo;
} CAMPOS[DATOS] = {
    {"maxrss", " KiB", "\tMaximum resident set size (kbytes): "},
    {"minflt", "", "\tMinor (reclaiming a frame) page faults: "},
    {"majflt", "", "\tMajor (requiring I/O) page faults: "},
    {"real", " s", "\tElapsed (wall clock) time (h:mm:ss or m:ss): "},
    {"usuario", " s", "\tUser time (seconds): "},
    {"sistema", " s", "\tSystem time (seconds): "},
    {"señal", "", "Command terminated by signal "}, /* y entonces da «Exit status: 0» */
};

static const char SIN_DATO[] = "; causa=\"time no dio ese dato\"";

/* Es un número o, si es un tiempo largo, m:ss.cc o h:mm:ss. */
static double leer_dato(char *texto)
{
    double valor = strtod(texto, &texto);
    while (*texto == ':')
        valor = valor * 60 + strtod(texto + 1, &texto);
    return valor;
}

/* Lo que falta queda en NAN. Devuelve si time llegó a escribir algo. */
static bool leer_informe(const char *ruta, double dato[DATOS])
{
    for (enum campo i = 0; i < DATOS; i++)
        dato[i] = NAN;
    struct por_lineas informe = {0};
    leer_archivo(ruta, MAX_SALIDA_MIB, &informe.resto);
    for (char *linea; (linea = siguiente_linea(&informe));)
        for (enum campo i = 0; i < DATOS; i++)
            if (empieza(linea, CAMPOS[i].rotulo))
                dato[i] = leer_dato(linea + strlen(CAMPOS[i].rotulo));
    if (dato[MAXRSS] == 0) /* es lo que dan los sistemas que no lo miden */
        dato[MAXRSS] = NAN;
    return informe.numero > 0;
}

/* Una señal a todo el grupo, como la de timeout, mata a time. Sus cifras eran las de wait4. */
static void suplir_a_time(const struct lanzamiento *l, long long us, double dato[DATOS])
{
    const struct rusage *uso = &l->uso;
    dato[MAXRSS] = (double)uso->ru_maxrss;
    dato[MINFLT] = (double)uso->ru_minflt;
    dato[MAJFLT] = (double)uso->ru_majflt;
    dato[REAL] = (double)us / 1e6;
    dato[USUARIO] = (double)uso->ru_utime.tv_sec + (double)uso->ru_utime.tv_usec / 1e6;
    dato[SISTEMA] = (double)uso->ru_stime.tv_sec + (double)uso->ru_stime.tv_usec / 1e6;
    dato[SENAL] = l->senal;
}

/* time no le pasa ninguna señal a su comando, así que se las mandamos directamente. */
static pid_t hijo_de(pid_t pid)
{
    struct contenido hijos;
    leer_archivo(componer("/proc/%d/task/%d/children", pid, pid), 1, &hijos);
    return hijos.n ? (pid_t)strtol(hijos.bytes, NULL, 10) : pid;
}

/* El time de BusyBox da picos cuatro veces mayores. */
static const char *buscar_time(void)
{
    const char *ruta = buscar_programa("time");
    if (!ruta)
        fallar("falta GNU time; instálalo con scripts/preparar.sh");
    struct captura version = capturar((struct comando){LISTA(ruta, "--version"), .callado = true});
    if (!strstr(version.salida.bytes, "GNU") && !strstr(version.errores.bytes, "GNU"))
        fallar("%s no es GNU time, y los demás no miden igual; ejecuta scripts/preparar.sh", ruta);
    return ruta;
}

/* Con «copia», el comando es un laboratorio, y su salida va también a ese archivo. */
static int cronometrar(const char *const *comando, const char *copia, double dato[DATOS])
{
    const char *informe = ruta_temporal("time");
    struct lanzamiento l = {
        .orden = unir_listas(LISTA(buscar_time(), "-v", "-o", informe, "--"), comando),
        .destinatario = hijo_de};
    FILE *archivo = copia ? fopen(copia, "we") : NULL;
    if (copia)
        quitar_fin(&l, archivo);
    long long inicio = lanzador_ahora_us();
    int estado = lanzador_ejecutar(&l);
    if (archivo)
        fclose(archivo);
    if (!leer_informe(informe, dato) && l.senal)
        suplir_a_time(&l, lanzador_ahora_us() - inicio, dato);
    return copia && l.parada ? 128 + l.parada : estado; /* un laboratorio no atiende señales */
}

static void escribir_linea_de(FILE *destino, const double dato[DATOS], enum campo primero,
                              enum campo ultimo, int decimales)
{
    bool falta = false;
    for (enum campo i = primero; i <= ultimo; i++) {
        fprintf(destino, "%s%s=", i == primero ? "  " : "; ", CAMPOS[i].clave);
        if (isnan(dato[i]))
            fputs("NA", destino);
        else
            fprintf(destino, "%.*f%s", decimales, dato[i], CAMPOS[i].unidad);
        falta |= isnan(dato[i]);
    }
    fprintf(destino, "%s\n", falta ? SIN_DATO : "");
}

/* El Rss del proceso entero es el que no tiene sujeto. Devuelve su parte de la línea, o NULL. */
static char *ultima_foto(const char *ruta)
{
    struct contenido texto;
    struct lectura salida;
    if (!leer_archivo(ruta, MAX_SALIDA_MIB, &texto) || !leer_salida(texto, ruta, &salida))
        return NULL;
    struct selector rss = selector_de("Rss");
    for (size_t fase = salida.n_fases; fase-- > 0;) {
        const struct medida *medida = buscar(&salida, fase, &rss, NULL);
        if (medida && igual(medida->unidad, "KiB") && es_numero(medida->valor))
            return componer("Rss_final=%s KiB; foto=%s", medida->valor,
                            con_comillas(salida.fases[fase].nombre));
    }
    return NULL;
}

static void comparar_con_la_foto(FILE *destino, double pico, const char *foto)
{
    fprintf(destino, "\nFASE: el pico y la última foto\n  pico=%s; %s%s\n",
            isnan(pico) ? "NA" : componer("%.0f KiB", pico),
            foto
                ? foto
                : "Rss_final=NA; causa=\"el laboratorio no imprimió su Rss en el formato del kit\"",
            foto && isnan(pico) ? SIN_DATO : "");
    fputs(
        "  time da el máximo de toda la vida del proceso; la foto, lo que quedaba en ese "
        "instante.\n",
        destino);
}

static struct contenido redactar(const double dato[DATOS], int estado, const char *salida)
{
    struct contenido cifras;
    FILE *destino = escribir_en(&cifras);
    fputs("\nFASE: time -v\n", destino);
    escribir_linea_de(destino, dato, MAXRSS, MAJFLT, 0);
    escribir_linea_de(destino, dato, REAL, SISTEMA, 2);
    fprintf(destino, "  estado=%d%s\n", estado,
            isnan(dato[SENAL]) ? "" : componer("; señal=%.0f", dato[SENAL]));
    if (salida)
        comparar_con_la_foto(destino, dato[MAXRSS], ultima_foto(salida));
    if (estado == 0)
        fputs("\nFIN\n", destino);
    fclose(destino);
    return cifras;
}

int medir_con_time(char **argumentos)
{
    const char *lab = *argumentos ? *argumentos++ : "lab07", *salida = NULL;
    const char *const *comando = (const char *const *)argumentos;
    if (igual(lab, "--") && !*comando)
        fallar("falta el comando tras «--»");
    if (!igual(lab, "--")) {
        if (*lab == '-')
            no_entiendo(lab);
        comando = unir_listas(LISTA(exigir_programa(lab)), comando);
        salida = ruta_temporal("salida");
    }

    double dato[DATOS];
    int estado = cronometrar(comando, salida, dato);
    struct contenido cifras = redactar(dato, estado, salida);
    if (se_puede_guardar()) /* sin dónde guardarlas, las cifras se dan igual */
        publicar(cifras, componer("%s.txt", destino_de("tiempo", *comando)), NULL);
    fputs(cifras.bytes, stdout);
    if (estado == 128 + SIGINT)
        avisar("interrumpido");
    else if (estado != 0)
        avisar("el comando no acabó bien: estado %d", estado);
    return estado;
}
