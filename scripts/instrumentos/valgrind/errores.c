#include "errores.h"
#include "vector.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { A_LA_VISTA = 20, CERCA = 64 * KIB, ZONA_ROJA = 512, MARCO_GRANDE = MIB };

static const char LIBERACION[] = "liberación indebida", SIN_INICIALIZAR[] = "sin_inicializar";

/* Si no se dice qué es, lo dirá su dirección. */
static const struct clase {
    const char *mensaje, *tipo, *que, *acceso;
} CLASES[] = {
    {"Invalid?read*", "lectura indebida", NULL, "lectura"},
    {"Invalid?write*", "escritura indebida", NULL, "escritura"},
    {"Invalid?free*", LIBERACION, NULL, NULL},
    {"Jump?to?the?invalid*", "salto a una dirección no válida", NULL, NULL},
    {"Syscall?param*unaddressable*", "llamada al sistema con un puntero no válido", NULL, NULL},
    {"Mismatched?free*", "mezcla de malloc, new o new[] con el free o el delete de otro", "mezcla",
     NULL},
    {"Source?and?destination*", "copia entre zonas que se solapan", "solape", NULL},
    {"Argument*fishy*", "petición de un tamaño absurdo", "tamaño", NULL},
    {"Conditional?jump* Use?of?uninit* Syscall?param*uninit*", "uso de un valor sin inicializar",
     SIN_INICIALIZAR, NULL},
    {0}};

static struct error error_de(const struct mensajes *m, const char *que)
{
    cifra nada = na(CAUSA_AUSENTE);
    return (struct error){.que = que,
                          .pid = m->proceso->pid,
                          .ultimo_pid = m->proceso->pid,
                          .veces = 1,
                          .bytes = nada,
                          .bloque = nada,
                          .distancia = nada};
}

/* «Address 0x4a5a058 is 16 bytes inside a block of size 24 free'd». */
static const char *que_hay_en_la_direccion(struct error *e, const struct mensajes *m)
{
    bool liberado = mensaje_dice(m, " free'd") && mensaje_dice(m, " bytes inside a block");
    bool con_bloque = mensaje_dice(m, " a block of size ");
    if (con_bloque && !mensaje_dice(m, " in arena ")) { /* los de la arena van redondeados */
        e->distancia = registro_numero_tras(m->linea, " is ");
        e->bloque = registro_numero_tras(m->linea, " a block of size ");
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
    cifra direccion = mensaje_direccion(m, "Address ");
    return direccion < CERCA ? "nulo" : "salvaje";
}

/* Un error sigue hasta una línea en blanco: su dirección, y quién pidió o liberó ese bloque. */
static struct error leer_error(struct mensajes *m, const struct clase *clase)
{
    struct error e = error_de(m, clase->que);
    e.tipo = clase->tipo;
    e.acceso = clase->acceso;
    if (e.acceso)
        e.bytes = registro_numero_tras(m->linea, " of size ");
    e.pila = mensajes_leer_pila(m);
    while (m->linea && *m->linea) {
        const char *que = marco_es(m->linea, "Address?0x*") ? que_hay_en_la_direccion(&e, m) : NULL;
        e.que = e.que ? e.que : que;
        if (marco_es(m->linea, "Address*[0-9]?free'd"))
            e.liberado = mensajes_leer_pila(m);
        else if (marco_es(m->linea, "Address*[0-9]?alloc'd Block?was* Uninitialised?value*"))
            e.pedido = mensajes_leer_pila(m);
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
        if (e->pila.sitio == nuevo->pila.sitio && e->tipo == nuevo->tipo &&
            strcmp(e->que, nuevo->que) == 0)
            return e;
    return NULL;
}

static void apuntar(struct errores *errores, struct error nuevo)
{
    if (nuevo.pila.fuera_del_codigo && !nuevo.pila.propia && !nuevo.acceso &&
        nuevo.que != SIN_INICIALIZAR)
        nuevo.que = "salto";
    struct error *igual = buscar(errores, &nuevo);
    if (igual) {
        igual->veces++;
        igual->ultimo_pid = nuevo.pid;
        return;
    }
    errores->de = vector_crecer(errores->de, errores->n, sizeof nuevo);
    errores->de[errores->n++] = nuevo;
}

/* El último fallo de página de un proceso, que Valgrind cuenta también si solo alarga la pila. */
struct fallo {
    cifra hilo, direccion, cima; /* la cima es el puntero de pila */
    cifra bajada;                /* de la cima, desde el fallo anterior */
    cifra marco;                 /* uno mayor que toda la pila, si Memcheck avisó de él */
};

static void seguir_la_pila(struct fallo *f, const struct mensajes *m)
{
    if (marco_es(m->linea, "to?suppress,?use*"))
        f->marco = registro_numero_tras(m->linea, "--max-stackframe=");
    if (!marco_es(m->linea, "SIGSEGV:?si_code*"))
        return;
    cifra hilo = registro_numero_tras(m->linea, " tid="), cima = mensaje_direccion(m, " ESP=");
    *f = (struct fallo){hilo, mensaje_direccion(m, " faultaddr="), cima,
                        hilo == f->hilo ? f->cima - cima : 0, f->marco};
}

static bool es_de_la_pila(const struct error *e, long pid)
{
    return e->pid == pid && strcmp(e->que, "pila_muerta") == 0;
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

static void leer_muerte(struct errores *errores, struct mensajes *m, const struct fallo *f)
{
    cifra senal = registro_numero_tras(m->linea, " of signal ");
    if (senal != SIGSEGV && senal != SIGBUS && senal != SIGABRT && senal != SIGFPE &&
        senal != SIGILL && senal != SIGTRAP) { /* las demás vienen de fuera */
        mensajes_avanzar(m);
        return;
    }
    struct error muerte = error_de(m, "señal");
    muerte.mortal = true;
    muerte.pila = mensajes_leer_pila(m);
    bool del_kernel = muerte.pila.n == 0; /* entonces dice por qué, antes de la pila */
    if (del_kernel)
        muerte.pila = mensajes_leer_pila(m);
    if (del_kernel && senal == SIGSEGV) {
        for (size_t i = errores->n; i-- > 0;) {
            struct error *e = &errores->de[i];
            if (e->ultimo_pid == muerte.pid && e->pila.sitio == muerte.pila.sitio &&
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
cifra errores_leer(struct errores *errores, const struct analisis *analisis,
                   const struct registro *proceso)
{
    struct mensajes m;
    struct fallo fallo = {0};
    cifra total = 0, veces = 0;
    for (mensajes_abrir(&m, analisis, proceso); m.linea;) {
        const struct clase *clase = CLASES;
        while (clase->mensaje && !marco_es(m.linea, clase->mensaje))
            clase++;
        /* Sin su malloc a la vista, lo que Memcheck diga de un binario estático es falso. */
        if (clase->mensaje && proceso->causa != REGISTRO_ESTATICO) {
            struct error nuevo = leer_error(&m, clase), *igual = buscar(errores, &nuevo);
            if (!veces) {
                apuntar(errores, nuevo);
            } else if (igual && igual->ultimo_pid == proceso->pid) {
                igual->veces += veces - 1;
                total += veces;
            }
        } else if (marco_es(m.linea, "Process?terminating*") && !proceso->fallo_valgrind) {
            leer_muerte(errores, &m, &fallo);
        } else {
            if (marco_es(m.linea, "*?errors?in?context?*"))
                veces = registro_numero_tras(m.linea, "");
            seguir_la_pila(&fallo, &m);
            mensajes_avanzar(&m);
        }
    }
    flujo_cerrar(&m.archivo);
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
          si_se_sabe("bytes", e->bytes), si_se_sabe("bloque", e->bloque),
          si_se_sabe("distancia", e->distancia), solo_si(e->mortal, cuenta("mortal", 1)));
    struct medida marcos = pila_marcos("marcos", &e->pila);
    struct medida pedido = pila_marcos("pedido", &e->pedido);
    if (e->pila.n)
        linea(quien("error %d", numero), marcos, pedido, pila_marcos("liberado", &e->liberado));
}

/* Primero los del usuario. El que mató a un proceso sale aunque no quepan los demás. */
void errores_imprimir(const struct errores *errores)
{
    int n = 0;
    fase("errores");
    for (int propios = 1; propios >= 0; propios--)
        for (const struct error *e = errores->de; e < errores->de + errores->n; e++)
            if (e->pila.propia == propios && n < (e->mortal ? A_LA_VISTA : A_LA_VISTA - 1))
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
        linea("primer error", texto("tipo", primero->tipo), pila_funcion(&primero->pila),
              pila_lugar(&primero->pila));
}
