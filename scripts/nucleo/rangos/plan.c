#include "plan.h"

#include <stdint.h>
#include <strings.h>
#include <sys/param.h>

const char *const NOMBRE_DE_ORDEN[ORDENES_DE_LA_CAJA] = {"abrir",  "anular", "buscar", "cerrar",
                                                         "cobrar", "copiar", "enviar", "firmar",
                                                         "listar", "marcar", "pedir",  "sumar"};

int buscar_orden(const char *nombre)
{
    for (int i = 0; i < ORDENES_DE_LA_CAJA; i++)
        if (strcasecmp(nombre, NOMBRE_DE_ORDEN[i]) == 0)
            return i;
    return SIN_ORDEN;
}

/* De 0 a n - 1, con SplitMix64: dos etiquetas casi iguales dan cajas sin nada en común. */
static int sortear(uint64_t *azar, int n)
{
    *azar += 0x9E3779B97F4A7C15;
    uint64_t x = *azar;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return (int)((x ^ (x >> 31)) % (uint64_t)n);
}

static void barajar(uint64_t *azar, int *cartas, int n)
{
    for (int i = 0; i < n; i++) {
        int otra = sortear(azar, i + 1);
        cartas[i] = cartas[otra];
        cartas[otra] = i;
    }
}

struct plan plan_de(const char *etiqueta)
{
    uint64_t azar = 0;
    for (const char *byte = etiqueta; *byte; byte++)
        azar = (azar ^ (unsigned char)*byte) * 0x100000001B3; /* el paso de FNV-1a */
    int ordenes[ORDENES_DE_LA_CAJA] = {0}, clases[CLASES_DE_FALLO] = {0};
    barajar(&azar, ordenes, ORDENES_DE_LA_CAJA);
    barajar(&azar, clases, CLASES_DE_FALLO);

    struct plan plan;
    for (int i = 0; i < ORDENES_DE_LA_CAJA; i++) {
        int efecto = i < FALLOS_DE_LA_CAJA ? clases[i] : CACHE_ACOTADA + i - FALLOS_DE_LA_CAJA;
        int de_mas = sortear(&azar, (MAYOR_FALLO - MENOR_FALLO) / MAYOR_PAGINA + 1);
        plan.papeles[i] = (struct papel){ordenes[i], SIN_ORDEN, (enum efecto)MIN(efecto, INOCUA),
                                         MENOR_FALLO + (size_t)de_mas * MAYOR_PAGINA};
    }
    plan.papeles[FALLOS_DE_LA_CAJA - 1].previa = ordenes[ORDENES_DE_LA_CAJA - 1];
    return plan;
}
