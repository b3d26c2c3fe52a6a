#include "errores.h"
#include "base/texto.h"

#include <signal.h>

enum { A_LA_VISTA = 20, CERCA = 64 * KIB, ZONA_ROJA = 512, MARCO_GRANDE = MIB };

static const char LIBERACION[] = "liberación indebida", SIN_INICIALIZAR[] = "sin_inicializar";
static const char USO_SIN_VALOR[] = "uso de un valor sin inicializar";

/* Si no se dice qué es, lo dirá su dirección. */
static const struct clase {
    const char *mensaje, *tipo, *que, *acceso;
} CLASES[] = {
    {"Invalid read*", "lectura indebida", NULL, "lectura"},
    {"Invalid write*", "escritura indebida", NULL, "escritura"},
    {"Invalid free*", LIBERACION, NULL, NULL},
    {"Jump to the invalid*", "salto a una dirección no válida", NULL, NULL},
    {"Syscall param*unaddressable*", "llamada al sistema con un puntero no válido", NULL, NULL},
    {"Mismatched free*", "mezcla de malloc, new o new[] con el free o el delete de otro", "mezcla",
     NULL},
    {"Source and destination*", "copia entre zonas que se solapan", "solape", NULL},
    {"Argument*fishy*", "petición de un tamaño absurdo", "tamaño", NULL},
    {"Conditional jump*", USO_SIN_VALOR, SIN_INICIALIZAR, NULL},
    {"Use of uninit*", USO_SIN_VALOR, SIN_INICIALIZAR, NULL},
    {"Syscall param*uninit*", USO_SIN_VALOR, SIN_INICIALIZAR, NULL},
    {0}};

static struct error error_de(const struct analizado *proceso, const char *que)
{
    return (struct error){.que = que,
                          .pid = proceso->pid,
                          .ultimo_pid = proceso->pid,
                          .veces = 1,
                          .distancia = na(CAUSA_AUSENTE),
                          .bloque = na(CAUSA_AUSENTE)};
}

/* «Address 0x4a5a058 is 16 bytes inside a block of size 24 free'd». */
static const char *que_hay_en_la_direccion(struct error *e, const struct mensajes *m)
{
    bool liberado = mensaje_dice(m, " free'd") && mensaje_dice(m, " bytes inside a block");
    bool con_bloque = mensaje_dice(m, " a block of size ");
    if (con_bloque && !mensaje_dice(m, " in arena ")) { /* los de la arena van redondeados */
        e->distancia = numero_tras(m->linea, " is ");
        e->bloque = numero_tras(m->linea, " a block of size ");
    }
    if (e->tipo == LIBERACION)
        return liberado && e->distancia == 0 ? "dos_veces" : "no_es_bloque";
    if (liberado)
        return "liberado";
    if (con_bloque && mensaje_dice(m, " bytes before "))
        return "antes";
    if (con_bloque && mensaje_dice(m, " bytes inside ") && !e->que)
        e->distancia = 0; /* empieza dentro, y se sale */
    if (con_bloque)
        return "después";
    if (mensaje_dice(m, "'s stack"))
        return "pila_muerta";
    cifra direccion = direccion_tras(m->linea, "Address ");
    return direccion < CERCA ? "nulo" : "salvaje";
}

/* Un error sigue hasta una línea en blanco: su dirección, y quién pidió o liberó ese bloque. */
static struct error leer_error(struct mensajes *m, const struct analizado *proceso,
                               const struct clase *clase)
{
    struct error e = error_de(proceso, clase->que);
    e.tipo = clase->tipo;
    e.acceso = clase->acceso;
    if (e.acceso)
        e.bytes = numero_tras(m->linea, " of size ");
    e.pila = pila_leer(m, proceso);
    while (m->linea && *m->linea) {
        const char *que = mensaje_es(m, "Address 0x*") ? que_hay_en_la_direccion(&e, m) : NULL;
        e.que = e.que ? e.que : que;
        if (mensaje_es(m, "Address *block of size * free'd"))
            e.liberado = pila_leer(m, proceso);
        else if (mensaje_es(m, "Address *block of size * alloc'd") || mensaje_es(m, "Block was*") ||
                 mensaje_es(m, "Uninitialised value*"))
            e.pedido = pila_leer(m, proceso);
        else
            mensajes_avanzar(m);
    }
    e.que = e.que ? e.que : "salvaje";
    return e;
}

/* Un solo printf mal llamado da muchos errores dentro de la libc: para el usuario son uno. */
static struct error *buscar(const struct errores *errores, const struct error *nuevo)
{
    for (struct error *e = errores->de; e < errores->de + errores->n; e++)
        if (igual(e->pila->sitio, nuevo->pila->sitio) && e->tipo == nuevo->tipo &&
            igual(e->que, nuevo->que))
            return e;
    return NULL;
}

static void apuntar(struct errores *errores, struct error nuevo)
{
    if (nuevo.pila->fuera_del_codigo && !nuevo.pila->dueno.propio && !nuevo.acceso &&
        nuevo.que != SIN_INICIALIZAR)
        nuevo.que = "salto";
    struct error *repetido = buscar(errores, &nuevo);
    if (repetido) {
        repetido->veces++;
        repetido->ultimo_pid = nuevo.pid;
    } else {
        AGREGAR(errores->de, errores->n, nuevo);
    }
}

/* El último fallo de página de un proceso, que Valgrind cuenta también si solo alarga la pila. */
struct fallo {
    cifra hilo, direccion, cima; /* la cima es el puntero de pila */
    cifra bajada;                /* de la cima, desde el fallo anterior */
    cifra marco;                 /* uno mayor que toda la pila, si Memcheck avisó de él */
};

static void seguir_la_pila(struct fallo *f, const struct mensajes *m)
{
    if (mensaje_es(m, "to suppress, use*"))
        f->marco = numero_tras(m->linea, "--max-stackframe=");
    if (!mensaje_es(m, "SIGSEGV: si_code*"))
        return;
    cifra hilo = numero_tras(m->linea, " tid="), cima = direccion_tras(m->linea, " ESP=");
    *f = (struct fallo){hilo, direccion_tras(m->linea, " faultaddr="), cima,
                        hilo == f->hilo ? f->cima - cima : 0, f->marco};
}

static bool es_de_la_pila(const struct error *e, long pid)
{
    return e->pid == pid && igual(e->que, "pila_muerta");
}

/* La pila se desborda si el acceso que falla cae en el último marco. */
static void explicar_segv(struct errores *errores, struct error *muerte, const struct fallo *f)
{
    cifra marco = f->marco ? f->marco : f->bajada;
    if (f->direccion < f->cima - ZONA_ROJA || f->direccion > f->cima + marco + CERCA) {
        muerte->que = f->direccion < CERCA ? "nulo" : "salvaje";
        return;
    }
    muerte->que = marco < MARCO_GRANDE ? "recursión" : "marco_grande";
    if (marco < MARCO_GRANDE)
        return;
    muerte->bytes = marco;
    size_t n = 0; /* Memcheck perdió de vista ese marco, y se quejó de cada acceso a él */
    for (size_t i = 0; i < errores->n; i++)
        if (!es_de_la_pila(&errores->de[i], muerte->pid))
            errores->de[n++] = errores->de[i];
    errores->n = n;
}

static void leer_muerte(struct errores *errores, struct mensajes *m,
                        const struct analizado *proceso, const struct fallo *f)
{
    cifra senal = numero_tras(m->linea, " of signal ");
    if (senal != SIGSEGV && senal != SIGBUS && senal != SIGABRT && senal != SIGFPE &&
        senal != SIGILL && senal != SIGTRAP) { /* las demás vienen de fuera */
        mensajes_avanzar(m);
        return;
    }
    struct error muerte = error_de(proceso, "señal");
    muerte.mortal = true;
    muerte.pila = pila_leer(m, proceso);
    bool del_kernel = muerte.pila->camino.n == 0; /* entonces dice por qué, antes de la pila */
    if (del_kernel)
        muerte.pila = pila_leer(m, proceso);
    if (del_kernel && senal == SIGSEGV) {
        for (size_t i = errores->n; i-- > 0;) {
            struct error *e = &errores->de[i];
            if (e->ultimo_pid == muerte.pid && igual(e->pila->sitio, muerte.pila->sitio) &&
                e->que != SIN_INICIALIZAR && !es_de_la_pila(e, muerte.pid)) {
                e->mortal = true;
                return;
            }
        }
        explicar_segv(errores, &muerte, f);
    }
    apuntar(errores, muerte);
}

/* Al final, Memcheck repite cada error con sus veces. En un hijo de fork, también los del padre. */
cifra errores_leer(struct errores *errores, const struct analizado *proceso)
{
    struct mensajes m = mensajes_abrir(archivo_de(proceso, "log"));
    struct fallo fallo = {0};
    cifra total = 0, veces = 0;
    for (mensajes_saltar_cabecera(&m); m.linea;) {
        const struct clase *clase = CLASES;
        while (clase->mensaje && !mensaje_es(&m, clase->mensaje))
            clase++;
        /* Sin su malloc a la vista, lo que Memcheck diga de un binario estático es falso. */
        if (clase->mensaje && proceso->causa != ES_ESTATICO) {
            struct error nuevo = leer_error(&m, proceso, clase);
            struct error *repetido = buscar(errores, &nuevo);
            if (!veces) {
                apuntar(errores, nuevo);
            } else if (repetido && repetido->ultimo_pid == proceso->pid) {
                repetido->veces += veces - 1;
                total += veces;
            }
        } else if (mensaje_es(&m, "Process terminating*") && !proceso->fallo_valgrind) {
            leer_muerte(errores, &m, proceso, &fallo);
        } else {
            if (mensaje_es(&m, "* errors in context *"))
                veces = numero_tras(m.linea, "");
            seguir_la_pila(&fallo, &m);
            mensajes_avanzar(&m);
        }
    }
    return total;
}

static struct medida si_se_sabe(const char *clave, cifra bytes)
{
    return es_na(bytes) ? NADA : en_bytes(clave, bytes);
}

static void imprimir(const struct error *e, int numero)
{
    linea(quien("error %d", numero), cuenta("PID", e->pid), texto("qué", e->que),
          e->acceso ? texto("acceso", e->acceso) : NADA, cuenta("veces", e->veces),
          solo_si(e->bytes, en_bytes("bytes", e->bytes)), si_se_sabe("bloque", e->bloque),
          si_se_sabe("distancia", e->distancia), solo_si(e->mortal, cuenta("mortal", 1)));
    struct medida marcos = pila_marcos("marcos", e->pila);
    struct medida pedido = pila_marcos("pedido", e->pedido);
    if (e->pila->camino.n)
        linea(quien("error %d", numero), marcos, pedido, pila_marcos("liberado", e->liberado));
}

/* Primero los del usuario. El que mató a un proceso sale aunque no quepan los demás. */
void errores_imprimir(const struct errores *errores)
{
    int n = 0;
    fase("errores");
    for (int propios = 1; propios >= 0; propios--)
        for (const struct error *e = errores->de; e < errores->de + errores->n; e++)
            if (e->pila->dueno.propio == propios && n < (e->mortal ? A_LA_VISTA : A_LA_VISTA - 1))
                imprimir(e, ++n);
}

/* Un acceso indebido pesa más que un valor sin inicializar, aunque llegue después. */
void errores_imprimir_el_primero(const struct errores *errores)
{
    const struct error *primero = NULL;
    for (const struct error *e = errores->de; e < errores->de + errores->n; e++)
        if (e->tipo && (!primero || (primero->que == SIN_INICIALIZAR && e->que != SIN_INICIALIZAR)))
            primero = e;
    if (primero)
        linea("primer error", texto("tipo", primero->tipo), pila_funcion(primero->pila),
              pila_lugar(primero->pila));
}
