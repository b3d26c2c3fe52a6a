/*
 * La contabilidad ideal, sin kernel de por medio: N procesos iguales, cada uno con memoria privada
 * residente, memoria en swap y una reserva sin tocar, comparten una región residente.
 */
#include "opciones.h"
#include "salida.h"

#include <stdio.h>

static const char AYUDA[] =
    "Uso: simulador [--procesos N] [--privada MIB] [--comun MIB] [--reserva MIB] [--swap MIB]\n"
    "Calcula el tamaño virtual, RSS, PSS y USS de N procesos iguales. No ocupa esa memoria.\n"
    "  --procesos N   cuántos procesos (2)\n"
    "  --privada MIB  memoria privada y residente de cada uno (10)\n"
    "  --comun MIB    región residente que comparten todos (20)\n"
    "  --reserva MIB  direcciones que cada uno reserva y no toca (100)\n"
    "  --swap MIB     memoria privada de cada uno que está en swap (0)\n";

/* Hasta aquí, un double conserva los dos decimales del PSS. */
static const cifra MAXIMO = 1LL << 40;

/* Lleva decimales solo si la división no es exacta. */
static struct medida en_mib(const char *clave, cifra mib, cifra entre)
{
    if (mib % entre)
        return cociente(clave, mib, entre, 2, "MiB");
    return (struct medida){.clave = clave, .valor = mib / entre, .unidad = "MiB"};
}

int main(int argc, char **argv)
{
    cifra n = 2, privada = 10, comun = 20, reserva = 100, swap = 0;
    nada_mas(leer_opciones(
        argc, argv, AYUDA,
        OPCIONES(NUMERO("procesos", &n, 1, MAXIMO), NUMERO("privada", &privada, 0, MAXIMO),
                 NUMERO("comun", &comun, 0, MAXIMO), NUMERO("reserva", &reserva, 0, MAXIMO),
                 NUMERO("swap", &swap, 0, MAXIMO))));

    cifra virtual = privada + comun + reserva + swap;
    if (es_na(multiplicar(n, virtual))) /* ninguna otra suma es mayor */
        fallar("desbordamiento: %lld procesos de %lld MiB no caben en 64 bits", n, virtual);
    cifra rss = privada + comun;
    cifra uss = n == 1 ? privada + comun : privada;
    cifra fisica = n * privada + comun;
    cifra pss_por_n = privada * n + comun; /* PSS = privada + común / N */

    printf(
        "procesos: %lld; privada: %lld MiB; común: %lld MiB; reserva: %lld MiB; swap: %lld MiB\n\n",
        n, privada, comun, reserva, swap);
    linea("proceso", en_mib("virtual", virtual, 1), en_mib("RSS", rss, 1),
          en_mib("PSS", pss_por_n, n), en_mib("USS", uss, 1), en_mib("Swap", swap, 1));
    linea("suma", en_mib("virtual", n * virtual, 1), en_mib("RSS", n * rss, 1),
          en_mib("PSS", pss_por_n, 1), en_mib("USS", n * uss, 1), en_mib("Swap", n * swap, 1));
    linea("RAM", en_mib("distinta", fisica, 1), nota("cada página física, contada una sola vez"));
    return fin();
}
