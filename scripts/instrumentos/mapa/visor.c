#include "visor.h"
#include "base/arena.h"
#include "dibujo.h"
#include "salida.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CASILLAS_EN_TEXTO = 32, MS_ENTRE_CUADROS = 200, CUADROS_POR_CAMBIO = 5 };

struct visor {
    struct proceso proceso;
    const uint64_t *direccion;
    censista *censar;
    struct vista vista;
    /* La vista usa dos censos, y en el tercero se toma el siguiente. Cada uno tiene su arena. */
    struct censo censos[3];
    struct arena arenas[3];
};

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

/* Pone un censo nuevo en la vista. Devuelve 0, o la causa del fallo. */
static int tomar(struct visor *v)
{
    int libre = 0, error = ESRCH;
    while (&v->censos[libre] == v->vista.ahora || &v->censos[libre] == v->vista.antes)
        libre++;
    struct censo *censo = &v->censos[libre];
    struct arena *anterior = arena_usar(&v->arenas[libre]);
    /* Un exec a media lectura parece un final: se mira otra vez. */
    for (int intento = 0; intento < 3 && error == ESRCH; intento++) {
        struct proceso ahora = v->proceso;
        if (proceso_actualizar(&ahora) == 0)
            v->proceso = ahora;
        arena_vaciar(&v->arenas[libre]);
        *censo = (struct censo){.direccion = v->direccion};
        int dir = proceso_abrir_memoria(&v->proceso);
        error = v->censar(dir, censo);
        close(dir);
    }
    arena_usar(anterior);
    censo_sumar(censo);
    v->vista.ahora = censo;
    return error ? proceso_explicar(&v->proceso, error) : 0;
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
static int seguir(struct visor *v)
{
    bool en_pantalla = pantalla_disponible(), cambio = true;
    int causa = 0, racha = 0;
    if (en_pantalla)
        pantalla_ocupar();
    for (long cuadros = 1; !causa;) {
        if (en_pantalla) {
            cuadro_pintar(&v->vista, &v->proceso, true);
        } else if (cambio) {
            fase("cuadro %ld", cuadros++);
            listar(&v->vista);
        }
        poll(NULL, 0, MS_ENTRE_CUADROS);
        const struct censo *previo = v->vista.ahora;
        causa = tomar(v);
        cambio = !censo_igual(v->vista.ahora, previo);
        if (cambio && racha == 0)
            v->vista.antes = previo;
        racha = cambio ? (racha + 1) % CUADROS_POR_CAMBIO : 0;
    }
    pantalla_devolver();
    return causa;
}

int visor_mostrar(int pid, const char *mapeo, bool siguiendo, censista *censar)
{
    uint64_t direccion = mapeo ? leer_direccion(mapeo) : 0;
    struct visor v = {proceso_abrir(proc_abrir("/proc"), pid), mapeo ? &direccion : NULL, censar,
                      .vista.color = pantalla_con_color()};
    int causa = tomar(&v);
    if (causa == ENOENT)
        fallar("este kernel no tiene /proc/PID/pagemap");
    if (causa)
        fallar("PID %d: %s", pid, causa_texto(causa));
    if (mapeo && v.vista.ahora->n_zonas == 0)
        fallar("PID %d: ningún mapeo suyo contiene la dirección %s", pid, mapeo);

    v.vista.antes = v.vista.ahora;
    if (!pantalla_disponible())
        encabezar_lista(v.proceso.pid);
    if (siguiendo)
        causa = seguir(&v);
    else if (pantalla_disponible())
        cuadro_pintar(&v.vista, &v.proceso, false);
    else
        listar(&v.vista);

    if (causa == CAUSA_SE_FUE || causa == CAUSA_ZOMBI)
        printf("El proceso %d terminó.\n", v.proceso.pid);
    else if (causa)
        fallar("PID %d: %s", pid, causa_texto(causa));
    volcar();
    for (size_t i = 0; i < CUANTOS(v.arenas); i++)
        arena_vaciar(&v.arenas[i]);
    return pantalla_disponible() ? EXIT_SUCCESS : fin();
}
