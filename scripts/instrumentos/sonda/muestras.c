#include "sonda.h"

#include <stdatomic.h>
#include <string.h>

enum { MAX_BLOQUES = 1 << 15, MAX_REGIONES = 1 << 14 };

/* Solo ocupa RAM lo que se toca: por eso los dos vectores se llenan desde el principio. */
static struct {
    atomic_uint version; /* impar mientras cambia una cadena */
    bool listas;
    int n_bloques, n_regiones;
    uint16_t estrenados, libre;
    _Atomic uint16_t cubo[CUBOS], siguiente[MAX_BLOQUES]; /* cadenas; el 0 es su final */
    struct muestra bloques[MAX_BLOQUES];
    struct muestra regiones[MAX_REGIONES]; /* de mayor a menor dirección, como las da el kernel */
} * vivas;

_Atomic uint16_t *cubos;

bool muestras_empezar(void)
{
    vivas = sonda_memoria(vivas, sizeof *vivas);
    if (!vivas)
        return false;
    cubos = vivas->cubo;
    vivas->listas = true;
    return true;
}

bool muestras_listas(void)
{
    return vivas->listas;
}

/* Pasada la mitad de la tabla, cada treintaidosavo más duplica el intervalo. */
int64_t muestras_intervalo(int clase)
{
    int partes = clase == TABLON_MALLOC ? vivas->n_bloques / (MAX_BLOQUES / 32)
                                        : vivas->n_regiones / (MAX_REGIONES / 32);
    return (int64_t)TABLON_INTERVALO << (partes > 16 ? partes - 16 : 0);
}

/* Va sin cerrojo. Si otro hilo cambió las cadenas a la vez, dice que sí. */
bool bloque_puede_estar(const void *bloque)
{
    _Atomic uint16_t *cubo = cubo_de((uintptr_t)bloque);
    unsigned version = vivas->version;
    for (uint16_t i = *cubo; i && vivas->version == version; i = vivas->siguiente[i])
        if (vivas->bloques[i].inicio == (uintptr_t)bloque)
            return true;
    return version % 2 || vivas->version != version;
}

struct muestra bloque_quitar(uintptr_t inicio)
{
    _Atomic uint16_t *enlace = cubo_de(inicio);
    while (*enlace && vivas->bloques[*enlace].inicio != inicio)
        enlace = &vivas->siguiente[*enlace];
    uint16_t i = *enlace;
    if (!i)
        return NINGUNA;
    vivas->version++;
    *enlace = vivas->siguiente[i];
    vivas->siguiente[i] = vivas->libre;
    vivas->version++;
    vivas->libre = i;
    vivas->n_bloques--;
    return vivas->bloques[i];
}

void bloque_poner(struct muestra muestra)
{
    sitio_contar(bloque_quitar(muestra.inicio), -1); /* por si se liberó sin que lo viéramos */
    if (vivas->n_bloques == MAX_BLOQUES - 1) {
        sitios_no_cupo();
        return;
    }
    uint16_t i = vivas->libre ? vivas->libre : ++vivas->estrenados;
    vivas->libre = vivas->siguiente[i];
    vivas->n_bloques++;
    vivas->bloques[i] = muestra;
    vivas->siguiente[i] = *cubo_de(muestra.inicio);
    *cubo_de(muestra.inicio) = i;
    sitio_contar(muestra, +1);
}

/* La primera región que empieza por debajo de esa dirección. */
static int primera_bajo(uintptr_t direccion)
{
    int desde = 0;
    for (int hasta = vivas->n_regiones; desde < hasta;) {
        int medio = (desde + hasta) / 2;
        if (vivas->regiones[medio].inicio < direccion)
            hasta = medio;
        else
            desde = medio + 1;
    }
    return desde;
}

void region_poner(struct muestra muestra)
{
    if (vivas->n_regiones == MAX_REGIONES) {
        sitios_no_cupo();
        return;
    }
    int i = primera_bajo(muestra.inicio);
    struct muestra *hueco = &vivas->regiones[i];
    memmove(hueco + 1, hueco, (size_t)(vivas->n_regiones++ - i) * sizeof *hueco);
    *hueco = muestra;
    sitio_contar(muestra, +1);
}

static void conservar_trozo(struct muestra entera, uintptr_t inicio, uintptr_t fin)
{
    double fraccion = (double)(fin - inicio) / (double)(entera.fin - entera.inicio);
    int64_t peso = (int64_t)((double)entera.peso * fraccion + 0.5);
    region_poner((struct muestra){inicio, fin, peso, entera.sitio});
}

/* munmap puede llevarse varias regiones, la punta de una, o su centro. */
void region_quitar(uintptr_t inicio, uintptr_t fin)
{
    for (;;) {
        int i = primera_bajo(fin);
        struct muestra *hueco = &vivas->regiones[i];
        if (i == vivas->n_regiones || hueco->fin <= inicio)
            return;
        struct muestra entera = *hueco;
        memmove(hueco, hueco + 1, (size_t)(--vivas->n_regiones - i) * sizeof *hueco);
        if (entera.inicio < inicio)
            conservar_trozo(entera, entera.inicio, inicio);
        if (entera.fin > fin)
            conservar_trozo(entera, fin, entera.fin);
        sitio_contar(entera, -1);
    }
}
