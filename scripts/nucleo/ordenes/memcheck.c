/* Lo que Memcheck dijo de cada proceso de un comando, y su suma. */
#include "nucleo/base/avisos.h"
#include "nucleo/base/texto.h"
#include "ordenes.h"
#include "valgrind.h"

#include <stdlib.h>

struct fugas {
    const struct vigilado *proceso;
    long long perdidos, posibles, alcanzables, errores, pedidos;
};

/* El número, con comas, que sigue a ese rótulo; Memcheck no escribe las líneas que valdrían 0. */
static long long cifra_tras(const char *resumen, const char *rotulo)
{
    const char *letra = strstr(resumen, rotulo);
    long long cifra = 0;
    if (!letra)
        return 0;
    for (letra += strlen(rotulo); *letra && strchr(DIGITOS ",", *letra); letra++)
        if (*letra != ',')
            cifra = cifra * 10 + (*letra - '0');
    return cifra;
}

static struct fugas fugas_de(const struct vigilado *proceso)
{
    struct fugas fugas = {.proceso = proceso};
    const char *resumen = strstr(proceso->mensajes, "== HEAP SUMMARY:\n");
    if (proceso->causa || !resumen)
        return fugas;
    /* Cualquier número que parezca apuntar dentro de un bloque perdido lo deja en «possibly». */
    fugas.posibles = cifra_tras(resumen, " possibly lost: ");
    fugas.perdidos = cifra_tras(resumen, " definitely lost: ") +
                     cifra_tras(resumen, " indirectly lost: ") + fugas.posibles;
    fugas.alcanzables = cifra_tras(resumen, " still reachable: ");
    fugas.errores = cifra_tras(resumen, " ERROR SUMMARY: ");
    fugas.pedidos = cifra_tras(resumen, " frees, ");
    return fugas;
}

static int por_gravedad(const void *a, const void *b)
{
    const struct fugas *una = a, *otra = b;
    if (una->perdidos != otra->perdidos)
        return una->perdidos > otra->perdidos ? -1 : 1;
    if (!una->proceso->causa != !otra->proceso->causa)
        return una->proceso->causa ? -1 : 1;
    if (una->errores != otra->errores)
        return una->errores > otra->errores ? -1 : 1;
    return (int)(una->proceso->pid - otra->proceso->pid);
}

static void imprimir_cifras(struct fugas fugas, bool valen)
{
    if (valen)
        printf("perdidos=%lld B; alcanzables=%lld B; errores=%lld", fugas.perdidos,
               fugas.alcanzables, fugas.errores);
    else
        fputs("perdidos=NA; alcanzables=NA; errores=NA", stdout);
}

static const char *veredicto(struct fugas suma, bool completa)
{
    if (suma.perdidos)
        return "fuga";
    if (!completa)
        return "incompleto";
    return suma.pedidos ? "sin fuga" : "ningún malloc";
}

static void imprimir_resumen(const struct fugas *fugas, size_t n)
{
    struct fugas suma = {0};
    size_t revisados = 0;
    bool con_herencia = false;
    for (size_t i = 0; i < n; i++) {
        suma.perdidos += fugas[i].perdidos;
        suma.posibles += fugas[i].posibles;
        suma.alcanzables += fugas[i].alcanzables;
        suma.errores += fugas[i].errores;
        suma.pedidos += fugas[i].pedidos;
        revisados += !fugas[i].proceso->causa;
        con_herencia |= fugas[i].proceso->heredero && fugas[i].perdidos + fugas[i].alcanzables > 0;
    }

    fputs("\nFASE: memcheck\n  ", stdout);
    imprimir_cifras(suma, revisados > 0);
    printf("; veredicto=\"%s\"", veredicto(suma, revisados == n));
    if (!revisados)
        printf("; causa=\"%s\"", fugas[0].proceso->causa);
    printf(
        "\n  El veredicto solo abarca los bloques de malloc y new, que aquí sumaron %lld B.\n"
        "  Memcheck no ve lo que se pide con mmap o sbrk, ni lo que reparte un asignador "
        "propio.\n",
        suma.pedidos);
    if (suma.posibles)
        printf(
            "  De lo perdido, %lld B son dudosos: queda un puntero a su interior, como pasa con un "
            "hilo sin pthread_join.\n",
            suma.posibles);
    if (n == 1)
        return;

    puts("\nFASE: procesos");
    for (size_t i = 0; i < n && i < PROCESOS_A_LA_VISTA; i++) {
        printf("  proceso %zu: PID=%ld; ", i + 1, fugas[i].proceso->pid);
        imprimir_cifras(fugas[i], !fugas[i].proceso->causa);
        imprimir_comando(stdout, fugas[i].proceso);
    }
    if (n > PROCESOS_A_LA_VISTA)
        printf("  Hay %zu más, que también entran en la suma.\n", n - PROCESOS_A_LA_VISTA);
    if (con_herencia)
        puts("  Un hijo de fork hereda los bloques de su padre: esos cuentan una vez en cada uno.");
}

int resumir_fugas(char **argumentos)
{
    struct vigilados vigilados = vigilados_leer(argumentos[0]);
    struct fugas *fugas = pedir(vigilados.n + 1, sizeof *fugas);
    bool hay_resumen = false;
    for (size_t i = 0; i < vigilados.n; i++) {
        fugas[i] = fugas_de(&vigilados.proceso[i]);
        hay_resumen |= vigilados.proceso[i].terminado;
    }
    qsort(fugas, vigilados.n, sizeof *fugas, por_gravedad);
    if (hay_resumen)
        imprimir_resumen(fugas, vigilados.n);
    free(fugas);
    vigilados_liberar(&vigilados);
    return hay_resumen ? EXIT_SUCCESS : ESTADO_MAL;
}

int juntar_registros(char **argumentos)
{
    struct vigilados vigilados = vigilados_leer(argumentos[0]);
    for (size_t i = 0; i < vigilados.n; i++)
        fputs(vigilados.proceso[i].mensajes, stdout);
    vigilados_liberar(&vigilados);
    return EXIT_SUCCESS;
}
