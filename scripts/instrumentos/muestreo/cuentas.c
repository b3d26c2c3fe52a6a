#include "cuentas.h"
#include "base/arena.h"
#include "instrumentos/valgrind/binario.h"
#include "serie.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MAX_CUENTAS = 2048 }; /* a la vez */

struct programa {
    char ruta[512]; /* "" si no se puede leer */
    bool de_go;
};

struct cuenta {
    struct miembro visto; /* la última vez */
    cifra visto_us;
    struct programa programa;
    bool seguia;
    cifra heredada;
    cifra pico, pico_previo; /* el segundo es el VmHWM que ya traía un proceso de --pid */
    cifra no_privada;        /* lo más que tuvo de archivos y de memoria compartida */
    const char *sin_sonda;
    struct partes partes;
    struct repetido repetido; /* el que más, en todos sus inventarios */
    struct serie privada, pila, escribible, hilos, pilas, descriptores, zombis, repetidos;
    struct serie vivos, bloques, mapeados, liberados, reloj; /* de la sonda */
};

static struct programa programa_de(int proc, int pid)
{
    struct programa programa = {0};
    const char *enlace = componer_provisional("%d/exe", pid);
    if (readlinkat(proc, enlace, programa.ruta, sizeof programa.ruta - 1) > 0)
        programa.de_go = binario_es_de_go(proc, enlace);
    return programa;
}

/* La de ese proceso en la última muestra que lo vio, o NULL. */
static struct cuenta *buscar(const struct cuentas_del_arbol *cuentas, int pid)
{
    for (size_t i = cuentas->n; i-- > 0;)
        if (cuentas->de[i].visto.proceso.pid == pid)
            return &cuentas->de[i];
    return NULL;
}

static struct cuenta *la_mayor(const struct cuentas_del_arbol *cuentas)
{
    struct cuenta *mayor = cuentas->de;
    for (size_t i = 1; i < cuentas->n; i++)
        if (cuentas->de[i].pico > mayor->pico)
            mayor = &cuentas->de[i];
    return mayor;
}

/* Un proceso puede cambiarse el nombre sin hacer exec: entonces su programa es el mismo. */
static bool es_la_suya(const struct cuenta *c, const struct grupo *grupo, const struct miembro *m)
{
    const struct proceso *antes = &c->visto.proceso, *ahora = &m->proceso;
    int sonda = c->visto.sonda.sonda;
    if (antes->nacimiento != ahora->nacimiento || antes->sin_exec != ahora->sin_exec ||
        (sonda && sonda != m->sonda.sonda))
        return false;
    return strcmp(antes->nombre, ahora->nombre) == 0 ||
           strcmp(c->programa.ruta, programa_de(grupo->proc, ahora->pid).ruta) == 0;
}

static void anotar_pico(struct cuenta *c, cifra rss)
{
    if (rss > c->pico_previo)
        c->pico = MAX(c->pico, rss - c->no_privada);
}

static void anotar(struct cuenta *c, const struct miembro *m, cifra us)
{
    cifra privada = acumular(memoria_anonima(&m->memoria), m->memoria.swap);
    serie_anotar(&c->privada, us, privada);
    serie_anotar(&c->pila, us, m->pila);
    serie_anotar(&c->escribible, us, m->escribible);
    serie_anotar(&c->hilos, us, m->proceso.hilos);
    serie_anotar(&c->zombis, us, m->zombis);
    serie_anotar(&c->vivos, us, m->sonda.vivos);
    serie_anotar(&c->bloques, us, m->sonda.bloques);
    serie_anotar(&c->mapeados, us, m->sonda.mapeados);
    serie_anotar(&c->liberados, us, m->sonda.liberados);
    serie_anotar(&c->reloj, us, m->sonda.reloj);

    /* Un inventario atrasado puede ser del programa anterior a un exec. */
    const struct inventario *inventario = &m->inventario;
    cifra nada = na(CAUSA_AUSENTE);
    serie_anotar(&c->pilas, us, inventario->al_dia ? inventario->pilas : nada);
    serie_anotar(&c->descriptores, us, inventario->al_dia ? inventario->descriptores : nada);
    serie_anotar(&c->repetidos, us, inventario->al_dia ? inventario->repetido.mapeos : nada);
    if (inventario->al_dia && inventario->repetido.mapeos > c->repetido.mapeos)
        c->repetido = inventario->repetido;

    c->no_privada = MAX(c->no_privada, m->memoria.rss - memoria_anonima(&m->memoria));
    c->pico = MAX(c->pico, privada);
    anotar_pico(c, m->pico);
    c->visto = *m;
    c->visto_us = us;
}

/* La suya, que se abre si no la tenía. Es NULL si no caben más. */
static struct cuenta *cuenta_de(struct cuentas_del_arbol *cuentas, const struct grupo *grupo,
                                const struct miembro *m)
{
    struct cuenta *c = buscar(cuentas, m->proceso.pid);
    if (c && es_la_suya(c, grupo, m))
        return c;
    if (cuentas->n == MAX_CUENTAS)
        return NULL;
    bool ya_existia = !grupo->comando && !grupo->n_anteriores;
    struct cuenta nueva = {*m, .programa = programa_de(grupo->proc, m->proceso.pid),
                           .heredada = m->heredada, .pico_previo = ya_existia ? m->pico : 0};
    AGREGAR(cuentas->de, cuentas->n, nueva);
    return &cuentas->de[cuentas->n - 1];
}

/* Sin esto, los compiladores que lanza make llenarían el registro. */
static void olvidar_las_breves(struct cuentas_del_arbol *cuentas)
{
    const struct cuenta *mayor = la_mayor(cuentas);
    size_t n = 0;
    for (size_t i = 0; i < cuentas->n; i++) {
        const struct cuenta *c = &cuentas->de[i];
        cifra vida = c->visto_us - c->privada.desde_us;
        if (c->visto_us == cuentas->us || c->seguia || vida >= cuentas->us / 4 || c == mayor)
            memmove(&cuentas->de[n++], c, sizeof *c);
    }
    cuentas->n = n;
}

void cuentas_anotar(struct cuentas_del_arbol *cuentas, const struct grupo *grupo, cifra us)
{
    for (size_t i = 0; i < grupo->n && grupo->miembros[i].memoria.rss > 0; i++) {
        const struct miembro *m = &grupo->miembros[i];
        struct cuenta *c = cuenta_de(cuentas, grupo, m);
        cuentas->faltan |= !c;
        if (!c)
            continue;
        if (m->inventario.al_dia && grupo->sonda && !m->sonda.sonda && !c->sin_sonda)
            c->sin_sonda = grupo->sonda->por_que_no(m->proceso.pid);
        /* Quien termina a media lectura parece haber soltado sus descriptores y sus zombis. */
        bool dudosa = m->inventario.descriptores < c->visto.inventario.descriptores ||
                      m->zombis < c->visto.zombis;
        if (!dudosa || miembro_sigue(grupo, m))
            anotar(c, m, us);
    }
    cuentas->us = us;
    olvidar_las_breves(cuentas);
}

void cuentas_anotar_partes(struct cuentas_del_arbol *cuentas, const struct partes *partes)
{
    struct cuenta *c = buscar(cuentas, partes->pid);
    if (c)
        c->partes = *partes;
}

void cuentas_interrumpir(struct cuentas_del_arbol *cuentas)
{
    for (size_t i = 0; i < cuentas->n; i++)
        cuentas->de[i].seguia |= cuentas->de[i].visto_us == cuentas->us;
}

void cuentas_anotar_pico(struct cuentas_del_arbol *cuentas, cifra registrado)
{
    for (size_t i = 0; i < cuentas->n; i++)
        if (cuentas->de[i].visto.pico >= registrado) /* ya se sabe de quién fue */
            return;
    if (cuentas->n)
        anotar_pico(la_mayor(cuentas), registrado);
}

static struct medida en_ms(const char *clave, cifra us)
{
    return (struct medida){.clave = clave, .valor = us / 1000, .unidad = "ms"};
}

static void imprimir(const char *sujeto, const struct cuenta *c)
{
    int sonda = c->visto.sonda.sonda;
    linea(sujeto, cuenta("PID", c->visto.proceso.pid), texto("nombre", c->visto.proceso.nombre),
          solo_si(*c->programa.ruta, texto("programa", c->programa.ruta)),
          solo_si(c->programa.de_go, cuenta("go", 1)), en_ms("desde", c->privada.desde_us),
          en_ms("paso", c->privada.paso_us), en_ms("hasta", c->visto_us),
          solo_si(c->seguia, cuenta("seguía", 1)));
    linea(sujeto, en_kib("pico", c->pico), en_kib("heredada", c->heredada),
          solo_si(c->partes.pid, en_kib("datos", c->partes.datos)),
          solo_si(c->partes.pid, en_kib("de_hilos", c->partes.de_hilos)),
          solo_si(sonda, cuenta("sonda", sonda)),
          solo_si(!sonda && c->sin_sonda, texto("sin_sonda", c->sin_sonda)));
    if (c->repetido.mapeos)
        linea(sujeto, texto("repetido", c->repetido.ruta),
              en_kib("repetido_ocupa", c->repetido.kib));
    linea(sujeto, serie_medida("privada", &c->privada), serie_medida("pila", &c->pila),
          serie_medida("escribible", &c->escribible), serie_medida("hilos", &c->hilos),
          serie_medida("pilas", &c->pilas), serie_medida("descriptores", &c->descriptores),
          serie_medida("zombis", &c->zombis), serie_medida("repetidos", &c->repetidos));
    if (sonda)
        linea(sujeto, serie_medida("vivos", &c->vivos), serie_medida("bloques", &c->bloques),
              serie_medida("mapeados", &c->mapeados), serie_medida("liberados", &c->liberados),
              serie_medida("reloj", &c->reloj));
}

void cuentas_imprimir(const struct cuentas_del_arbol *cuentas)
{
    fase("cuentas");
    for (size_t i = 0; i < cuentas->n; i++)
        imprimir(quien("cuenta %zu", i + 1), &cuentas->de[i]);
}
