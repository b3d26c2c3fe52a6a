/*
 * El RSS dice cuántas páginas; pagemap dice cuáles. Este programa las dibuja, sin root y sin tocar
 * el proceso. La lección está en censo.c: lo demás es dibujo.
 */
#include "cuadro.h"
#include "opciones.h"
#include "pantalla.h"
#include "salida.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char AYUDA[] =
    "Uso: mapa [--seguir] [--mapeo DIRECCIÓN] PID\n"
    "Dibuja las páginas de un proceso tuyo. En un terminal, los mapeos mayores; en una tubería o\n"
    "un archivo, todos, con sus cuentas en páginas. Con NO_COLOR=1 usa letras en vez de colores.\n"
    "  --seguir           redibuja hasta que el proceso termine, y marca lo último que cambió\n"
    "  --mapeo DIRECCIÓN  solo el mapeo que la contiene; en hexadecimal, como en maps o pmap\n";

enum { CASILLAS_EN_TEXTO = 32, MS_ENTRE_CUADROS = 200, CUADROS_POR_CAMBIO = 5 };

/* Vale también «inicio-fin», tal como se copia de maps. */
static uint64_t leer_direccion(const char *argumento)
{
    char *resto;
    errno = 0;
    uint64_t direccion = strtoull(argumento, &resto, 16);
    if (!isxdigit((unsigned char)*argumento) || errno || (*resto && *resto != '-'))
        fallar("--mapeo debe ser una dirección hexadecimal, no «%s»", argumento);
    return direccion;
}

/* Devuelve 0, o la causa del fallo. Un exec a media lectura parece un final: se mira otra vez. */
static int censar(struct censo *censo, struct proceso *proceso, const uint64_t *direccion)
{
    int error = ESRCH;
    for (int intento = 0; intento < 3 && error == ESRCH; intento++) {
        struct proceso ahora = *proceso;
        if (proceso_actualizar(&ahora) == 0)
            *proceso = ahora;
        int dir = proceso_abrir_memoria(proceso);
        censo_liberar(censo);
        error = censo_tomar(censo, dir, direccion);
        close(dir);
    }
    return error ? proceso_explicar(proceso, error) : 0;
}

static void imprimir(const char *sujeto, const struct cuentas *cuentas, struct medida a,
                     struct medida b)
{
    linea(sujeto, cuenta("páginas", cuentas->paginas), cuenta("presentes", cuentas->presentes),
          cuenta("exclusivas", cuentas->exclusivas), cuenta("ceros", cuentas->ceros),
          cuenta("swap", cuentas->swap), a, b);
}

static void listar(const struct vista *vista)
{
    const struct censo *censo = vista->ahora;
    for (size_t i = 0; i < censo->n_zonas; i++) {
        const struct zona *zona = &censo->zonas[i];
        imprimir(quien("mapeo %llx", (unsigned long long)zona->primera * bytes_por_pagina()),
                 &zona->cuentas, texto("permisos", zona->permisos), texto("nombre", zona->nombre));
        cifra paginas = zona->cuentas.paginas;
        int n = paginas < CASILLAS_EN_TEXTO ? (int)paginas : CASILLAS_EN_TEXTO;
        fputs("  [", stdout);
        casillas_pintar(vista, zona, 0, n, n);
        puts("]");
    }
    imprimir("total", &censo->total, solo_si(censo->parcial, cuenta("parcial", 1)), NADA);
    volcar();
}

static void encabezar_lista(int pid)
{
    printf("PID: %d; página: %zu\nLeyenda:", pid, bytes_por_pagina());
    for (enum estado estado = 0; estado < ESTADOS; estado++)
        printf(" «%c» %s,", ASPECTOS[estado].simbolo, ASPECTOS[estado].nombre);
    puts(" «#.» a medias, «#*» último cambio");
}

/*
 * Hasta que no se pueda leer el proceso; devuelve la causa. Las marcas duran hasta el cambio
 * siguiente, y un cambio que abarca varios cuadros seguidos se marca entero.
 */
static int seguir(struct proceso *proceso, const uint64_t *direccion, struct censo *ahora)
{
    struct censo antes = {0}, nuevo = {0};
    struct vista vista = {ahora, ahora, pantalla_con_color()};
    bool en_pantalla = pantalla_disponible(), cambio = true;
    int causa, racha = 0;
    if (en_pantalla)
        pantalla_ocupar();
    for (long cuadros = 1;;) {
        if (en_pantalla) {
            cuadro_pintar(&vista, proceso, true);
        } else if (cambio) {
            fase("cuadro %ld", cuadros++);
            listar(&vista);
        }
        nanosleep(&(struct timespec){.tv_nsec = MS_ENTRE_CUADROS * 1000000L}, NULL);
        causa = censar(&nuevo, proceso, direccion);
        if (causa)
            break;
        cambio = !censo_igual(&nuevo, ahora);
        struct censo sobrante = *ahora;
        if (cambio && racha == 0) {
            sobrante = antes;
            antes = *ahora;
            vista.antes = &antes;
        }
        racha = cambio ? (racha + 1) % CUADROS_POR_CAMBIO : 0;
        *ahora = nuevo;
        nuevo = sobrante;
    }
    pantalla_devolver();
    censo_liberar(&antes);
    censo_liberar(&nuevo);
    return causa;
}

int main(int argc, char **argv)
{
    causa_definir(CEROS_SIN_ESCANEO, "antes de Linux 6.7, la página de ceros pasa por compartida");
    causa_definir(ENORME_SIN_ESCANEO, "antes de Linux 6.7, no se lee un mapeo de más de 16 GiB");

    bool siguiendo = false;
    const char *mapeo = NULL;
    char **resto = leer_opciones(argc, argv, AYUDA,
                                 OPCIONES(BANDERA("seguir", &siguiendo), TEXTO("mapeo", &mapeo)));
    if (!*resto)
        fallar("falta el PID; mira --ayuda");
    nada_mas(resto + 1);
    int pid = (int)leer_numero("el PID", *resto, 1, MAX_PID);
    uint64_t pedida = mapeo ? leer_direccion(mapeo) : 0;
    const uint64_t *direccion = mapeo ? &pedida : NULL;

    struct proceso proceso = proceso_abrir(proc_abrir("/proc"), pid);
    struct censo censo = {0};
    int causa = censar(&censo, &proceso, direccion);
    if (causa == ENOENT)
        fallar("este kernel no tiene /proc/PID/pagemap");
    if (causa)
        fallar("PID %d: %s", pid, causa_texto(causa));
    if (mapeo && censo.n_zonas == 0)
        fallar("PID %d: ningún mapeo suyo contiene la dirección %s", pid, mapeo);

    struct vista vista = {&censo, &censo, pantalla_con_color()};
    if (!pantalla_disponible())
        encabezar_lista(proceso.pid);
    if (siguiendo)
        causa = seguir(&proceso, direccion, &censo);
    else if (pantalla_disponible())
        cuadro_pintar(&vista, &proceso, false);
    else
        listar(&vista);
    censo_liberar(&censo);

    if (causa == CAUSA_SE_FUE || causa == CAUSA_ZOMBI)
        printf("El proceso %d terminó.\n", proceso.pid);
    else if (causa)
        fallar("PID %d: %s", pid, causa_texto(causa));
    volcar();
    return pantalla_disponible() ? EXIT_SUCCESS : fin();
}
