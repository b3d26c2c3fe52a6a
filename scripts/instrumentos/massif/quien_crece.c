/*
 * Quién crece es un camino de llamadas: de tres que comparten un constructor, quizá solo uno. Si
 * no crece ninguno por separado, aún puede crecer la línea en la que acaban todos.
 */
#include "base/tendencia.h"
#include "base/texto.h"
#include "massif.h"
#include "salida.h"

#include <stdlib.h>
#include <sys/param.h>

enum { A_LA_VISTA = 3 };

/* Las instantáneas que sirven para una serie: traen árbol, y van a intervalos parecidos. */
struct muestreo {
    size_t *instantaneas, n;
    size_t de_trabajo; /* las demás son de la liberación final */
    long long *serie;  /* sitio para una */
};

static int por_valor(const void *a, const void *b)
{
    cifra uno = *(const cifra *)a, otro = *(const cifra *)b;
    return (uno > otro) - (uno < otro);
}

/* Massif espacia sus instantáneas, pero hasta la mitad pueden ser picos, uno pegado a otro. */
static cifra intervalo_normal(const struct perfil *perfil)
{
    cifra *intervalos = pedir(perfil->n, sizeof *intervalos);
    for (size_t i = 1; i < perfil->n; i++)
        intervalos[i] = perfil->curva[i].tiempo - perfil->curva[i - 1].tiempo;
    qsort(intervalos, perfil->n, sizeof *intervalos, por_valor);
    return intervalos[perfil->n * 2 / 3];
}

static bool le_falta_el_arbol(const struct instantanea *foto)
{
    return !foto->detallada && foto->heap > 0;
}

static struct muestreo muestreo_de(const struct perfil *perfil)
{
    struct muestreo m = {.serie = pedir(perfil->n, sizeof *m.serie)};
    const struct instantanea *anterior = perfil->curva;
    cifra intervalo = intervalo_normal(perfil);
    for (size_t i = 0; i < perfil->n; i++) {
        const struct instantanea *foto = &perfil->curva[i];
        bool pegada = i < perfil->n - 1 && foto->tiempo - anterior->tiempo < intervalo / 2;
        if (pegada || le_falta_el_arbol(foto))
            continue;
        AGREGAR(m.instantaneas, m.n, i);
        if (foto->heap > 0 && foto->heap >= anterior->heap)
            m.de_trabajo = m.n;
        anterior = foto;
    }
    return m;
}

/* Un programa del sistema pide decenas de KiB solo para arrancar, y eso no es noticia. */
static cifra minimo_de(const struct dueno *dueno)
{
    return *dueno->camino ? 16LL * KIB : MIB;
}

/* Suma esos caminos en una serie, que empieza donde Massif los ve por primera vez. */
static bool examinar(struct duenos caminos, struct muestreo m, const struct analizado *proceso,
                     struct crecimientos *lista)
{
    struct dueno_que_crece visto = {caminos.de[0], .proceso = proceso};
    for (size_t i = 0; i < caminos.n; i++)
        if (caminos.de[i].bytes > visto.dueno.bytes)
            visto.dueno = caminos.de[i];
    size_t primera = m.de_trabajo;
    for (size_t i = 0; i < m.n; i++) {
        visto.al_final = m.serie[i] = duenos_tenian(caminos, m.instantaneas[i]);
        visto.hasta = MAX(visto.hasta, m.serie[i]);
        primera = m.serie[i] ? MIN(primera, i) : primera;
    }
    struct tendencia t =
        tendencia_de(m.serie + primera, m.de_trabajo - primera, minimo_de(&visto.dueno));
    if (t.marcha < SUBIO)
        return false;
    visto.subida = t.subida;
    visto.sin_parar = t.marcha == SIGUE;

    struct arena *la_del_perfil = arena_usar(NULL);
    const struct dueno d = visto.dueno;
    visto.dueno = (struct dueno){copiar(d.funcion), copiar(d.lugar), copiar(d.camino),
                                 .proposito = d.proposito};
    AGREGAR(lista->de, lista->n, visto);
    arena_usar(la_del_perfil);
    return true;
}

void crecimientos_buscar(struct crecimientos *lista, const struct perfil *perfil,
                         const struct analizado *proceso)
{
    struct muestreo m = muestreo_de(perfil);
    struct duenos de_una_linea;
    for (size_t primero = 0; primero < perfil->caminos.n; primero += de_una_linea.n) {
        de_una_linea = duenos_vecinos(perfil->caminos, primero, true);
        const char *funcion = de_una_linea.de->funcion;
        if (igual(funcion, MARCO_BAJO_UMBRAL) || igual(funcion, MARCO_CARGADOR))
            continue;
        bool alguno = false;
        for (size_t i = 0; i < de_una_linea.n; i++)
            alguno |= examinar((struct duenos){de_una_linea.de + i, 1}, m, proceso, lista);
        if (!alguno)
            examinar(de_una_linea, m, proceso, lista);
    }
}

/* Una tabla que tardó en cargarse sube mucho, pero para: lo que no para va antes. */
static bool es_peor(const struct dueno_que_crece *uno, const struct dueno_que_crece *otro)
{
    return uno->sin_parar != otro->sin_parar ? uno->sin_parar : uno->subida > otro->subida;
}

/* Un hijo de fork repite la curva de su padre, así que con el peor se van los de su mismo dueño. */
static struct dueno_que_crece sacar_el_peor(struct crecimientos *lista)
{
    struct dueno_que_crece peor = lista->de[0];
    for (size_t i = 0; i < lista->n; i++)
        if (es_peor(&lista->de[i], &peor))
            peor = lista->de[i];
    size_t quedan = 0;
    for (size_t i = 0; i < lista->n; i++)
        if (duenos_comparar(&lista->de[i].dueno, &peor.dueno) != 0)
            lista->de[quedan++] = lista->de[i];
    lista->n = quedan;
    return peor;
}

void crecimientos_imprimir(struct crecimientos lista, const struct perfil *perfil,
                           const struct analizado *proceso, size_t procesos)
{
    static const char *const PROPOSITOS[] = {"datos", "hilo", "archivo"};
    bool faltan_arboles = false;
    for (size_t i = 0; i < perfil->n; i++)
        faltan_arboles |= le_falta_el_arbol(&perfil->curva[i]);
    fase("crecimiento");
    linea(NULL, cuenta("faltan_árboles", faltan_arboles),
          proceso ? cuenta("PID", proceso->pid) : NADA,
          proceso && proceso->causa ? texto("sin_cifras", proceso->causa) : NADA);

    for (int i = 1; i <= A_LA_VISTA && lista.n; i++) {
        struct dueno_que_crece c = sacar_el_peor(&lista);
        linea(quien("crece %d", i), en_bytes("hasta", c.hasta), en_bytes("al_final", c.al_final),
              procesos > 1 ? cuenta("PID", c.proceso->pid) : NADA,
              texto("función", c.dueno.funcion),
              solo_si(*c.dueno.lugar, texto("lugar", c.dueno.lugar)),
              solo_si(*c.dueno.camino, texto("camino", c.dueno.camino)),
              texto("para", PROPOSITOS[c.dueno.proposito]), cuenta("sin_parar", c.sin_parar),
              c.proceso ? cuenta("hilos_vivos", c.proceso->hilos_vivos) : NADA);
    }
    struct duenos al_final = duenos_por_funcion(perfil->caminos, perfil->n - 1);
    if (al_final.n && perfil->curva[perfil->n - 1].heap >= minimo_de(al_final.de))
        linea("al final", texto("función", al_final.de->funcion),
              texto("lugar", al_final.de->lugar));
}
