#include "visor.h"
#include "cuadro.h"
#include "pantalla.h"
#include "salida.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
static int tomar(struct censo *censo, struct proceso *proceso, censista *censar)
{
    int error = ESRCH;
    for (int intento = 0; intento < 3 && error == ESRCH; intento++) {
        struct proceso ahora = *proceso;
        if (proceso_actualizar(&ahora) == 0)
            *proceso = ahora;
        int dir = proceso_abrir_memoria(proceso);
        censo_liberar(censo);
        error = censar(dir, censo);
        close(dir);
    }
    censo_sumar(censo);
    return error ? proceso_explicar(proceso, error) : 0;
}

static void imprimir(const char *sujeto, const struct cuentas *cuentas, struct medida una,
                     struct medida otra)
{
    linea(sujeto, cuenta("páginas", cuentas->paginas), cuenta("presentes", cuentas->presentes),
          cuenta("exclusivas", cuentas->exclusivas), cuenta("ceros", cuentas->en[DE_CEROS]),
          cuenta("swap", cuentas->en[EN_SWAP]), una, otra);
}

static void listar(const struct vista *vista)
{
    const struct censo *censo = vista->ahora;
    for (size_t i = 0; i < censo->n_zonas; i++) {
        const struct zona *zona = &censo->zonas[i];
        imprimir(quien("mapeo %llx", (unsigned long long)zona->primera * bytes_por_pagina()),
                 &zona->cuentas, texto("permisos", zona->permisos), texto("nombre", zona->nombre));
        fputs("  [", stdout);
        casillas_pintar(vista, zona, 0, CASILLAS_EN_TEXTO, CASILLAS_EN_TEXTO);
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
static int seguir(struct censo *ahora, struct proceso *proceso, censista *censar)
{
    struct censo antes = {0};
    struct vista vista = {ahora, ahora, pantalla_con_color()};
    bool en_pantalla = pantalla_disponible(), cambio = true;
    int causa = 0, racha = 0;
    if (en_pantalla)
        pantalla_ocupar();
    for (long cuadros = 1; !causa;) {
        if (en_pantalla) {
            cuadro_pintar(&vista, proceso, true);
        } else if (cambio) {
            fase("cuadro %ld", cuadros++);
            listar(&vista);
        }
        poll(NULL, 0, MS_ENTRE_CUADROS);
        struct censo nuevo = {.direccion = ahora->direccion};
        causa = tomar(&nuevo, proceso, censar);
        cambio = !censo_igual(&nuevo, ahora);
        if (cambio && racha == 0) {
            censo_liberar(&antes);
            antes = *ahora;
            vista.antes = &antes;
        } else {
            censo_liberar(ahora);
        }
        *ahora = nuevo;
        racha = cambio ? (racha + 1) % CUADROS_POR_CAMBIO : 0;
    }
    pantalla_devolver();
    censo_liberar(&antes);
    return causa;
}

int visor_mostrar(int pid, const char *mapeo, bool siguiendo, censista *censar)
{
    uint64_t direccion = mapeo ? leer_direccion(mapeo) : 0;
    struct proceso proceso = proceso_abrir(proc_abrir("/proc"), pid);
    struct censo censo = {.direccion = mapeo ? &direccion : NULL};
    int causa = tomar(&censo, &proceso, censar);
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
        causa = seguir(&censo, &proceso, censar);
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
