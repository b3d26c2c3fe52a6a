/* scripts/memoria.sh: sigue a un programa, guarda lo medido y lo cuenta en una pantalla. */
#include "instrumentos/heap/heap.h"
#include "instrumentos/orden/orden.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static struct vigilancia vigilancia;
static struct caso caso = {.vigilancia = &vigilancia};
static struct diagnostico diagnostico;
static bool con_heap;

static cifra entero(const char *opcion, cifra maximo)
{
    const char *resto = optarg;
    cifra valor = cifra_leer(&resto);
    if (*resto || valor < 1 || valor > maximo)
        orden_fallar("%s necesita un número entero entre 1 y %lld, no «%s»", opcion, maximo,
                     optarg);
    return valor;
}

static cifra duracion_us(void)
{
    enum { MAX_SEGUNDOS = 30 * 24 * 3600 };
    char *numero = orden_texto("%s", optarg), *coma = strchr(numero, ','), *resto;
    if (coma)
        *coma = '.';
    double segundos = strtod(numero, &resto);
    if (*resto || !(segundos >= 0.01 && segundos <= MAX_SEGUNDOS))
        orden_fallar("--duracion necesita un número de segundos entre 0,01 y %d, no «%s»",
                     MAX_SEGUNDOS, optarg);
    return (cifra)(segundos * 1e6);
}

static void leer_argumentos(int argc, char **argv, struct vigilancia *v)
{
    static const struct option OPCIONES[] = {{"heap", no_argument, NULL, 'H'},
                                             {"quien", no_argument, NULL, 'q'},
                                             {"quién", no_argument, NULL, 'q'},
                                             {"duracion", required_argument, NULL, 'd'},
                                             {"duración", required_argument, NULL, 'd'},
                                             {"pid", required_argument, NULL, 'p'},
                                             {"intervalo", required_argument, NULL, 'i'},
                                             {0}};
    int actual = 1; /* el argumento que getopt_long va a mirar */
    for (int opcion; (opcion = getopt_long(argc, argv, "+:", OPCIONES, NULL)) != -1;
         actual = optind) {
        if (opcion == 'H')
            con_heap = caso.con_quien = true;
        else if (opcion == 'q')
            caso.con_quien = true;
        else if (opcion == 'd')
            v->duracion_us = duracion_us();
        else if (opcion == 'p')
            v->pid = entero("--pid", MAX_PID);
        else if (opcion == 'i')
            v->intervalo = entero("--intervalo", MAX_INTERVALO_MS);
        else if (opcion == ':')
            orden_fallar("%s necesita un número%s", argv[actual],
                         optopt == 'd' ? " de segundos" : " entero");
        else
            orden_no_entiendo(argv[actual]);
    }
    v->orden = argv + optind;
    bool con_guiones = optind > actual;
    if (*v->orden && !con_guiones)
        orden_fallar("no entiendo «%s»; el comando va detrás de «--»", *v->orden);
    if (con_guiones && !*v->orden)
        orden_fallar("falta el comando tras «--»");
    if (!v->pid && !*v->orden)
        orden_fallar("falta qué medir: «-- COMANDO» o «--pid PID»; mira --ayuda");
    if (v->pid && *v->orden)
        orden_fallar("o --pid o un comando, pero no los dos");
    if (v->pid && con_heap)
        orden_fallar("--heap tiene que repetir el comando: no sirve con --pid");
    if (v->pid && caso.con_quien)
        orden_fallar("--quien tiene que arrancar el comando con su sonda: no sirve con --pid");
}

static void anunciar_pid(int pid)
{
    struct proceso proceso = proceso_abrir(proc_abrir("/proc"), pid);
    if (!proceso.estado || proceso.del_kernel || proceso_es_zombi(&proceso))
        orden_fallar("PID %d: %s", pid,
                     causa_texto(proceso_explicar(&proceso, proceso.causa_de_stat)));
    avisar("mirando el PID %d; Ctrl-C para ver el informe", pid);
}

static void imprimir_medidas(void)
{
    resumen_imprimir(&caso.resumen, &vigilancia);
    if (caso.con_quien)
        autores_imprimir(&caso, &diagnostico.autores);
    if (con_heap) {
        heap_imprimir_partes(&diagnostico);
        heap_imprimir_fugas(&diagnostico);
    }
}

/* Primero se guarda y después se imprime: una tubería cerrada no debe perder nada. */
static void guardar_y_mostrar(const char *destino)
{
    const char *muestras = orden_temporal("muestras");
    const char *texto = orden_texto("%s.txt", destino), *grafica = orden_texto("%s.svg", destino);
    orden_desviar(muestras);
    historia_imprimir(&caso.resumen.historia);
    imprimir_medidas();
    diagnostico_imprimir(&diagnostico);
    puts("\nFIN");
    orden_desviar(NULL);
    orden_guardar(muestras, texto);
    bool dibujada = orden_dibujar("memoria.gp", muestras, grafica);

    imprimir_medidas();
    printf("\nMuestras: %s\n", texto);
    if (dibujada)
        printf("Gráfica: %s\n", grafica);
    diagnostico_imprimir(&diagnostico);
    puts("\nFIN");
}

int main(int argc, char **argv)
{
    struct vigilancia *v = &vigilancia;
    orden_iniciar(argc, argv);
    diagnostico.script = argv[0];
    leer_argumentos(argc - 2, argv + 2, v);
    const char *destino =
        orden_destino("memoria", v->pid ? orden_texto("%lld", v->pid) : *v->orden);
    orden_temporal("muestras"); /* si no se va a poder guardar, mejor saberlo antes */
    if (v->pid)
        anunciar_pid((int)v->pid);
    if (con_heap)
        heap_anunciar();

    int estado = caso_seguir(&caso);
    if (v->comando.error)
        return estado;
    diagnosticar(&diagnostico, &caso);
    int parada = con_heap ? heap_revisar(&diagnostico) : 0;
    guardar_y_mostrar(destino);

    if (v->cumplida && v->comando.senal) /* lo paramos nosotros, como se pidió */
        estado = EXIT_SUCCESS;
    if (v->pid && v->comando.parada != SIGINT) /* ahí, Ctrl-C es la forma normal de acabar */
        parada = v->comando.parada;
    return orden_acabar(parada ? 128 + parada : estado);
}
