#include "cuentas.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* La de ese proceso en la última muestra que lo vio, o NULL. */
static struct cuenta *buscar(const struct cuentas *cuentas, int pid)
{
    for (size_t i = cuentas->n; i-- > 0;)
        if (cuentas->de[i]->visto.pid == pid)
            return cuentas->de[i];
    return NULL;
}

static struct cuenta *la_mayor(const struct cuentas *cuentas)
{
    struct cuenta *mayor = NULL;
    for (size_t i = 0; i < cuentas->n; i++)
        if (!mayor || cuentas->de[i]->pico > mayor->pico)
            mayor = cuentas->de[i];
    return mayor;
}

/* Un proceso puede cambiarse el nombre sin hacer exec: entonces su programa es el mismo. */
static bool es_la_suya(const struct cuenta *c, const struct grupo *grupo, const struct miembro *m)
{
    const struct miembro *antes = &c->visto;
    if (antes->nacimiento != m->nacimiento || antes->sin_exec != m->sin_exec ||
        (antes->sonda.sonda && antes->sonda.sonda != m->sonda.sonda))
        return false;
    return strcmp(antes->nombre, m->nombre) == 0 ||
           strcmp(c->programa.ruta, programa_de(grupo->proc, m->pid).ruta) == 0;
}

static struct cuenta *abrir(struct cuentas *cuentas, const struct grupo *grupo,
                            const struct miembro *m)
{
    struct cuenta *c = calloc(1, sizeof *c);
    if (!c)
        fallar_llamada("calloc");
    c->programa = programa_de(grupo->proc, m->pid);
    c->visto = *m;
    c->heredada = m->heredada;
    c->pico_previo = !grupo->comando && !cuentas->muestras ? m->pico : 0;
    c->inventario = inventario_vacio();
    cuentas->de = vector_crecer(cuentas->de, cuentas->n, sizeof(struct cuenta *));
    cuentas->de[cuentas->n++] = c;
    return c;
}

static void anotar_pico(struct cuenta *c, cifra rss)
{
    if (rss > c->pico_previo)
        c->pico = MAX(c->pico, rss - c->no_privada);
}

static void anotar(struct cuenta *c, const struct miembro *m, cifra us)
{
    const struct memoria *memoria = &m->memoria;
    const cifra valores[MAGNITUDES] = {
        [PRIVADA] = acumular(memoria_anonima(memoria), memoria->swap),
        [PILA] = m->pila,
        [ESCRIBIBLE] = m->escribible,
        [HILOS] = m->hilos,
        [PILAS] = c->inventario.pilas,
        [DESCRIPTORES] = c->inventario.descriptores,
        [ZOMBIS] = m->zombis,
        [REPETIDOS] = c->inventario.repetidos,
        [VIVOS] = m->sonda.vivos,
        [BLOQUES] = m->sonda.bloques,
        [MAPEADOS] = m->sonda.mapeados,
        [LIBERADOS] = m->sonda.liberados,
        [RELOJ] = m->sonda.reloj,
    };
    for (int i = 0; i < MAGNITUDES; i++)
        serie_anotar(&c->series[i], us, valores[i]);
    c->no_privada = MAX(c->no_privada, memoria->rss - memoria_anonima(memoria));
    c->pico = MAX(c->pico, valores[PRIVADA]);
    anotar_pico(c, m->pico);
    c->visto = *m;
    c->visto_us = us;
}

static void poner_al_dia(struct cuenta *c, const struct grupo *grupo, const struct miembro *m,
                         cifra us, struct inventario_total *total)
{
    cifra descriptores = c->inventario.descriptores;
    if (total)
        inventario_leer(&c->inventario, grupo, m, total);
    if (total && grupo->sonda && !m->sonda.sonda && !c->sin_sonda)
        c->sin_sonda = grupo->sonda->por_que_no(m->pid);
    /* Quien termina a media lectura parece haber soltado sus descriptores y sus zombis. */
    bool dudosa = c->inventario.descriptores < descriptores || m->zombis < c->visto.zombis;
    if (!dudosa || grupo_sigue(grupo, m))
        anotar(c, m, us);
}

/* Sin esto, los compiladores que lanza make llenarían el registro. */
static void olvidar_las_breves(struct cuentas *cuentas)
{
    const struct cuenta *mayor = la_mayor(cuentas);
    size_t n = 0;
    for (size_t i = 0; i < cuentas->n; i++) {
        struct cuenta *c = cuentas->de[i];
        cifra vida = c->visto_us - c->series[PRIVADA].desde_us;
        bool importa = c->visto_us == cuentas->us || c->seguia || vida >= cuentas->us / 4;
        if (c->series[PRIVADA].n > 0 && (importa || c == mayor))
            cuentas->de[n++] = c;
        else
            free(c);
    }
    cuentas->n = n;
}

void cuentas_anotar(struct cuentas *cuentas, const struct grupo *grupo, cifra us,
                    struct inventario_total *total)
{
    for (size_t i = 0; i < grupo->n && grupo->miembros[i].memoria.rss > 0; i++) {
        const struct miembro *m = &grupo->miembros[i];
        struct cuenta *c = buscar(cuentas, m->pid);
        if (!c || !es_la_suya(c, grupo, m))
            c = cuentas->n < MAX_CUENTAS ? abrir(cuentas, grupo, m) : NULL;
        cuentas->faltan |= !c;
        if (c)
            poner_al_dia(c, grupo, m, us, total);
    }
    cuentas->muestras++;
    cuentas->us = us;
    olvidar_las_breves(cuentas);
}

void cuentas_detallar(struct cuentas *cuentas, const struct detalle *detalle)
{
    for (int i = 0; i < MAX_MAYORES; i++) {
        struct cuenta *c = buscar(cuentas, detalle->partes[i].pid);
        if (c)
            c->partes = detalle->partes[i];
    }
}

void cuentas_interrumpir(struct cuentas *cuentas)
{
    for (size_t i = 0; i < cuentas->n; i++)
        cuentas->de[i]->seguia |= cuentas->de[i]->visto_us == cuentas->us;
}

void cuentas_anotar_pico(struct cuentas *cuentas, cifra registrado)
{
    for (size_t i = 0; i < cuentas->n; i++)
        if (cuentas->de[i]->visto.pico >= registrado) /* ya se sabe de quién fue */
            return;
    if (cuentas->n)
        anotar_pico(la_mayor(cuentas), registrado);
}

static struct medida en_ms(const char *clave, cifra us)
{
    return (struct medida){.clave = clave, .valor = us / 1000, .unidad = "ms"};
}

static void imprimir_series(const char *sujeto, const struct cuenta *c, int desde, int hasta)
{
    static const char *const CLAVES[MAGNITUDES] = {
        "privada",   "pila",  "escribible", "hilos",    "pilas",     "descriptores", "zombis",
        "repetidos", "vivos", "bloques",    "mapeados", "liberados", "reloj"};
    struct texto_de_serie textos[MAGNITUDES];
    struct medida medidas[MAGNITUDES];
    for (int i = desde; i < hasta; i++)
        medidas[i] = serie_medida(CLAVES[i], &c->series[i], &textos[i]);
    imprimir_linea(sujeto, medidas + desde, (size_t)(hasta - desde));
}

static void imprimir(const char *sujeto, const struct cuenta *c)
{
    const struct inventario *inventario = &c->inventario;
    int sonda = c->visto.sonda.sonda;
    linea(sujeto, cuenta("PID", c->visto.pid), texto("nombre", c->visto.nombre),
          solo_si(*c->programa.ruta, texto("programa", c->programa.ruta)),
          solo_si(c->programa.de_go, cuenta("go", 1)), en_ms("desde", c->series[PRIVADA].desde_us),
          en_ms("paso", c->series[PRIVADA].paso_us), en_ms("hasta", c->visto_us),
          solo_si(c->seguia, cuenta("seguía", 1)));
    linea(sujeto, en_kib("pico", c->pico), en_kib("heredada", c->heredada),
          solo_si(c->partes.pid, en_kib("datos", c->partes.datos)),
          solo_si(c->partes.pid, en_kib("de_hilos", c->partes.de_hilos)),
          solo_si(sonda, cuenta("sonda", sonda)),
          solo_si(!sonda && c->sin_sonda, texto("sin_sonda", c->sin_sonda)));
    if (inventario->mas_repetido.mapeos)
        linea(sujeto, texto("repetido", inventario->repetido),
              en_kib("repetido_ocupa", inventario->mas_repetido.kib));
    imprimir_series(sujeto, c, PRIVADA, VIVOS);
    if (sonda)
        imprimir_series(sujeto, c, VIVOS, MAGNITUDES);
}

void cuentas_imprimir(const struct cuentas *cuentas)
{
    fase("cuentas");
    for (size_t i = 0; i < cuentas->n; i++)
        imprimir(quien("cuenta %zu", i + 1), cuentas->de[i]);
}
