#include "fugas.h"

#include <stdlib.h>

static void apuntar_sin_revisar(struct fugas *f, const struct analisis *analisis, bool hay_propio)
{
    for (const struct registro *p = analisis->registros; p < analisis->registros + f->n; p++) {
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
        f->sin_revisar = f->fallo_valgrind =
            analisis->sin_valgrind ? REGISTRO_ASAN : REGISTRO_SIN_VALGRIND;
    if (analisis->sin_valgrind || (analisis->estado == 0 && f->hay_resumen))
        f->fallo_valgrind = NULL;
}

static void sumar_bloques(struct balance *balance, const struct grupo_de_bloques *grupo)
{
    if (grupo->suerte <= SIN_JOIN)
        balance->perdidos += grupo->bytes;
    else
        balance->alcanzables += grupo->bytes;
}

/* Si el comando ejecutó un programa del usuario, los del sistema que lo rodean no cuentan. */
struct fugas fugas_leer(const struct analisis *analisis)
{
    struct fugas f = {.procesos = calloc(analisis->n + 1, sizeof *f.procesos), .n = analisis->n};
    if (!f.procesos)
        fallar_llamada("calloc");
    bool hay_propio = false;
    for (size_t i = 0; i < f.n; i++) {
        const struct registro *p = &analisis->registros[i];
        cifra suyos = errores_leer(&f.errores, analisis, p);
        f.procesos[i] = (struct balance){p, .errores = p->heredero ? suyos : p->errores};
        hay_propio |= !p->del_sistema && !p->nativo;
        if (!p->causa)
            bloques_leer(&f.bloques, analisis, p);
    }
    apuntar_sin_revisar(&f, analisis, hay_propio);
    for (const struct grupo_de_bloques *g = f.bloques.de; g < f.bloques.de + f.bloques.n; g++)
        sumar_bloques(&f.procesos[g->proceso - analisis->registros], g);

    bloques_descontar_herencias(&f.bloques);
    for (struct grupo_de_bloques *g = f.bloques.de; g < f.bloques.de + f.bloques.n; g++) {
        if (g->proceso->heredero && g->suerte == PERDIDO && g->bloques)
            f.procesos[g->proceso - analisis->registros].errores++;
        if (hay_propio && g->proceso->del_sistema && !g->pila.propia)
            g->bytes = g->bloques = 0;
        sumar_bloques(&f.total, g);
        f.dudosos += g->suerte == DUDOSO || g->suerte == DE_HILOS_VIVOS ? g->bytes : 0;
    }
    for (const struct balance *b = f.procesos; b < f.procesos + f.n; b++)
        if (!b->proceso->causa && !(hay_propio && b->proceso->del_sistema)) {
            f.revisados++;
            f.total.errores += b->errores;
            f.pedidos += b->proceso->pedidos;
        }
    return f;
}

void fugas_liberar(struct fugas *fugas)
{
    free(fugas->errores.de);
    free(fugas->bloques.de);
    free(fugas->procesos);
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
        const struct registro *p = b->proceso;
        linea(quien("proceso %zu", i + 1), cuenta("PID", p->pid),
              en_bytes("perdidos", registro_cifra(p, b->perdidos)),
              en_bytes("alcanzables", registro_cifra(p, b->alcanzables)),
              cuenta("errores", registro_cifra(p, b->errores)), texto("comando", p->comando));
    }
    if (i < f->n)
        printf("  Hay %zu más.\n", f->n - i);
    puts("  Un hijo de fork hereda los bloques de su padre: en el total cuentan una sola vez.");
}

void fugas_imprimir(struct fugas *f)
{
    bool sin_cifras = !f->revisados && !f->total.perdidos;
    struct registro todos = {.causa = sin_cifras ? f->sin_revisar : NULL};
    fase("memcheck");
    linea(NULL, en_bytes("perdidos", registro_cifra(&todos, f->total.perdidos)),
          en_bytes("alcanzables", registro_cifra(&todos, f->total.alcanzables)),
          solo_si(f->dudosos, en_bytes("dudosos", f->dudosos)),
          cuenta("errores", registro_cifra(&todos, f->total.errores)),
          texto("veredicto", veredicto(f)));
    printf("  El veredicto solo abarca los bloques de malloc y new, que aquí sumaron %lld B.\n",
           f->pedidos);
    puts("  Memcheck no ve lo que se pide con mmap o sbrk, ni lo que reparte un asignador propio.");
    errores_imprimir_el_primero(&f->errores);
    bloques_imprimir_lineas(&f->bloques, true);
    bloques_imprimir_lineas(&f->bloques, false);
    if (f->n > 1)
        listar(f);
}
