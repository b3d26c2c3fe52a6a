/* Las muestras vivas: los bloques, en una tabla hash; las regiones, que son pocas, en un vector. */
#include "sonda.h"

#include <sys/param.h>

enum { MUESTRAS_POR_SITIO = 1024, LLENA = 32 };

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
    vivas.n_bloques--;
    return vivas.bloques[i];
}

static void bloque_poner(struct muestra muestra)
{
    struct muestra anterior = bloque_quitar(muestra.inicio);
    if (anterior.sitio && anterior.sitio->clase == SONDA_MALLOC) /* no vimos su free */
        ficha->sin_ver += anterior.peso;
    contar(anterior, -1);

    _Atomic uint16_t *cubo = cubo_de(muestra.inicio);
    uint16_t i = vivas.libre ? vivas.libre : ++vivas.estrenados;
    vivas.libre = vivas.siguiente[i];
    vivas.bloques[i] = muestra;
    vivas.siguiente[i] = *cubo;
    *cubo = i;
    vivas.n_bloques++;
    contar_paginas(&vivas.bloques[i], sizeof muestra);
    contar_paginas((void *)&vivas.siguiente[i], 1);
    contar_paginas((void *)cubo, 1);
}

static void region_poner(struct muestra muestra)
{
    contar_paginas(&vivas.regiones[vivas.n_regiones], sizeof muestra);
    vivas.regiones[vivas.n_regiones++] = muestra;
}

/* Qué parte de su tabla está ocupada, de 0 a LLENA. */
static int ocupacion(int clase)
{
    if (clase == SONDA_MMAP)
        return vivas.n_regiones * LLENA / MAX_REGIONES;
    return (vivas.n_bloques + 1) * LLENA / MAX_BLOQUES; /* el 0 no se usa */
}

static void poner(struct muestra muestra)
{
    int clase = muestra.sitio->clase;
    if (ocupacion(clase) == LLENA) {
        ficha->incompleta = true;
        return;
    }
    if (clase == SONDA_MMAP)
        region_poner(muestra);
    else
        bloque_poner(muestra);
    contar(muestra, +1);
}

/* Sube con lo que ya tiene el sitio. Pasada media tabla, se duplica a medida que se llena. */
static int64_t peso_minimo(const struct sonda_sitio *sitio)
{
    if (sitio->clase == SONDA_HILOS)
        return 0;
    int de_mas = ocupacion(sitio->clase) - LLENA / 2;
    if (de_mas >= 0)
        ficha->exacta = false;
    if (ficha->exacta)
        return 0;
    return MAX(sitio->vivos / MUESTRAS_POR_SITIO, de_mas >= 0 ? (int64_t)MAX_TRAMO << de_mas : 0);
}

/* Para que las tablas no se llenen, se queda una de cada k muestras, que pesa k veces más. */
void muestra_guardar(struct muestra muestra)
{
    if (muestra.sitio->clase == SONDA_RECHAZO) { /* no hay ningún bloque que recordar */
        contar(muestra, +1);
        return;
    }
    int64_t minimo = peso_minimo(muestra.sitio);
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
    for (int i = vivas.n_regiones - 1; i >= 0; i--) {
        if (vivas.regiones[i].fin <= inicio || vivas.regiones[i].inicio >= fin)
            continue;
        struct muestra entera = vivas.regiones[i];
        vivas.regiones[i] = vivas.regiones[--vivas.n_regiones];
        if (entera.inicio < inicio)
            conservar_trozo(entera, entera.inicio, inicio);
        if (entera.fin > fin)
            conservar_trozo(entera, fin, entera.fin);
        contar(entera, -1);
    }
}
