/* Las muestras vivas: los bloques, en una tabla hash; las regiones, que son pocas, en un vector. */
#include "sonda.h"

#include <sys/param.h>

enum { MUESTRAS_POR_SITIO = 1024 };

struct vivas vivas;

struct muestra bloque_quitar(uintptr_t inicio)
{
    _Atomic uint16_t *enlace = cubo_de(inicio);
    while (*enlace && vivas.bloques[*enlace].inicio != inicio)
        enlace = &vivas.siguiente[*enlace];
    uint16_t i = *enlace;
    if (!i)
        return (struct muestra){0};
    *enlace = vivas.siguiente[i];
    vivas.siguiente[i] = vivas.libre;
    vivas.libre = i;
    vivas.n[TABLON_MALLOC]--;
    return vivas.bloques[i];
}

static void bloque_poner(struct muestra muestra)
{
    sitio_contar(bloque_quitar(muestra.inicio), -1); /* por si se liberó sin que lo viéramos */
    uint16_t i = vivas.libre ? vivas.libre : ++vivas.estrenados;
    vivas.libre = vivas.siguiente[i];
    vivas.bloques[i] = muestra;
    vivas.siguiente[i] = *cubo_de(muestra.inicio);
    *cubo_de(muestra.inicio) = i;
    vivas.n[TABLON_MALLOC]++;
}

static void poner(struct muestra muestra)
{
    int clase = muestra.sitio->clase;
    if (vivas.n[clase] >= MAX_MUESTRAS - 1) {
        proceso->incompleto = true;
        return;
    }
    if (clase == TABLON_MALLOC)
        bloque_poner(muestra);
    else
        vivas.regiones[vivas.n[TABLON_MMAP]++] = muestra;
    sitio_contar(muestra, +1);
}

/*
 * Para que las tablas no crezcan sin fin, se queda una de cada k muestras, que pesa k veces más.
 * Ese k sube con lo que ya tiene el sitio y, pasada media tabla, se duplica con cada mil muestras.
 */
void muestra_guardar(struct muestra muestra)
{
    int de_mas = MAX(vivas.n[muestra.sitio->clase] - MAX_MUESTRAS / 2, 0);
    int64_t minimo =
        MAX(muestra.sitio->vivos / MUESTRAS_POR_SITIO, (int64_t)TABLON_INTERVALO << de_mas / 1000);
    if (muestra.peso < minimo && (int64_t)al_azar((uint64_t)minimo) >= muestra.peso)
        return;
    muestra.peso = MAX(muestra.peso, minimo);
    poner(muestra);
}

static void conservar_trozo(struct muestra entera, uintptr_t inicio, uintptr_t fin)
{
    double fraccion = (double)(fin - inicio) / (double)(entera.fin - entera.inicio);
    int64_t peso = (int64_t)((double)entera.peso * fraccion + 0.5);
    poner((struct muestra){inicio, fin, peso, entera.sitio});
}

/* munmap puede llevarse varias regiones, la punta de una, o su centro. */
void region_quitar(uintptr_t inicio, uintptr_t fin)
{
    for (int i = vivas.n[TABLON_MMAP] - 1; i >= 0; i--) {
        if (vivas.regiones[i].fin <= inicio || vivas.regiones[i].inicio >= fin)
            continue;
        struct muestra entera = vivas.regiones[i];
        vivas.regiones[i] = vivas.regiones[--vivas.n[TABLON_MMAP]];
        if (entera.inicio < inicio)
            conservar_trozo(entera, entera.inicio, inicio);
        if (entera.fin > fin)
            conservar_trozo(entera, fin, entera.fin);
        sitio_contar(entera, -1);
    }
}
