/* El pico de anonimizar, con un registro pequeño y con uno grande. */
#include "juez.h"

#include <stdio.h>

enum { PEQUENO = 1 * MIB, GRANDE = 16 * MIB };

struct registro {
    struct datos original, limpio;
};

static void en_los_dos(struct registro *r, const char *texto)
{
    anadir(&r->original, "%s", texto);
    anadir(&r->limpio, "%s", texto);
}

static void anadir_campo(struct registro *r)
{
    char publico[32];
    int numero = al_azar(0, 999999999);
    switch (al_azar(0, 3)) {
    case 0:
        anadir(&r->original, "correo=u%d@uni.es", numero);
        anadir(&r->limpio, "correo=*@uni.es");
        break;
    case 1:
        anadir(&r->original, "clave=%x", (unsigned)numero);
        anadir(&r->limpio, "clave=*");
        break;
    default:
        snprintf(publico, sizeof publico, "pedido=%d", numero);
        en_los_dos(r, publico);
    }
}

static void anadir_visita(struct registro *r, int campos)
{
    static const char *const RUTAS[] = {
        " GET /tienda/catalogo/libros/informatica/sistemas-operativos/buscar?",
        " POST /tienda/cuenta/preferencias/notificaciones/confirmar-cambios?",
        " GET /tienda/pedidos/historial/facturas/descargar-en-pdf?"};
    char red[32];
    int subred = al_azar(0, 65535);
    snprintf(red, sizeof red, "10.%d.%d.", subred / 256, subred % 256);
    en_los_dos(r, red);
    anadir(&r->original, "%d", al_azar(1, 254));
    anadir(&r->limpio, "x");
    en_los_dos(r, RUTAS[al_azar(0, 2)]);
    for (int i = 1; i <= campos; i++) {
        anadir_campo(r);
        en_los_dos(r, i < campos ? "&" : " 200 Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0\n");
    }
}

/* Las líneas de 70 KiB delatan a quien corta el texto por cualquier sitio. */
static struct registro inventar(size_t bytes)
{
    struct registro r = {0};
    while (r.original.n < bytes)
        anadir_visita(&r, r.original.lineas % 2000 == 1000 ? 4000 : al_azar(1, 4));
    return r;
}

static void probar(const char *nombre, const char *programa, size_t bytes)
{
    struct registro r = inventar(bytes);
    /* Los extremos: una línea vacía, una que acaba en CRLF y una última sin salto. */
    en_los_dos(&r, "\n# servidor reiniciado\r\n");
    anadir(&r.original, "10.0.0.1 GET /?clave=k3j9");
    anadir(&r.limpio, "10.0.0.x GET /?clave=*");
    struct ejecucion e = {.orden = ORDEN(programa)};
    arrancar(&e);
    enviar(&e, &r.original);
    struct muestra m = medir(&e);
    terminar(&e);

    /* maxrss es de un solo proceso, y no cuenta el swap: la muestra cubre las dos cosas. */
    cifra pico = sumar(m.rss, m.swap);
    if (es_na(e.pico) || (!es_na(pico) && e.pico > pico))
        pico = e.pico;
    fase("%s", nombre);
    imprimir_veredicto(&e, &r.limpio);
    linea(NULL, con_delta(en_kib("pico", pico)), en_kib("archivos", e.archivos));
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    if (encargo.ejemplos) {
        struct registro hora = inventar(PEQUENO), dia = inventar(GRANDE / 2);
        guardar(&hora.original, encargo.ejemplos, "hora.txt");
        guardar(&dia.original, encargo.ejemplos, "jornada.txt");
        return 0;
    }
    printf("semilla: %lld; página: %lld; pequeño: %d bytes; grande: %d bytes\n", encargo.semilla,
           encargo.pagina, PEQUENO, GRANDE);
    probar("registro pequeño", encargo.programa, PEQUENO);
    probar("registro grande", encargo.programa, GRANDE);
    return fin();
}
