#include "perfil.h"
#include "base/texto.h"
#include "lector.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/param.h>

enum { MAX_COMANDO = 1023, MAX_PASOS = 8 };

/* Un nodo al que aún le faltan hijos por leer. */
struct rama {
    cifra pendientes, sin_repartir;
    size_t nodo;
    int pasos; /* las funciones del usuario que hay hasta él */
};

/* Lo que solo hace falta mientras se lee. */
struct a_medias {
    struct perfil perfil;
    struct lector lector;
    struct indice de_caminos, de_marcos;
    struct camino marcos;
    struct rama ramas[MAX_PROFUNDIDAD + 1];
    struct marco pila[MAX_PROFUNDIDAD + 1];
    size_t n_ramas;
};

static void leer_cabecera(struct lector *lector, struct perfil *perfil)
{
    static const char *const EJES[] = {"i", "ms", "B"};
    const char *valor;
    perfil->de_heaptrack = lector_tras(lector, "desc: heaptrack") != NULL;
    for (; (valor = lector_tras(lector, "desc:")); lector_avanzar(lector)) {
        perfil->de_paginas |= strstr(valor, "--pages-as-heap=yes") != NULL;
        perfil->con_pilas |= strstr(valor, "--stacks=yes") != NULL;
    }
    if (!(valor = lector_tras(lector, "cmd:")))
        lector_rechazar(lector, "«cmd:»");
    perfil->comando = componer("%.*s", MAX_COMANDO, valor ? valor : "");
    /* Un argumento con saltos de línea parte el comando en varias. */
    for (lector_avanzar(lector); lector->linea && !lector_tras(lector, "time_unit:");
         lector_avanzar(lector))
        if (strlen(perfil->comando) < MAX_COMANDO)
            perfil->comando = componer("%s\n%.*s", perfil->comando, MAX_COMANDO, lector->linea);

    valor = lector_tras(lector, "time_unit:");
    if (valor && perfil->de_heaptrack && strcasecmp(valor, "s") == 0)
        valor = "ms"; /* lector_segundos los convierte */
    for (size_t i = 0; valor && i < CUANTOS(EJES); i++)
        if (strcasecmp(valor, EJES[i]) == 0)
            perfil->eje = EJES[i];
    if (!perfil->eje)
        lector_rechazar(lector, "«time_unit:» con i, ms o B");
    lector_avanzar(lector);
}

/* Un nodo es «nHIJOS: BYTES ETIQUETA». Devuelve la etiqueta, o NULL si la línea no es así. */
static const char *leer_nodo(const struct lector *lector, cifra *hijos, cifra *bytes)
{
    const char *resto = lector_tras(lector, "n");
    if (!resto)
        return NULL;
    *hijos = cifra_leer(&resto);
    if (es_na(*hijos) || *resto != ':')
        return NULL;
    resto++;
    *bytes = cifra_leer(&resto);
    if (es_na(*bytes) || *resto != ' ')
        return NULL;
    /* Si al archivo le falta el último salto, solo un «)» dice que la etiqueta está entera. */
    return lector_acaba_a_medias(lector) && resto[strlen(resto) - 1] != ')' ? NULL : resto + 1;
}

/* «0x4005A7: main (a.c:3)» pierde su dirección. Lo que no la lleva es un resto agrupado. */
static const char *sin_direccion(const char *etiqueta)
{
    const char *dos_puntos = strncasecmp(etiqueta, "0x", 2) == 0 ? strstr(etiqueta, ": ") : NULL;
    if (dos_puntos)
        return dos_puntos + 2;
    return strcasestr(etiqueta, "threshold") ? MARCO_BAJO_UMBRAL : etiqueta;
}

/* Los marcos se repiten en cada árbol. Cada uno se copia una vez, y se interpreta si hace falta. */
static struct marco marco_de(struct a_medias *a, const char *texto, bool interpretar)
{
    size_t i = indice_anotar(&a->de_marcos, texto);
    if (i >= a->marcos.n)
        AGREGAR(a->marcos.marcos, a->marcos.n, (struct marco){.texto = copiar(texto)});
    struct marco *marco = &a->marcos.marcos[i];
    if (interpretar && !marco->funcion)
        *marco = marco_de_massif(marco->texto);
    return *marco;
}

/* La pila de un nodo son sus marcos desde la raíz, que no es de ninguna función. */
static void alargar_pila(struct a_medias *a, struct rama *rama, const char *texto)
{
    struct marco *marco = &a->pila[a->n_ramas];
    *marco = marco_de(a, texto, true);
    if (a->n_ramas == 1 && a->perfil.de_paginas && igual(texto, "???"))
        marco->interes = DEL_CARGADOR; /* ya estaba mapeado al arrancar */
    if (a->n_ramas > 0 && marco->propio && !igual(marco->funcion, marco[-1].funcion))
        rama->pasos++;
}

/* Los bytes que no se llevaron sus hijos son de su pila. */
static void cerrar_rama(struct a_medias *a)
{
    cifra bytes = a->ramas[--a->n_ramas].sin_repartir;
    struct camino pila = {a->pila + 1, a->n_ramas};
    if (pila.n && bytes > 0)
        duenos_apuntar(&a->perfil.caminos, &a->de_caminos, pila, a->perfil.n, bytes);
}

/* Tras cada nodo vienen sus hijos. Devuelve si estaban todos. */
static bool leer_arbol(struct a_medias *a, bool guardar)
{
    struct perfil *perfil = &a->perfil;
    cifra hijos, bytes;
    for (const char *etiqueta; (etiqueta = leer_nodo(&a->lector, &hijos, &bytes));) {
        if (a->n_ramas > MAX_PROFUNDIDAD) {
            lector_rechazar(&a->lector, "un árbol de 1000 niveles de profundidad como mucho");
            break;
        }
        const char *texto = sin_direccion(etiqueta);
        perfil->de_paginas |= a->n_ramas == 0 && strcasestr(texto, "page allocation");
        struct rama *padre = a->n_ramas ? &a->ramas[a->n_ramas - 1] : &(struct rama){0};
        struct rama rama = {hijos, 0, perfil->n_nodos, padre->pasos};
        padre->pendientes--;
        if (padre->pasos < MAX_PASOS) { /* si no, estos bytes ya tienen dueño y camino */
            padre->sin_repartir -= MIN(bytes, padre->sin_repartir);
            rama.sin_repartir = bytes;
            alargar_pila(a, &rama, texto);
        }
        if (guardar)
            AGREGAR(perfil->arbol, perfil->n_nodos,
                    ((struct nodo){marco_de(a, texto, false).texto, bytes, padre->nodo, !hijos}));
        a->ramas[a->n_ramas++] = rama;
        lector_avanzar(&a->lector);
        while (a->n_ramas > 0 && a->ramas[a->n_ramas - 1].pendientes == 0)
            cerrar_rama(a);
        if (a->n_ramas == 0)
            return true;
    }
    while (a->n_ramas > 0)
        cerrar_rama(a);
    return false;
}

/* En un empate gana la que Massif marcó, que repite a la anterior y además trae árbol. */
static bool supera(const struct instantanea *nueva, const struct instantanea *vieja)
{
    return nueva->total > vieja->total || (nueva->total == vieja->total && nueva->marcada);
}

static struct instantanea leer_cifras(struct lector *lector, bool de_heaptrack)
{
    struct instantanea foto = {.numero = lector_campo(lector, "snapshot=")};
    foto.tiempo = de_heaptrack ? lector_segundos(lector) : lector_campo(lector, "time=");
    foto.heap = lector_campo(lector, "mem_heap_B=");
    foto.extra = lector_campo(lector, "mem_heap_extra_B=");
    foto.pilas = lector_campo(lector, "mem_stacks_B=");
    foto.total = sumar(foto.heap, sumar(foto.extra, foto.pilas));
    if (es_na(foto.total))
        lector_rechazar(lector, "una instantánea de menos de 2^63 bytes");

    foto.marcada = lector_tras(lector, "heap_tree=peak");
    foto.detallada = foto.marcada || lector_tras(lector, "heap_tree=detailed");
    if (!foto.detallada && !lector_tras(lector, "heap_tree=empty"))
        lector_rechazar(lector, "«heap_tree=» con empty, detailed o peak");
    lector_avanzar(lector);
    return foto;
}

static void leer_instantanea(struct a_medias *a)
{
    struct perfil *perfil = &a->perfil;
    struct lector *lector = &a->lector;
    struct instantanea foto = leer_cifras(lector, perfil->de_heaptrack);
    perfil->con_pilas |= foto.pilas > 0;
    if (perfil->n == 0 || supera(&foto, &perfil->curva[perfil->mayor]))
        perfil->mayor = perfil->n;
    if (foto.detallada) {
        bool guardar = !perfil->n_nodos || supera(&foto, &perfil->curva[perfil->del_arbol]);
        if (guardar) {
            perfil->n_nodos = 0;
            perfil->del_arbol = perfil->n;
        }
        bool entero = leer_arbol(a, guardar);
        /* heaptrack anuncia hijos que luego no escribe. */
        bool sigue_otra_parte = lector_tras(lector, "snapshot=") || lector_tras(lector, "desc:");
        if (!entero && !(perfil->de_heaptrack && sigue_otra_parte))
            lector_rechazar(lector, "un nodo del árbol, «nN: BYTES …»");
    }
    AGREGAR(perfil->curva, perfil->n, foto);
}

/* heaptrack puede poner la cabecera detrás de las instantáneas, y escribirlo todo dos veces. */
static void leer_perfil(struct a_medias *a)
{
    struct perfil *perfil = &a->perfil;
    struct lector *lector = &a->lector;
    if (lector_tras(lector, "desc:"))
        leer_cabecera(lector, perfil);
    else
        perfil->de_heaptrack = true;
    do {
        if (perfil->de_heaptrack && lector_tras(lector, "snapshot=0")) {
            perfil->n = perfil->n_nodos = perfil->del_arbol = perfil->caminos.n = 0;
            a->de_caminos = (struct indice){0};
        }
        leer_instantanea(a);
        if (perfil->de_heaptrack && lector_tras(lector, "desc: heaptrack"))
            leer_cabecera(lector, perfil);
    } while (lector->linea);
    if (!perfil->eje)
        lector_negarse(lector, NO_ES_UN_PERFIL);
}

struct perfil perfil_leer(const char *ruta)
{
    struct a_medias *a = pedir(1, sizeof *a);
    lineas_abrir(&a->lector.archivo, AT_FDCWD, ruta);
    if (lector_empezar(&a->lector))
        leer_perfil(a);
    lineas_cerrar(&a->lector.archivo);
    a->perfil.error = a->lector.error ? a->lector.error : "";
    duenos_ordenar(a->perfil.caminos);
    a->perfil.duenos = duenos_por_funcion(a->perfil.caminos, a->perfil.del_arbol);
    return a->perfil;
}
