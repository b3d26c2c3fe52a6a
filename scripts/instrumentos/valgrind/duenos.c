#include "duenos.h"
#include "fallar.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

char *marco_copiar(const char *marco)
{
    char *copia = strdup(marco);
    if (!copia)
        fallar_llamada("strdup");
    return copia;
}

struct rama rama_abrir(struct rama *padre, const char *marco, cifra hijos, cifra bytes)
{
    struct rama rama = {hijos, bytes, 0, padre->interes, padre->dueno, NULL};
    padre->pendientes--;
    if (padre->interes == PROPIO) { /* estos bytes ya tienen dueño */
        rama.sin_repartir = 0;
        return rama;
    }
    padre->sin_repartir -= bytes < padre->sin_repartir ? bytes : padre->sin_repartir;
    enum interes interes = marco_interes(marco);
    if (!padre->dueno || interes > padre->interes) {
        rama.interes = interes;
        rama.dueno = rama.copia = marco_copiar(interes == DEL_CARGADOR ? MARCO_CARGADOR : marco);
    }
    return rama;
}

void rama_cerrar(struct rama *rama, struct duenos *duenos)
{
    if (rama->dueno && rama->sin_repartir > 0) {
        char *funcion = marco_copiar(rama->dueno);
        if (strncmp(funcion, "???", 3) != 0) /* si no tiene nombre, el lugar es lo único útil */
            funcion[marco_lugar(funcion) - funcion] = '\0';
        duenos->de = vector_crecer(duenos->de, duenos->n, sizeof *duenos->de);
        duenos->de[duenos->n++] = (struct dueno){funcion, rama->sin_repartir};
    }
    free(rama->copia);
}

static int por_funcion(const void *a, const void *b)
{
    return strcmp(((const struct dueno *)a)->funcion, ((const struct dueno *)b)->funcion);
}

static int por_bytes(const void *a, const void *b)
{
    cifra de_a = ((const struct dueno *)a)->bytes, de_b = ((const struct dueno *)b)->bytes;
    if (de_a == de_b)
        return por_funcion(a, b);
    return de_a < de_b ? 1 : -1;
}

void duenos_agrupar(struct duenos *duenos)
{
    struct dueno *de = duenos->de;
    if (!de)
        return;
    qsort(de, duenos->n, sizeof *de, por_funcion);
    size_t ultimo = 0;
    for (size_t i = 1; i < duenos->n; i++) {
        if (por_funcion(&de[ultimo], &de[i]) != 0) {
            de[++ultimo] = de[i];
            continue;
        }
        de[ultimo].bytes = sumar(de[ultimo].bytes, de[i].bytes);
        free(de[i].funcion);
    }
    duenos->n = ultimo + 1;
    qsort(de, duenos->n, sizeof *de, por_bytes);
}

cifra duenos_bytes(const struct duenos *duenos, const char *funcion)
{
    for (size_t i = 0; i < duenos->n; i++)
        if (strcmp(duenos->de[i].funcion, funcion) == 0)
            return duenos->de[i].bytes;
    return 0;
}

void duenos_liberar(struct duenos *duenos)
{
    for (size_t i = 0; i < duenos->n; i++)
        free(duenos->de[i].funcion);
    free(duenos->de);
}
