/* La memoria de cobertura mientras espera, tras unas pocas peticiones y tras muchas más. */
#include "juez.h"

#include <stdio.h>

enum { PRIMERAS = 10, SIGUIENTES = 120, DE_EJEMPLO = 300, LADO = 300, PEQUENAS_MIB = 8 };
enum { MAX_LADO = 2000 };

/*
 * La planta se parte en franjas. En cada una hay una antena que alcanza casi todo su alto y otra,
 * menor, dentro de esa: así las dos respuestas son sumas de áreas. Una de cada cinco peticiones
 * acaba en una antena que se sale.
 */
static void inventar(int cuantas, struct datos *peticiones, struct datos *respuestas)
{
    for (int i = 0; i < cuantas; i++) {
        int ancho = al_azar(LADO, LADO + 20), alto = al_azar(LADO, LADO + 20);
        int franjas = al_azar(2, 5), franja = ancho / franjas;
        int sin_senal = ancho * alto, con_interferencias = 0;
        anadir(peticiones, "%d %d", ancho, alto);
        for (int x = 0; x < franjas * franja; x += franja) {
            int margen = al_azar(0, 9), dentro = al_azar(10, 25);
            anadir(peticiones, "  %d %d %d %d", x, margen, franja - margen, alto - margen);
            anadir(peticiones, "  %d %d %d %d", x + margen, dentro, dentro, 2 * dentro);
            sin_senal -= (franja - margen) * (alto - margen);
            con_interferencias += 2 * dentro * dentro;
        }
        if (i % 5 == 4) {
            anadir(peticiones, "  %d 0 %d 10\n", ancho - 5, al_azar(6, 50));
            anadir(respuestas, "error: antena no válida\n");
        } else {
            anadir(peticiones, "\n");
            anadir(respuestas, "sin señal: %d; con interferencias: %d\n", sin_senal,
                   con_interferencias);
        }
    }
}

/*
 * Los bordes de munmap: una planta sin superficie, y otras que llenan justo una página. De estas
 * hay tantas que olvidar una página de cada una supera el presupuesto.
 */
static void inventar_pequenas(cifra pagina, struct datos *peticiones, struct datos *respuestas)
{
    cifra metros = pagina / (cifra)sizeof(unsigned);
    anadir(peticiones, "0 %d\n", al_azar(0, LADO));
    anadir(respuestas, "sin señal: 0; con interferencias: 0\n");
    for (cifra i = 0; i < (cifra)PEQUENAS_MIB * MIB / pagina; i++) {
        anadir(peticiones, "64 %lld\n", metros / 64);
        anadir(respuestas, "sin señal: %lld; con interferencias: 0\n", metros);
    }
}

/* La mayor planta que admite el original, con muchas antenas en un mismo metro, y una que no cabe.
 */
static void inventar_extremos(struct datos *peticiones, struct datos *respuestas)
{
    anadir(peticiones, "%d %d", MAX_LADO, MAX_LADO);
    for (int i = 0; i < 256; i++)
        anadir(peticiones, "  %d %d 1 1", MAX_LADO - 1, MAX_LADO - 1);
    anadir(peticiones, "\n%d 1\n", MAX_LADO + 1);
    anadir(respuestas, "sin señal: %d; con interferencias: 1\nerror: planta no válida\n",
           MAX_LADO * MAX_LADO - 1);
}

static void tanda(const char *nombre, struct ejecucion *e, struct datos *peticiones,
                  const struct datos *respuestas)
{
    enviar(e, peticiones);
    vaciar(peticiones);
    esperar_lineas(e, respuestas->lineas);
    struct muestra m = medir(e);
    fase("%s", nombre);
    linea(NULL, con_delta(en_kib("RSS", m.rss)), con_delta(en_kib("virtual", m.virtual)),
          con_delta(en_kib("archivos", m.archivos)));
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    struct datos peticiones = {0}, respuestas = {0};
    if (encargo.ejemplos) {
        inventar(DE_EJEMPLO, &peticiones, &respuestas);
        guardar(&peticiones, encargo.ejemplos, "peticiones.txt");
        return 0;
    }
    printf("semilla: %lld; página: %lld; primeras: %d; siguientes: %d\n", encargo.semilla,
           encargo.pagina, PRIMERAS, SIGUIENTES);
    struct ejecucion e = {.orden = ORDEN(encargo.programa)};
    arrancar(&e);
    inventar(PRIMERAS, &peticiones, &respuestas);
    tanda("primeras peticiones", &e, &peticiones, &respuestas);
    inventar(SIGUIENTES, &peticiones, &respuestas);
    inventar_pequenas(encargo.pagina, &peticiones, &respuestas);
    tanda("muchas peticiones más", &e, &peticiones, &respuestas);
    linea(NULL, quienes_atienden(&e));

    /* Después de medir: reutilizar una sola planta es un buen arreglo, aunque esta lo agrande. */
    inventar_extremos(&peticiones, &respuestas);
    enviar(&e, &peticiones);
    terminar(&e);
    fase("cierre");
    imprimir_veredicto(&e, &respuestas);
    return fin();
}
