#include "registro.h"
#include "base/sistema.h"
#include "escapar.h"
#include "flujo.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char REGISTRO_SIN_VALGRIND[] = "Valgrind no pudo seguir: si hay un ulimit -v, súbelo";
const char REGISTRO_ASAN[] = "ASan y Valgrind no se pueden combinar: compila sin -fsanitize";

/* Lo que Valgrind escribe cuando falla por una causa conocida. */
static const struct conocido {
    const char *sintoma, *causa;
    bool fatal; /* si no lo es, las cifras no valen aunque llegue al final */
} CONOCIDOS[] = {
    {"unhandled dwarf2 abbrev form", "este Valgrind no lee DWARF 5: compila con -gdwarf-4", true},
    {"a function redirection",
     "a ld.so le faltan sus símbolos: instala libc6-dbg (Debian) o glibc-debuginfo (Fedora), o "
     "define DEBUGINFOD_URLS (Arch)",
     true},
    {"Max number of threads is too low", "tiene más hilos a la vez de los que admite el kit", true},
    {"out of memory", REGISTRO_SIN_VALGRIND, true},
    {"/libasan.so", REGISTRO_ASAN, false},
    {"Can't execute setuid", "Valgrind no puede ejecutar un programa setuid", false},
    {"unhandled instruction",
     "usa una instrucción que Valgrind no conoce: si compilaste con -march=native, quítalo", false},
};
enum { N_CONOCIDOS = sizeof CONOCIDOS / sizeof *CONOCIDOS };

const char REGISTRO_ESTATICO[] =
    "es un binario estático, y Valgrind no ve su malloc: enlázalo sin -static, o usa --paginas";

struct indicios {
    bool sintoma[N_CONOCIDOS];
    bool hilo_vivo[REGISTRO_MAX_HILOS + 1];
    bool de_paginas, con_precarga, con_musl, con_sinonimo, con_programa, con_exec;
};

const char *registro_tras(const char *linea, const char *rotulo)
{
    const char *sitio = strstr(linea, rotulo);
    return sitio ? sitio + strlen(rotulo) : NULL;
}

cifra registro_numero_tras(const char *linea, const char *rotulo)
{
    cifra numero = 0;
    for (const char *c = registro_tras(linea, rotulo);
         c && (isdigit((unsigned char)*c) || *c == ','); c++)
        if (*c != ',')
            numero = sumar(multiplicar(numero, 10), *c - '0');
    return numero;
}

/* Al acabar el proceso, Valgrind nombra a cada hilo que detiene, de una forma o de dos. */
static void contar_hilo(const char *linea, struct registro *registro, struct indicios *visto)
{
    cifra hilo = registro_numero_tras(linea, "get_thread_out_of_syscall zaps tid ");
    if (registro_tras(linea, "exitreason VgSrc_ExitProcess") ||
        registro_tras(linea, "exitreason VgSrc_FatalSig"))
        hilo = registro_numero_tras(linea, "not polling as thread ");
    if (hilo > 0 && hilo <= REGISTRO_MAX_HILOS && !visto->hilo_vivo[hilo]) {
        visto->hilo_vivo[hilo] = true;
        registro->hilos_vivos++;
    }
}

static void buscar_indicios(const char *linea, struct registro *registro, struct indicios *visto)
{
    for (size_t i = 0; i < N_CONOCIDOS; i++)
        visto->sintoma[i] |= registro_tras(linea, CONOCIDOS[i].sintoma) != NULL;
    visto->de_paginas |= registro_tras(linea, " --pages-as-heap=yes") != NULL;
    visto->con_sinonimo |= registro_tras(linea, "somalloc=NONE") != NULL;
    visto->con_precarga |= registro_tras(linea, "/vgpreload_") != NULL;
    visto->con_musl |= registro_tras(linea, "/ld-musl-") || registro_tras(linea, "musl/libc.so");
    /* Solo un programa recién cargado lee los símbolos de la propia herramienta. */
    const char *leido = registro_tras(linea, "Reading syms from ");
    if (leido && (registro_tras(leido, "/massif-") || registro_tras(leido, "/memcheck-")) &&
        registro_tras(leido, "-linux"))
        registro->heredero = false;
    if (leido && !visto->con_programa) /* lo primero que lee es el programa */
        registro->del_sistema = es_del_sistema(leido);
    visto->con_programa |= leido != NULL;
    registro->en_marcha |= registro_tras(linea, "-- REDIR: ") && !registro_tras(linea, " (ld");
    /* Antes de un exec, Valgrind consulta todas las señales. Esta, la libc no deja consultarla. */
    visto->con_exec |= registro_tras(linea, "sys_sigaction: sigNo 32, new 0x0,") != NULL;
    contar_hilo(linea, registro, visto);
    registro->por_senal |=
        registro_tras(linea, "== Process terminating with default action") != NULL;
    if (registro_tras(linea, "== ERROR SUMMARY: ") ||
        registro_tras(linea, "== xtree memory report"))
        registro->terminado = true;
}

static const char *fallo_conocido(const struct registro *registro, const struct indicios *visto)
{
    for (size_t i = 0; i < N_CONOCIDOS; i++)
        if (visto->sintoma[i] && !(CONOCIDOS[i].fatal && registro->terminado))
            return CONOCIDOS[i].causa;
    return NULL;
}

static const char *por_que_no_vale(const struct registro *registro, const struct indicios *visto)
{
    if (registro->nativo)
        return "pasó a ser otro programa, que se ejecutó sin Valgrind";
    if (!registro->terminado)
        return "no dejó resultado: seguía vivo, murió por SIGKILL o Valgrind falló";
    if (visto->de_paginas)
        return NULL;
    /* Valgrind cambia malloc con una biblioteca, y un binario estático no carga ninguna. */
    if (!registro->heredero && !visto->con_precarga)
        return REGISTRO_ESTATICO;
    if (visto->con_musl && !visto->con_sinonimo)
        return "usa musl, y Valgrind solo ve su malloc si lo lanzas directamente";
    return NULL;
}

/* Memcheck no escribe las líneas que valdrían 0. */
static void sumar_cifras(const char *linea, struct registro *registro)
{
    registro->perdidos += registro_numero_tras(linea, " definitely lost: ") +
                          registro_numero_tras(linea, " indirectly lost: ") +
                          registro_numero_tras(linea, " possibly lost: ");
    registro->pedidos += registro_numero_tras(linea, " frees, ");
    if (registro_tras(linea, "== ERROR SUMMARY: ")) /* con -v puede salir dos veces */
        registro->errores = registro_numero_tras(linea, "== ERROR SUMMARY: ");
}

/* Uno largo se corta, sin partir un carácter. */
static void copiar_comando(struct registro *registro, const char *comando)
{
    int largo = (int)strnlen(comando, sizeof registro->comando - sizeof "…");
    while (largo > 0 && (comando[largo] & 0xC0) == 0x80)
        largo--;
    snprintf(registro->comando, sizeof registro->comando, "%.*s%s", largo, comando,
             comando[largo] ? "…" : "");
}

struct registro registro_leer(const char *ruta)
{
    struct registro registro = {.heredero = true};
    struct indicios visto = {0};
    /* La cabecera trae el comando, que es texto del usuario: ahí no se buscan síntomas. */
    enum { CABECERA, CUERPO, RESUMEN } parte = CABECERA;
    struct flujo archivo;
    flujo_abrir(&archivo, ruta);
    for (const char *linea; (linea = flujo_leer(&archivo));) {
        const char *comando = registro_tras(linea, "== Command: ");
        if (parte != CABECERA) {
            buscar_indicios(linea, &registro, &visto);
        } else if (comando) {
            copiar_comando(&registro, comando);
        } else if (registro_tras(linea, "== Parent PID: ")) {
            registro.padre = (long)registro_numero_tras(linea, "== Parent PID: ");
            parte = CUERPO;
        }
        if (parte == RESUMEN)
            sumar_cifras(linea, &registro);
        else if (parte == CUERPO && registro_tras(linea, "== HEAP SUMMARY:"))
            parte = RESUMEN;
    }
    flujo_cerrar(&archivo);
    const char *fallo = fallo_conocido(&registro, &visto);
    registro.nativo = visto.con_exec && !registro.terminado && !fallo;
    registro.fallo_valgrind = fallo != NULL;
    registro.causa = fallo ? fallo : por_que_no_vale(&registro, &visto);
    return registro;
}

cifra registro_cifra(const struct registro *registro, cifra valor)
{
    enum { CAUSA_DE_VALGRIND = CAUSA_PROPIA + MAX_CAUSAS_PROPIAS - 2 };
    if (!registro->causa)
        return valor;
    causa_definir(CAUSA_DE_VALGRIND, registro->causa);
    return na(CAUSA_DE_VALGRIND);
}

static bool es_ruido(const char *linea)
{
    if (strncmp(linea, "--", 2) == 0)
        return !registro_tras(linea, "WARNING");
    return strncmp(linea, "0x", 2) == 0 || strncmp(linea, "snaffling", 9) == 0 ||
           (*linea == '=' && registro_tras(linea, " redirection") && !registro_tras(linea, "0x"));
}

void registro_copiar(const char *ruta, FILE *destino)
{
    struct flujo archivo;
    flujo_abrir(&archivo, ruta);
    for (const char *linea; (linea = flujo_leer(&archivo));)
        if (!es_ruido(linea)) {
            escapar(destino, linea, "");
            putc('\n', destino);
        }
    flujo_cerrar(&archivo);
}

static bool dice_algo(const char *linea)
{
    const char *mensaje = strncmp(linea, "valgrind:", 9) == 0 ? linea + 9 : linea;
    return mensaje[strspn(mensaje, "=0123456789 ")] && !es_ruido(linea);
}

void registro_citar(const char *ruta)
{
    enum { MAX_LINEAS = 40 };
    char anterior[200] = "";
    bool presentado = !registro_leer(ruta).comando[0]; /* puede fallar antes de presentarse */
    int citadas = 0;
    struct flujo archivo;
    flujo_abrir(&archivo, ruta);
    for (const char *linea; citadas < MAX_LINEAS && (linea = flujo_leer(&archivo));) {
        if (registro_tras(linea, "== Parent PID: ")) {
            presentado = true;
        } else if (presentado && dice_algo(linea) && strcmp(linea, anterior) != 0) {
            fputs("    ", stderr);
            escapar(stderr, linea, "");
            putc('\n', stderr);
            snprintf(anterior, sizeof anterior, "%s", linea);
            citadas++;
        }
    }
    flujo_cerrar(&archivo);
}
