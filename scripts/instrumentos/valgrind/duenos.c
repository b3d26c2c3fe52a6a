#include "duenos.h"
#include "fallar.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PASOS = 8 };
static const char ENLACE[] = " < ";

char *marco_copiar(const char *marco)
{
    char *copia = strdup(marco);
    if (!copia)
        fallar_llamada("strdup");
    return copia;
}

/* De una recursión basta la última llamada: si no, cada nodo de un árbol tendría su camino. */
static void alargar_camino(struct rama *rama, const char *marco)
{
    struct marco sitio;
    struct llamada llamada = marco_leer(marco, &sitio);
    const char *antes = rama->camino ? rama->camino : "", *ultimo = antes;
    while (strstr(ultimo, ENLACE))
        ultimo = strstr(ultimo, ENLACE) + strlen(ENLACE);
    size_t largo = strlen(llamada.funcion);
    if (strncmp(ultimo, llamada.funcion, largo) == 0 && strchr(" ", ultimo[largo]))
        return;
    char camino[MAX_PASOS * MARCO_MAX_NOMBRE];
    snprintf(camino, sizeof camino, llamada.archivo ? "%s%s%s (%s:%ld)" : "%s%s%s", antes,
             *antes ? ENLACE : "", llamada.funcion, llamada.archivo, llamada.linea);
    rama->camino = rama->copia_del_camino = marco_copiar(camino);
    rama->pasos++;
}

struct rama rama_abrir(struct rama *padre, const char *marco, cifra hijos, cifra bytes)
{
    struct rama rama = *padre;
    rama.pendientes = hijos;
    rama.copia = rama.copia_del_camino = NULL;
    rama.sin_repartir = padre->pasos < MAX_PASOS ? bytes : 0;
    padre->pendientes--;
    if (padre->pasos == MAX_PASOS) /* estos bytes ya tienen dueño y camino */
        return rama;
    padre->sin_repartir -= bytes < padre->sin_repartir ? bytes : padre->sin_repartir;
    enum interes interes = marco_interes(marco);
    if (padre->interes != PROPIO)
        rama.proposito = marco_proposito(padre->proposito, marco);
    if (!padre->dueno || interes > padre->interes) {
        rama.interes = interes;
        rama.dueno = rama.copia = marco_copiar(interes == DEL_CARGADOR ? MARCO_CARGADOR : marco);
    }
    if (interes == PROPIO)
        alargar_camino(&rama, marco);
    return rama;
}

static void agregar(struct duenos *duenos, struct dueno dueno)
{
    duenos->de = vector_crecer(duenos->de, duenos->n, sizeof *duenos->de);
    duenos->de[duenos->n++] = dueno;
}

void rama_cerrar(struct rama *rama, struct duenos *duenos)
{
    if (rama->dueno && rama->sin_repartir > 0) {
        char *funcion = marco_copiar(rama->dueno);
        const char *lugar = marco_partir(funcion);
        agregar(duenos,
                (struct dueno){funcion, lugar, marco_copiar(rama->camino ? rama->camino : ""),
                               rama->sin_repartir, rama->proposito});
    }
    free(rama->copia);
    free(rama->copia_del_camino);
}

int duenos_comparar_lineas(const struct dueno *uno, const struct dueno *otro)
{
    int orden = strcmp(uno->funcion, otro->funcion);
    return orden ? orden : strcmp(uno->lugar, otro->lugar);
}

int duenos_comparar(const struct dueno *uno, const struct dueno *otro)
{
    int orden = duenos_comparar_lineas(uno, otro);
    if (!orden)
        orden = strcmp(uno->camino, otro->camino);
    return orden ? orden : (int)uno->proposito - (int)otro->proposito;
}

static int por_nombre(const void *uno, const void *otro)
{
    return duenos_comparar(uno, otro);
}

static int por_bytes(const void *a, const void *b)
{
    const struct dueno *uno = a, *otro = b;
    if (uno->bytes == otro->bytes)
        return duenos_comparar(uno, otro);
    return uno->bytes < otro->bytes ? 1 : -1;
}

void duenos_agrupar(struct duenos *duenos)
{
    struct dueno *de = duenos->de;
    if (!de)
        return;
    qsort(de, duenos->n, sizeof *de, por_nombre);
    size_t ultimo = 0;
    for (size_t i = 1; i < duenos->n; i++) {
        if (duenos_comparar(&de[ultimo], &de[i]) != 0) {
            de[++ultimo] = de[i];
            continue;
        }
        de[ultimo].bytes = sumar(de[ultimo].bytes, de[i].bytes);
        free(de[i].funcion);
        free(de[i].camino);
    }
    duenos->n = ultimo + 1;
}

struct duenos duenos_por_funcion(const struct duenos *duenos)
{
    struct duenos funciones = {0};
    for (size_t i = 0; i < duenos->n;) {
        struct dueno mayor = duenos->de[i];
        cifra total = 0;
        for (; i < duenos->n && strcmp(duenos->de[i].funcion, mayor.funcion) == 0; i++) {
            total = sumar(total, duenos->de[i].bytes);
            if (duenos->de[i].bytes > mayor.bytes)
                mayor = duenos->de[i];
        }
        mayor.bytes = total;
        agregar(&funciones, mayor);
    }
    if (funciones.de)
        qsort(funciones.de, funciones.n, sizeof *funciones.de, por_bytes);
    return funciones;
}

cifra duenos_bytes(const struct duenos *duenos, const char *funcion)
{
    cifra total = 0;
    for (size_t i = 0; i < duenos->n; i++)
        if (strcmp(duenos->de[i].funcion, funcion) == 0)
            total = sumar(total, duenos->de[i].bytes);
    return total;
}

void duenos_liberar(struct duenos *duenos)
{
    for (size_t i = 0; i < duenos->n; i++) {
        free(duenos->de[i].funcion);
        free(duenos->de[i].camino);
    }
    free(duenos->de);
}
