#include "fugas.h"

#include <stdlib.h>

/* Si el comando ejecutó un programa del usuario, los del sistema que lo rodean no cuentan. */
static bool hay_uno_del_usuario(const struct analisis *analisis)
{
    for (size_t i = 0; i < analisis->n; i++)
        if (!analisis->procesos[i].del_sistema && !analisis->procesos[i].nativo)
            return true;
    return false;
}

static void apuntar_sin_revisar(struct fugas *f, const struct analisis *analisis, bool hay_propio)
{
    for (const struct analizado *p = analisis->procesos; p < analisis->procesos + f->n; p++) {
        f->hay_resumen |= p->terminado;
        if (p->fallo_valgrind && !f->fallo_valgrind)
            f->fallo_valgrind = p->causa;
        if (f->sin_revisar || !p->causa || (hay_propio && p->del_sistema && !p->fallo_valgrind))
            continue;
        if (!p->nativo)
            f->sin_revisar = p->causa;
        else if (!hay_propio)
            f->sin_revisar = "no ejecutó ningún programa tuyo, y los del sistema van sin Memcheck";
    }
    if (f->n == 0)
        f->sin_revisar = f->fallo_valgrind = analisis->sin_valgrind ? LLEVA_ASAN : VALGRIND_MURIO;
    if (analisis->sin_valgrind || (analisis->estado == 0 && f->hay_resumen))
        f->fallo_valgrind = NULL;
}

static void sumar_bloques(struct balance *balance, const struct grupo_de_bloques *grupo)
{
    if (es_una_fuga(grupo))
        balance->perdidos += grupo->bytes;
    else
        balance->alcanzables += grupo->bytes;
    if (grupo->estado == DUDOSO || grupo->estado == DE_HILOS_VIVOS)
        balance->dudosos += grupo->bytes;
}

/* Su balance trae todo lo que tenía, pero al total solo va lo que no heredó. */
static struct balance leer_proceso(struct fugas *f, const struct analizado *p, bool se_suma,
                                   struct bloques *vistos)
{
    pilas_situar(p);
    cifra sin_heredar = errores_leer(&f->errores, p);
    struct balance balance = {p, .errores = p->heredero ? sin_heredar : p->errores};
    if (p->causa)
        return balance;
    struct bloques suyos = bloques_leer(p);
    for (size_t i = 0; i < suyos.n; i++) {
        sumar_bloques(&balance, &suyos.de[i]);
        struct grupo_de_bloques nuevo = sin_lo_heredado(suyos.de[i], p->origen, vistos);
        if (p->heredero && nuevo.estado == PERDIDO && nuevo.bloques)
            balance.errores++;
        if (se_suma || nuevo.pila->dueno.propio) {
            sumar_bloques(&f->total, &nuevo);
            AGREGAR(f->bloques.de, f->bloques.n, nuevo);
        }
    }
    if (se_suma) {
        f->revisados++;
        f->total.errores += balance.errores;
        f->pedidos += p->pedidos;
    }
    return balance;
}

struct fugas fugas_leer(const struct analisis *analisis)
{
    struct fugas f = {.procesos = pedir(analisis->n, sizeof *f.procesos), .n = analisis->n};
    struct bloques vistos = {0};
    bool hay_propio = hay_uno_del_usuario(analisis);
    for (size_t i = 0; i < f.n; i++) {
        const struct analizado *p = &analisis->procesos[i];
        f.procesos[i] = leer_proceso(&f, p, !hay_propio || !p->del_sistema, &vistos);
    }
    apuntar_sin_revisar(&f, analisis, hay_propio);
    return f;
}

static const char *veredicto(const struct fugas *f)
{
    if (f->total.perdidos && !f->fallo_valgrind)
        return "fuga";
    if (f->sin_revisar)
        return "incompleto";
    return f->pedidos ? "sin fuga" : "ningún malloc";
}

static int por_gravedad(const void *a, const void *b)
{
    const struct balance *uno = a, *otro = b;
    if (uno->proceso->nativo != otro->proceso->nativo)
        return uno->proceso->nativo ? 1 : -1;
    if (uno->perdidos != otro->perdidos)
        return uno->perdidos > otro->perdidos ? -1 : 1;
    if (!uno->proceso->causa != !otro->proceso->causa)
        return uno->proceso->causa ? -1 : 1;
    if (uno->errores != otro->errores)
        return uno->errores > otro->errores ? -1 : 1;
    return (int)(uno->proceso->pid - otro->proceso->pid);
}

static void listar(struct fugas *f)
{
    qsort(f->procesos, f->n, sizeof *f->procesos, por_gravedad);
    fase("procesos");
    size_t i = 0;
    for (; i < f->n && i < PROCESOS_A_LA_VISTA && !f->procesos[i].proceso->nativo; i++) {
        const struct balance *b = &f->procesos[i];
        const struct analizado *p = b->proceso;
        linea(quien("proceso %zu", i + 1), cuenta("PID", p->pid),
              en_bytes("perdidos", salvo_causa(p->causa, b->perdidos)),
              en_bytes("alcanzables", salvo_causa(p->causa, b->alcanzables)),
              cuenta("errores", salvo_causa(p->causa, b->errores)), texto("comando", p->comando));
    }
    if (i < f->n)
        printf("  Hay %zu más.\n", f->n - i);
    puts("  Un hijo de fork hereda los bloques de su padre: en el total cuentan una sola vez.");
}

void fugas_imprimir(struct fugas *f)
{
    bool sin_cifras = !f->revisados && !f->total.perdidos;
    const char *causa = sin_cifras ? f->sin_revisar : NULL;
    fase("memcheck");
    linea(NULL, en_bytes("perdidos", salvo_causa(causa, f->total.perdidos)),
          en_bytes("alcanzables", salvo_causa(causa, f->total.alcanzables)),
          solo_si(f->total.dudosos, en_bytes("dudosos", f->total.dudosos)),
          cuenta("errores", salvo_causa(causa, f->total.errores)),
          texto("veredicto", veredicto(f)));
    printf("  El veredicto solo abarca los bloques de malloc y new, que aquí sumaron %lld B.\n",
           f->pedidos);
    puts("  Memcheck no ve lo que se pide con mmap o sbrk, ni lo que reparte un asignador propio.");
    errores_imprimir_el_primero(&f->errores);
    bloques_imprimir_lineas(f->bloques, true);
    bloques_imprimir_lineas(f->bloques, false);
    if (f->n > 1)
        listar(f);
}
