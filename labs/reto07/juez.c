/* Dos ráfagas de eventos. Tras volcar cada una, ¿cuánto sigue ocupando el programa? */
#include "juez.h"

#include <stdio.h>
#include <sys/prctl.h>

enum { UN_ERROR_CADA = 20, MIN_TEXTO = 200, MAX_TEXTO = 230, EVENTOS_DE_EJEMPLO = 50000 };

struct tramo {
    size_t inicio, bytes;
};

static struct datos entrada, esperado, errores;

/* Los inventa en orden, que es como deben salir, y los deja barajados en la entrada. */
static void inventar_rafaga(int eventos)
{
    static int instante;
    struct tramo *tramos = reservar((size_t)eventos * sizeof *tramos);
    for (int i = 0; i < eventos; i++) {
        char mensaje[MAX_TEXTO + 1] = "";
        letras_al_azar(mensaje, al_azar(MIN_TEXTO, MAX_TEXTO));
        bool es_error = al_azar(1, UN_ERROR_CADA) == 1;
        instante += al_azar(1, 9);

        size_t inicio = esperado.n;
        anadir(&esperado, "%d %c %s\n", instante, es_error ? 'E' : "IA"[al_azar(0, 1)], mensaje);
        if (es_error)
            anadir(&errores, "%s", esperado.bytes + inicio);
        int sitio = al_azar(0, i);
        tramos[i] = tramos[sitio];
        tramos[sitio] = (struct tramo){inicio, esperado.n - inicio};
    }
    vaciar(&entrada);
    for (int i = 0; i < eventos; i++)
        anadir_bytes(&entrada, esperado.bytes + tramos[i].inicio, tramos[i].bytes);
    anadir(&entrada, "VOLCAR\n");
}

static void observar(struct ejecucion *e, const char *nombre)
{
    esperar_lineas(e, esperado.lineas);
    struct muestra m = medir(e);
    fase("%s", nombre);
    linea(NULL, en_kib("ocupa", sumar(m.rss, m.swap)), en_kib("archivos", m.archivos));
    linea(NULL, en_kib("errores", (cifra)errores.n / KIB));
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    if (encargo.ejemplos) {
        inventar_rafaga(EVENTOS_DE_EJEMPLO);
        guardar(&entrada, encargo.ejemplos, "rafaga.txt");
        return 0;
    }
    int eventos = al_azar(90000, 100000);
    printf("semilla: %lld; página: %lld; eventos: %d\n", encargo.semilla, encargo.pagina, eventos);

    /* Se hereda: el presupuesto es el mismo en todas partes. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    struct ejecucion e = {.orden = ORDEN(encargo.programa)};
    arrancar(&e);
    observar(&e, "inicio");

    inventar_rafaga(eventos);
    enviar(&e, &entrada);
    observar(&e, "tras la primera ráfaga");

    inventar_rafaga(eventos);
    enviar(&e, &entrada);
    observar(&e, "tras la segunda ráfaga");

    vaciar(&entrada);
    anadir(&entrada, "ERRORES\n");
    anadir_bytes(&esperado, errores.bytes, errores.n);
    /* Los extremos: textos de una letra, instantes de más de 32 bits y un final sin VOLCAR. */
    anadir(&entrada, "%ld E a\n1 I b\n", LONG_MAX);
    anadir(&esperado, "1 I b\n%ld E a\n", LONG_MAX);
    enviar(&e, &entrada);
    terminar(&e);
    fase("final");
    imprimir_veredicto(&e, &esperado);
    return fin();
}
