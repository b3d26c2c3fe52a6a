#define _GNU_SOURCE 1 /* openat y getdelim */
#include "arbol.h"
#include "directorio.h"
#include "vector.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void apuntar(struct familia *familia, int padre, int hijo)
{
    familia->lazos = vector_crecer(familia->lazos, familia->n, sizeof *familia->lazos);
    familia->lazos[familia->n++] = (struct parentesco){padre, hijo};
}

/*
 * Lo barato: cada hilo publica sus hijos, aunque puede saltarse uno si otro termina a la vez.
 * Devuelve si este kernel lo hace.
 */
static bool preguntar_al_hilo(const struct proceso *padre, int tid, struct familia *cola)
{
    char ruta[40], *palabra = NULL;
    size_t capacidad = 0;
    snprintf(ruta, sizeof ruta, "task/%d/children", tid);
    int fd = openat(padre->dir, ruta, O_RDONLY | O_CLOEXEC);
    FILE *hijos = fd == -1 ? NULL : fdopen(fd, "r");
    if (!hijos)
        return false;
    while (getdelim(&palabra, &capacidad, ' ', hijos) > 0) {
        cifra hijo = cifra_leer(&(const char *){palabra});
        if (hijo > 0 && hijo <= MAX_PID)
            apuntar(cola, padre->pid, (int)hijo);
    }
    free(palabra);
    fclose(hijos);
    return true;
}

static bool preguntar_hijos(const struct proceso *padre, struct familia *cola)
{
    DIR *tareas = padre->hilos > 1 ? directorio_abrir(padre->dir, "task") : NULL;
    if (!tareas)
        return preguntar_al_hilo(padre, padre->pid, cola);
    bool respondio = false;
    for (int tid; (tid = directorio_numero(tareas));)
        respondio |= preguntar_al_hilo(padre, tid, cola);
    closedir(tareas);
    return respondio;
}

static int por_padre(const void *uno, const void *otro)
{
    const struct parentesco *a = uno, *b = otro;
    return a->padre != b->padre ? a->padre - b->padre : a->hijo - b->hijo;
}

static void censar(struct arbol *arbol)
{
    DIR *proc = directorio_abrir(arbol->proc, ".");
    for (int pid; proc && (pid = directorio_numero(proc));) {
        struct proceso proceso = proceso_abrir(arbol->proc, pid);
        if (proceso.pid == pid && proceso.padre > 0 && proceso.padre <= MAX_PID)
            apuntar(&arbol->censo, (int)proceso.padre, pid);
        proceso_cerrar(&proceso);
    }
    if (proc)
        closedir(proc);
    if (arbol->censo.n)
        qsort(arbol->censo.lazos, arbol->censo.n, sizeof *arbol->censo.lazos, por_padre);
    arbol->censado = true;
}

static void encolar_hijos(struct arbol *arbol, const struct proceso *padre, struct familia *cola)
{
    if (padre->causa || (!arbol->censado && preguntar_hijos(padre, cola)))
        return;
    if (!arbol->censado)
        censar(arbol);

    const struct familia *censo = &arbol->censo;
    size_t primero = 0;
    for (size_t fin = censo->n; primero < fin;) {
        size_t medio = (primero + fin) / 2;
        if (censo->lazos[medio].padre < padre->pid)
            primero = medio + 1;
        else
            fin = medio;
    }
    for (size_t i = primero; i < censo->n && censo->lazos[i].padre == padre->pid; i++)
        apuntar(cola, padre->pid, censo->lazos[i].hijo);
}

void arbol_recorrer(struct arbol *arbol, const struct proceso *raiz, visita_proceso *visitar,
                    void *datos)
{
    struct familia cola = {0};
    if (visitar(raiz, datos))
        encolar_hijos(arbol, raiz, &cola);
    for (size_t i = 0; i < cola.n; i++) {
        struct parentesco lazo = cola.lazos[i];
        if (lazo.hijo == raiz->pid) /* un ciclo, en una captura mal hecha */
            continue;
        struct proceso hijo = proceso_abrir(arbol->proc, lazo.hijo);
        /* Con otro padre, ese número puede ser ya de un desconocido. */
        if (hijo.padre != lazo.padre || hijo.pid != lazo.hijo) {
            int causa = hijo.causa_de_stat;
            bool oculto = causa == CAUSA_OCULTO || causa == EPERM; /* hidepid=2, y hidepid=1 */
            proceso_cerrar(&hijo);
            hijo = proceso_ausente(lazo.hijo, oculto ? CAUSA_OCULTO : CAUSA_SE_FUE);
        }
        if (visitar(&hijo, datos))
            encolar_hijos(arbol, &hijo, &cola);
        proceso_cerrar(&hijo);
    }
    free(cola.lazos);
}

void arbol_olvidar(struct arbol *arbol)
{
    free(arbol->censo.lazos);
    *arbol = (struct arbol){.proc = arbol->proc};
}
