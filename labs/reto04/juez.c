/*
 * El juez del reto 04. Da dos entradas igual de largas, una con muchas repeticiones y otra sin
 * ellas. Lo que ahorra la caché se ve en las instrucciones que cuenta Valgrind, que no dependen de
 * la carga de la máquina.
 */
#include "juez.h"
#include "crecimiento.h"
#include "valgrind.h"

#include <stdio.h>

enum { CONSULTAS = 10000, VECES = 5, RECIENTES = 32, GEMELOS = 1000 };

struct tanda {
    struct datos entrada, esperado;
};

struct producto {
    long long menor, medio, mayor;
};

static bool es_primo(int n)
{
    for (int d = 2; d * d <= n; d++)
        if (n % d == 0)
            return false;
    return true;
}

static int primo_desde(int n)
{
    while (!es_primo(n))
        n++;
    return n;
}

/* El factor medio decide cuánto cuesta descomponerlo. Hay tantos que casi nunca se repite. */
static struct producto producto_al_azar(void)
{
    struct producto producto;
    producto.menor = primo_desde(al_azar(2, 1000));
    producto.medio = primo_desde(al_azar(1500, 3000));
    producto.mayor = primo_desde(al_azar(4000, 400000));
    return producto;
}

/* De cada «veces» consultas, una es nueva; las demás repiten alguna de las últimas nuevas. */
static struct tanda inventar(int consultas, int veces)
{
    struct tanda tanda = {0};
    struct producto recientes[RECIENTES];
    for (int i = 0, nuevos = 0; i < consultas; i++) {
        int cual;
        if (i % veces == 0) {
            cual = nuevos++ % RECIENTES;
            recientes[cual] = producto_al_azar();
        } else {
            cual = al_azar(0, (nuevos < RECIENTES ? nuevos : RECIENTES) - 1);
        }
        struct producto p = recientes[cual];
        long long numero = p.menor * p.medio * p.mayor;
        anadir(&tanda.entrada, "%lld\n", numero);
        anadir(&tanda.esperado, "%lld = %lld * %lld * %lld\n", numero, p.menor, p.medio, p.mayor);
    }
    return tanda;
}

/* 2^doses por un primo. */
static void anadir_con_doses(struct tanda *tanda, int doses, int primo)
{
    unsigned long long numero = (unsigned long long)primo << doses;
    anadir(&tanda->entrada, "%llu\n", numero);
    anadir(&tanda->esperado, "%llu =", numero);
    while (doses-- > 0)
        anadir(&tanda->esperado, " 2 *");
    anadir(&tanda->esperado, " %d\n", primo);
}

/* Las potencias de 2 dan los textos más largos. */
static void inventar_extremos(struct tanda *tanda)
{
    for (int i = 0; i < 2 * 63; i++)
        anadir_con_doses(tanda, i % 63, 2);
    anadir(&tanda->entrada, "1\n");
    anadir(&tanda->esperado, "hace falta un entero mayor que 1\n");
}

/* Los gemelos son iguales en sus 32 bits bajos, y tantos que dos chocan con cualquier hash. */
static void preguntar_al_kernel(const char *programa, const struct tanda *primera,
                                const struct tanda *segunda)
{
    struct tanda todo = {0};
    for (int i = 0; i < GEMELOS; i++)
        anadir_con_doses(&todo, 32, primo_desde(al_azar(2, 400000)));
    anadir(&todo.entrada, "%s", primera->entrada.bytes);
    anadir(&todo.esperado, "%s%s", primera->esperado.bytes, segunda->esperado.bytes);

    struct ejecucion e = {.orden = ORDEN(programa)};
    struct crecimiento crecimiento = medir_crecimiento(&e, &todo.entrada, &segunda->entrada);
    fase("las dos seguidas");
    imprimir_veredicto(&e, &todo.esperado);
    linea(NULL, en_kib("crece", crecimiento.kib), en_kib("anónima", crecimiento.al_final.anonima),
          quienes_atienden(&e));
}

static void preguntar_a_valgrind(const char *programa, const char *nombre,
                                 const struct tanda *tanda)
{
    struct ejecucion e;
    struct dhat dhat = bajo_dhat(&e, programa, &tanda->entrada);
    fase("%s", nombre);
    imprimir_veredicto(&e, &tanda->esperado);
    linea(NULL, con_delta(en_bytes("heap", dhat.heap)),
          cuenta("instrucciones", dhat.instrucciones));
}

int main(int argc, char **argv)
{
    struct encargo encargo = leer_encargo(argc, argv);
    struct tanda repetidos = inventar(CONSULTAS, VECES);
    if (encargo.ejemplos) {
        struct tanda larga = inventar(10 * CONSULTAS, VECES);
        guardar(&repetidos.entrada, encargo.ejemplos, "hora.txt");
        guardar(&larga.entrada, encargo.ejemplos, "jornada.txt");
        return 0;
    }
    struct tanda distintos = inventar(CONSULTAS, 1);
    inventar_extremos(&repetidos);
    inventar_extremos(&distintos);
    printf("semilla: %lld; página: %lld; consultas: %d\n", encargo.semilla, encargo.pagina,
           CONSULTAS);
    preguntar_al_kernel(encargo.programa, &repetidos, &distintos);
    preguntar_a_valgrind(encargo.programa, "números repetidos", &repetidos);
    preguntar_a_valgrind(encargo.programa, "números distintos", &distintos);
    return fin();
}
