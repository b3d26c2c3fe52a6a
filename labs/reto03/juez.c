/* El juez del reto 03: el kernel mira una entrada larga, y Memcheck, una corta. */
#include "juez.h"
#include "crecimiento.h"
#include "valgrind.h"

#include <stdio.h>

enum { CORTA = 1000, LARGA = 100000, EJEMPLO = 50000, MAX_CAMPO = 18000 };

/* El formato de una línea recibe el cliente, el artículo, las unidades y el precio. */
static const struct clase {
    const char *formato, *defecto;
} CLASES[] = {
    {"%s,%s,%d,%d\n", NULL},
    {"\"%s\",\"%s\",%d,%d\r\n", NULL},
    {"%s,%s,%d %d\n", "faltan campos"},
    {"%s,%s,%d,%d,urgente\n", "sobran campos"},
    {"%s,\"%s,%d,%d\n", "faltan las comillas de cierre"},
    {"%s,%s,%d,\"%d\n", "faltan las comillas de cierre"},
    {"%s,%s,-%d,%d\n", "las unidades no valen"},
    {"%s,%s,%d,%d EUR\n", "el precio no vale"},
};
enum { CLASES_BUENAS = 2, TODAS_LAS_CLASES = sizeof CLASES / sizeof *CLASES };

struct respuesta {
    struct datos texto;
    int lineas, rechazadas;
};

static void inventar(int lineas, int clases, struct datos *entrada, struct respuesta *respuesta)
{
    static const char *const NEGOCIOS[] = {"Ferretería", "Taller", "Almacén", "Carpintería"};
    static const char *const PIEZAS[] = {"tornillos", "bisagras", "arandelas", "tuercas"};
    for (int i = 0; i < lineas; i++) {
        const struct clase *clase = &CLASES[al_azar(0, clases - 1)];
        const char *negocio = NEGOCIOS[al_azar(0, 3)], *pieza = PIEZAS[al_azar(0, 3)];
        const char *coma = *clase->formato == '"' ? "," : "";
        char cliente[64], articulo[64];
        snprintf(cliente, sizeof cliente, "%s%s local %d", negocio, coma, al_azar(1, 9999));
        snprintf(articulo, sizeof articulo, "%s de %d mm", pieza, al_azar(2, 120));
        int unidades = al_azar(1, 500), precio = al_azar(1, 9999), importe = unidades * precio;

        anadir(entrada, clase->formato, cliente, articulo, unidades, precio);
        respuesta->lineas++;
        respuesta->rechazadas += clase->defecto != NULL;
        if (clase->defecto)
            anadir(&respuesta->texto, "línea %d: %s\n", respuesta->lineas, clase->defecto);
        else
            anadir(&respuesta->texto, "%s: %d.%02d por %s\n", cliente, importe / 100, importe % 100,
                   articulo);
    }
}

/* El original admite campos de cualquier largo, e importes que no caben en un int. */
static void inventar_extremos(struct datos *entrada, struct respuesta *respuesta)
{
    static char nombre[MAX_CAMPO];
    for (int largo = 70; largo <= MAX_CAMPO; largo *= 4) {
        letras_al_azar(nombre, largo);
        anadir(entrada, "%.*s,tuercas,1000000,999999\n", largo, nombre);
        anadir(entrada, "Taller,\"%.*s\",1,5\n", largo, nombre);
        anadir(&respuesta->texto, "%.*s: 9999990000.00 por tuercas\n", largo, nombre);
        anadir(&respuesta->texto, "Taller: 0.05 por %.*s\n", largo, nombre);
        respuesta->lineas += 2;
    }
}

static const struct datos *con_su_total(struct respuesta *respuesta)
{
    anadir(&respuesta->texto, "%d líneas, %d rechazadas\n", respuesta->lineas,
           respuesta->rechazadas);
    return &respuesta->texto;
}

static void escribir_ejemplo(const char *carpeta, const char *nombre, int lineas, int clases)
{
    struct datos entrada = {0};
    inventar(lineas, clases, &entrada, &(struct respuesta){0});
    guardar(&entrada, carpeta, nombre);
}

static void preguntar_al_kernel(const char *programa)
{
    struct datos corta = {0}, larga = {0};
    struct respuesta respuesta = {0};
    inventar_extremos(&corta, &respuesta);
    inventar(CORTA, TODAS_LAS_CLASES, &corta, &respuesta);
    inventar(LARGA, TODAS_LAS_CLASES, &larga, &respuesta);

    struct ejecucion e = {.orden = ORDEN(programa)};
    struct crecimiento crecimiento = medir_crecimiento(&e, &corta, &larga);
    fase("entrada larga");
    imprimir_veredicto(&e, con_su_total(&respuesta));
    linea(NULL, en_kib("crece", crecimiento.kib), quienes_atienden(&e));
}

static void preguntar_a_memcheck(const char *programa)
{
    struct datos entrada = {0};
    struct respuesta respuesta = {0};
    inventar_extremos(&entrada, &respuesta);
    inventar(CORTA, TODAS_LAS_CLASES, &entrada, &respuesta);

    struct ejecucion e;
    struct memcheck memcheck = bajo_memcheck(&e, programa, &entrada);
    fase("entrada corta");
    imprimir_veredicto(&e, con_su_total(&respuesta));
    linea(NULL, en_bytes("perdidos", memcheck.perdidos), cuenta("errores", memcheck.errores));
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    if (encargo.ejemplos) {
        escribir_ejemplo(encargo.ejemplos, "pruebas.csv", CORTA, CLASES_BUENAS);
        escribir_ejemplo(encargo.ejemplos, "tienda.csv", EJEMPLO, TODAS_LAS_CLASES);
        return 0;
    }
    printf("semilla: %lld; página: %lld; corta: %d; larga: %d\n", encargo.semilla, encargo.pagina,
           CORTA, LARGA);
    preguntar_al_kernel(encargo.programa);
    preguntar_a_memcheck(encargo.programa);
    return fin();
}
