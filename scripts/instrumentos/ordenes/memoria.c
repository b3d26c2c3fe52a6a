/* scripts/memoria.sh: sigue a un programa, guarda lo medido y lo cuenta en una pantalla. */
#include "instrumentos/heap/heap.h"
#include "instrumentos/muestreo/resumen.h"
#include "instrumentos/orden/orden.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static struct vigilancia vigilancia;
static struct resumen resumen;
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

static void leer_argumentos(int argc, char **argv, struct vigilancia *v)
{
    static const struct option OPCIONES[] = {{"heap", no_argument, NULL, 'H'},
                                             {"pid", required_argument, NULL, 'p'},
                                             {"intervalo", required_argument, NULL, 'i'},
                                             {0}};
    int actual = 1; /* el argumento que getopt_long va a mirar */
    for (int opcion; (opcion = getopt_long(argc, argv, "+:", OPCIONES, NULL)) != -1;
         actual = optind) {
        if (opcion == 'H')
            con_heap = true;
        else if (opcion == 'p')
            v->pid = entero("--pid", MAX_PID);
        else if (opcion == 'i')
            v->intervalo = entero("--intervalo", MAX_INTERVALO_MS);
        else if (opcion == ':')
            orden_fallar("%s necesita un número entero", argv[actual]);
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
}

static void anunciar_pid(int pid)
{
    struct proceso proceso = proceso_abrir(proc_abrir("/proc"), pid);
    if (!proceso.estado || proceso.del_kernel || proceso_es_zombi(&proceso))
        orden_fallar("PID %d: %s", pid,
                     causa_texto(proceso_explicar(&proceso, proceso.causa_de_stat)));
    avisar("mirando el PID %d; Ctrl-C para ver el informe", pid);
}

/* Primero se guarda y después se imprime: una tubería cerrada no debe perder nada. */
static void guardar_y_mostrar(const char *destino)
{
    const char *muestras = orden_temporal("muestras");
    const char *texto = orden_texto("%s.txt", destino), *grafica = orden_texto("%s.svg", destino);
    orden_desviar(muestras);
    historia_imprimir(&resumen.historia);
    resumen_imprimir(&resumen, &vigilancia);
    puts("\nFIN");
    orden_desviar(NULL);
    orden_guardar(muestras, texto);
    bool dibujada = orden_dibujar("memoria.gp", muestras, grafica);

    resumen_imprimir(&resumen, &vigilancia);
    printf("\nMuestras: %s\n", texto);
    if (dibujada)
        printf("Gráfica: %s\n", grafica);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    struct vigilancia *v = &vigilancia;
    orden_iniciar(argc, argv);
    leer_argumentos(argc - 2, argv + 2, v);
    const char *destino =
        orden_destino("memoria", v->pid ? orden_texto("%lld", v->pid) : *v->orden);
    orden_temporal("muestras"); /* si no se va a poder guardar, mejor saberlo antes */
    if (v->pid)
        anunciar_pid((int)v->pid);
    if (con_heap)
        heap_anunciar();

    vigilancia_abrir(v);
    int estado = resumen_seguir(&resumen, v);
    if (v->comando.error)
        return estado;
    guardar_y_mostrar(destino);
    if (con_heap)
        heap_explicar(v, &resumen, orden_temporal("muestras"), argv);
    puts("\nFIN");
    if (v->pid && v->comando.parada && v->comando.parada != SIGINT)
        estado = 128 + v->comando.parada;
    return orden_acabar(estado);
}
