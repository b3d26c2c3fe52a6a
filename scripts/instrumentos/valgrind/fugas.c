#include "fugas.h"
#include "salida.h"

#include <stdlib.h>

static const char *veredicto(const struct fugas *suma)
{
    if (suma->perdidos > suma->sitios.de_hilos_vivos)
        return "fuga";
    if (suma->causa)
        return "incompleto";
    return suma->pedidos ? "sin fuga" : "ningún malloc";
}

struct fugas fugas_sumar(const struct analisis *analisis)
{
    static const struct registro NINGUNO = {.causa = "Valgrind no dejó ningún resultado"};
    const struct registro *sin_revisar = analisis->n ? NULL : &NINGUNO;
    struct fugas suma = {0};
    size_t revisados = 0;
    for (size_t i = 0; i < analisis->n; i++) {
        const struct registro *proceso = &analisis->registros[i];
        suma.hay_resumen |= proceso->terminado;
        if (proceso->causa) {
            sin_revisar = sin_revisar ? sin_revisar : proceso;
            continue;
        }
        revisados++;
        suma.perdidos += proceso->perdidos;
        suma.dudosos += proceso->dudosos;
        suma.alcanzables += proceso->alcanzables;
        suma.errores += proceso->errores;
        suma.pedidos += proceso->pedidos;
    }
    if (sin_revisar)
        suma.causa = sin_revisar->causa;
    suma.sitios = sitios_buscar(analisis);
    suma.veredicto = veredicto(&suma);
    if (sin_revisar && !revisados)
        suma.perdidos = suma.alcanzables = suma.errores = registro_cifra(sin_revisar, 0);
    return suma;
}

static int por_gravedad(const void *a, const void *b)
{
    const struct registro *uno = a, *otro = b;
    cifra de_uno = uno->causa ? 0 : uno->perdidos, de_otro = otro->causa ? 0 : otro->perdidos;
    if (de_uno != de_otro)
        return de_uno > de_otro ? -1 : 1;
    if (!uno->causa != !otro->causa)
        return uno->causa ? -1 : 1;
    if (uno->errores != otro->errores)
        return uno->errores > otro->errores ? -1 : 1;
    return (int)(uno->pid - otro->pid);
}

static void listar(struct analisis *analisis)
{
    bool con_herencia = false;
    qsort(analisis->registros, analisis->n, sizeof *analisis->registros, por_gravedad);
    fase("procesos");
    for (size_t i = 0; i < analisis->n; i++) {
        const struct registro *p = &analisis->registros[i];
        con_herencia |= p->heredero && p->perdidos + p->alcanzables > 0;
        if (i < PROCESOS_A_LA_VISTA)
            linea(quien("proceso %zu", i + 1), cuenta("PID", p->pid),
                  en_bytes("perdidos", registro_cifra(p, p->perdidos)),
                  en_bytes("alcanzables", registro_cifra(p, p->alcanzables)),
                  cuenta("errores", registro_cifra(p, p->errores)), texto("comando", p->comando));
    }
    if (analisis->n > PROCESOS_A_LA_VISTA)
        printf("  Hay %zu más, que también entran en la suma.\n",
               analisis->n - PROCESOS_A_LA_VISTA);
    if (con_herencia)
        puts("  Un hijo de fork hereda los bloques de su padre: esos cuentan una vez en cada uno.");
}

static void imprimir_sitios(const char *sujeto, const struct sitio *sitios)
{
    for (int i = 0; i < MAYORES && sitios[i].bytes; i++)
        linea(quien("%s %d", sujeto, i + 1), en_bytes("bytes", sitios[i].bytes),
              cuenta("bloques", sitios[i].bloques), texto("función", sitios[i].funcion),
              solo_si(*sitios[i].lugar, texto("lugar", sitios[i].lugar)),
              solo_si(*sitios[i].desde, texto("desde", sitios[i].desde)));
}

void fugas_imprimir(struct analisis *analisis, struct fugas suma)
{
    fase("memcheck");
    linea(NULL, en_bytes("perdidos", suma.perdidos), en_bytes("alcanzables", suma.alcanzables),
          cuenta("errores", suma.errores), texto("veredicto", suma.veredicto));
    printf("  El veredicto solo abarca los bloques de malloc y new, que aquí sumaron %lld B.\n",
           suma.pedidos);
    puts("  Memcheck no ve lo que se pide con mmap o sbrk, ni lo que reparte un asignador propio.");
    if (suma.dudosos)
        printf("  De lo perdido, %lld B son dudosos: queda un puntero a su interior.\n",
               suma.dudosos);
    if (suma.sitios.de_hilos_vivos)
        printf("  De esos, %lld B no son una fuga: la libc los guarda para los hilos.\n",
               suma.sitios.de_hilos_vivos);
    const struct acceso *acceso = &suma.sitios.acceso;
    if (acceso->tipo)
        linea("primer error", texto("tipo", acceso->tipo), texto("función", acceso->sitio.funcion),
              solo_si(*acceso->sitio.lugar, texto("lugar", acceso->sitio.lugar)));
    imprimir_sitios("perdido", suma.sitios.perdido);
    imprimir_sitios("alcanzable", suma.sitios.alcanzable);
    if (analisis->n > 1)
        listar(analisis);
}
