/* Un catálogo y un día de visitas. ¿Cuánto ocupan entre todos los procesos? */
#include "juez.h"

#include <stdio.h>
#include <sys/prctl.h>

enum { MIN_FICHA = 960, MAX_FICHA = 1018, POR_PETICION = 32, PRODUCTOS_DE_EJEMPLO = 8000 };
enum { OFERTA = 0, FICHA_DE_OFERTA = 3, VISITAS_DE_OFERTA = 280000, OFERTAS_POR_PETICION = 400 };
enum { PRIMERAS = 16, MUCHOS = 70000, MIB_CON_MUCHOS = 2048 };

struct producto {
    char ficha[MAX_FICHA + 1];
    int visitas;
};

static struct datos catalogo, peticiones, esperado;

static struct producto *inventar_catalogo(int n)
{
    struct producto *productos = reservar((size_t)n * sizeof *productos);
    anadir(&catalogo, "%d\n", n);
    for (int i = 0; i < n; i++) {
        int largo = i == OFERTA ? FICHA_DE_OFERTA : al_azar(MIN_FICHA, MAX_FICHA);
        letras_al_azar(productos[i].ficha, largo);
        anadir(&catalogo, "%s\n", productos[i].ficha);
    }
    return productos;
}

static void visitar(struct producto *productos, int elegido, bool acaba_la_peticion)
{
    anadir(&peticiones, "%d%c", elegido, acaba_la_peticion ? '\n' : ' ');
    anadir(&esperado, "%s\n", productos[elegido].ficha);
    productos[elegido].visitas++;
}

/* Unas dos visitas por producto. */
static void inventar_peticiones(struct producto *productos, int n)
{
    for (int i = 1; i <= 2 * n / POR_PETICION * POR_PETICION; i++)
        visitar(productos, al_azar(0, n - 1), i % POR_PETICION == 0);
}

/* Bastan para que ya estén todos los trabajadores. Cada una pide también dos que no existen. */
static void inventar_las_primeras(struct producto *productos, int n)
{
    for (int i = 1; i <= PRIMERAS; i++) {
        anadir(&peticiones, "-1 %d ", n);
        anadir(&esperado, "no existe\nno existe\n");
        visitar(productos, n - i, true);
    }
}

/* Ni repartidas entre cuatro caben en 16 bits. Su ficha es corta, para que la salida no abulte. */
static void inventar_la_oferta(struct producto *productos)
{
    for (int i = 1; i <= VISITAS_DE_OFERTA; i++)
        visitar(productos, OFERTA, i % OFERTAS_POR_PETICION == 0);
}

/* Un hijo que nunca ha escrito nada no ha atendido a nadie. */
static cifra hijos_que_trabajan(pid_t programa)
{
    struct censo censo;
    censar(&censo, programa);
    cifra total = 0;
    for (int i = 0; i < censo.n; i++) {
        if (censo.pid[i] == programa || !censo.hilo[i])
            continue;
        cifra escritos = leer_de_proc(censo.pid[i], "io", "wchar");
        total = sumar(total, es_na(escritos) ? escritos : escritos > 0);
    }
    return total;
}

/* Más de los que caben en 16 bits. Sin medir: con fichas tan cortas, el presupuesto no vale. */
static void probar_con_muchos(const char *programa)
{
    vaciar(&catalogo);
    vaciar(&esperado);
    anadir(&catalogo, "%d\n", MUCHOS);
    anadir(&esperado, "%d\n", MUCHOS - 1);
    for (int i = 0; i < MUCHOS; i++) {
        anadir(&catalogo, "%d\n", i);
        anadir(&esperado, "producto %d: %d visitas\n", i, i == MUCHOS - 1);
    }
    anadir(&catalogo, "%d\n", MUCHOS - 1);

    /* El tope suma los RSS, que cuentan el catálogo una vez por proceso. */
    struct ejecucion e = {.orden = ORDEN(programa), .max_mib = MIB_CON_MUCHOS};
    ejecutar(&e, &catalogo);
    fase("final con muchos productos");
    imprimir_veredicto(&e, &esperado);
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    int n = encargo.ejemplos ? PRODUCTOS_DE_EJEMPLO : al_azar(12000, 14000);
    struct producto *productos = inventar_catalogo(n);
    if (encargo.ejemplos) {
        inventar_peticiones(productos, n);
        guardar(&catalogo, encargo.ejemplos, "productos.txt");
        guardar(&peticiones, encargo.ejemplos, "peticiones.txt");
        return 0;
    }
    printf("semilla: %lld; página: %lld; catálogo: %zu KiB\n", encargo.semilla, encargo.pagina,
           catalogo.n / KIB);

    /* Se hereda: el presupuesto es el mismo en todas partes. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    struct ejecucion e = {.orden = ORDEN(encargo.programa)};
    arrancar(&e);
    enviar(&e, &catalogo);
    inventar_las_primeras(productos, n);
    enviar(&e, &peticiones);
    medir(&e); /* desde aquí, los procesos tienen que ser los mismos */

    vaciar(&peticiones);
    inventar_peticiones(productos, n);
    inventar_la_oferta(productos);
    enviar(&e, &peticiones);
    esperar_lineas(&e, esperado.lineas);
    struct muestra m = medir(&e);
    fase("tras las visitas");
    linea(NULL, en_kib("total", sumar(m.pss, m.swap_pss)), en_kib("archivos", m.archivos));
    linea(NULL, cuenta("procesos", m.procesos),
          cuenta("trabajadores", percance_del_programa() ? m.procesos : hijos_que_trabajan(e.pid)),
          quienes_atienden(&e));

    terminar(&e);
    for (int i = 0; i < n; i++)
        anadir(&esperado, "producto %d: %d visitas\n", i, productos[i].visitas);
    fase("final");
    imprimir_veredicto(&e, &esperado);
    probar_con_muchos(encargo.programa);
    return fin();
}
