#include "analizado.h"
#include "base/sistema.h"
#include "base/texto.h"
#include "mensajes.h"

enum { MAX_COMANDO = 100 };

const char VALGRIND_MURIO[] = "Valgrind no pudo seguir: si hay un ulimit -v, súbelo";
const char LLEVA_ASAN[] = "ASan y Valgrind no se pueden combinar: compila sin -fsanitize";
const char ES_ESTATICO[] =
    "es un binario estático, y Valgrind no ve su malloc: enlázalo sin -static, o usa --paginas";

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
    {"out of memory", VALGRIND_MURIO, true},
    {"/libasan.so", LLEVA_ASAN, false},
    {"Can't execute setuid", "Valgrind no puede ejecutar un programa setuid", false},
    {"unhandled instruction",
     "usa una instrucción que Valgrind no conoce: si compilaste con -march=native, quítalo", false},
};

struct indicios {
    bool sintoma[CUANTOS(CONOCIDOS)];
    bool hilo_vivo[MAX_HILOS_BAJO_VALGRIND + 1];
    bool de_paginas, con_precarga, con_musl, con_sinonimo, con_programa, con_exec;
};

/* Al acabar el proceso, Valgrind nombra a cada hilo que detiene, de una forma o de dos. */
static void contar_hilo(const struct mensajes *m, struct analizado *p, struct indicios *visto)
{
    cifra hilo = numero_tras(m->linea, "get_thread_out_of_syscall zaps tid ");
    if (mensaje_dice(m, "exitreason VgSrc_ExitProcess") ||
        mensaje_dice(m, "exitreason VgSrc_FatalSig"))
        hilo = numero_tras(m->linea, "not polling as thread ");
    if (hilo > 0 && hilo <= MAX_HILOS_BAJO_VALGRIND && !visto->hilo_vivo[hilo]) {
        visto->hilo_vivo[hilo] = true;
        p->hilos_vivos++;
    }
}

static void buscar_indicios(const struct mensajes *m, struct analizado *p, struct indicios *visto)
{
    for (size_t i = 0; i < CUANTOS(CONOCIDOS); i++)
        visto->sintoma[i] |= mensaje_dice(m, CONOCIDOS[i].sintoma);
    visto->de_paginas |= mensaje_es(m, "--pages-as-heap=yes");
    visto->con_sinonimo |= mensaje_dice(m, "somalloc=NONE");
    visto->con_precarga |= mensaje_dice(m, "/vgpreload_");
    visto->con_musl |= mensaje_dice(m, "/ld-musl-") || mensaje_dice(m, "musl/libc.so");
    /* Antes de un exec, Valgrind consulta todas las señales. Esta, la libc no deja consultarla. */
    visto->con_exec |= mensaje_dice(m, "sys_sigaction: sigNo 32, new 0x0,");

    if (!visto->con_programa && mensaje_es(m, "Reading syms from /*")) {
        visto->con_programa = true; /* es lo primero que lee */
        p->del_sistema = es_del_sistema(strchr(m->linea, '/'));
    }
    /* Solo un programa recién cargado lee los símbolos de la propia herramienta. */
    if (mensaje_es(m, "Reading syms from */massif-*-linux*") ||
        mensaje_es(m, "Reading syms from */memcheck-*-linux*"))
        p->heredero = false;
    p->en_marcha |= mensaje_es(m, "REDIR: *") && !mensaje_dice(m, " (ld");
    p->por_senal |= mensaje_es(m, "Process terminating with default action*");
    p->terminado |= mensaje_es(m, "ERROR SUMMARY: *") || mensaje_es(m, "xtree memory report*");
}

/* Memcheck no escribe las líneas que valdrían 0. */
static void sumar_cifras(const struct mensajes *m, struct analizado *p)
{
    p->perdidos += numero_tras(m->linea, "definitely lost: ") +
                   numero_tras(m->linea, "indirectly lost: ") +
                   numero_tras(m->linea, "possibly lost: ");
    p->pedidos += numero_tras(m->linea, " frees, ");
    if (mensaje_es(m, "ERROR SUMMARY: *")) /* con -v puede salir dos veces */
        p->errores = numero_tras(m->linea, ": ");
}

static const char *fallo_conocido(const struct analizado *p, const struct indicios *visto)
{
    for (size_t i = 0; i < CUANTOS(CONOCIDOS); i++)
        if (visto->sintoma[i] && !(CONOCIDOS[i].fatal && p->terminado))
            return CONOCIDOS[i].causa;
    return NULL;
}

static const char *por_que_no_vale(const struct analizado *p, const struct indicios *visto)
{
    if (p->nativo)
        return "pasó a ser otro programa, que se ejecutó sin Valgrind";
    if (!p->terminado)
        return "no dejó resultado: seguía vivo, murió por SIGKILL o Valgrind falló";
    if (visto->de_paginas)
        return NULL;
    /* Valgrind cambia malloc con una biblioteca, y un binario estático no carga ninguna. */
    if (!p->heredero && !visto->con_precarga)
        return ES_ESTATICO;
    if (visto->con_musl && !visto->con_sinonimo)
        return "usa musl, y Valgrind solo ve su malloc si lo lanzas directamente";
    return NULL;
}

struct analizado analizado_leer(const char *mensajes)
{
    struct analizado p = {.comando = "", .heredero = true};
    struct mensajes m = mensajes_abrir(mensajes);
    for (; m.linea && m.en_cabecera; mensajes_avanzar(&m)) {
        if (mensaje_es(&m, "Command: *"))
            p.comando = acortar(m.linea + strlen("Command: "), MAX_COMANDO);
        p.padre = (long)numero_tras(m.linea, "Parent PID: ");
    }
    struct indicios visto = {0};
    for (bool en_resumen = false; m.linea; mensajes_avanzar(&m)) {
        buscar_indicios(&m, &p, &visto);
        contar_hilo(&m, &p, &visto);
        en_resumen |= mensaje_es(&m, "HEAP SUMMARY:");
        if (en_resumen)
            sumar_cifras(&m, &p);
    }
    const char *fallo = fallo_conocido(&p, &visto);
    p.nativo = visto.con_exec && !p.terminado && !fallo;
    p.fallo_valgrind = fallo != NULL;
    p.causa = fallo ? fallo : por_que_no_vale(&p, &visto);
    return p;
}

cifra salvo_causa(const char *causa, cifra valor)
{
    enum { CAUSA_DE_VALGRIND = CAUSA_PROPIA + MAX_CAUSAS_PROPIAS - 2 };
    if (!causa)
        return valor;
    causa_definir(CAUSA_DE_VALGRIND, causa);
    return na(CAUSA_DE_VALGRIND);
}
