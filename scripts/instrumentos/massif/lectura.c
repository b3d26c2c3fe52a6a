#include "lectura.h"
#include "base/texto.h"
#include "escapar.h"
#include "salida.h"

enum { CAMINOS = 10 };

static struct medida porcentaje(cifra bytes, const struct perfil *perfil)
{
    return cociente("parte", multiplicar(bytes, 100), perfil->arbol[0].bytes, 1, "%");
}

/* Un camino va de la llamada a malloc hasta una hoja, que suele ser main. */
static struct camino camino_hasta(const struct nodo *arbol, size_t hoja)
{
    struct camino camino = {0};
    for (size_t nodo = hoja; nodo != 0; nodo = arbol[nodo].padre)
        camino.n++;
    camino.marcos = pedir(camino.n, sizeof *camino.marcos);
    for (size_t i = camino.n, nodo = hoja; i-- > 0; nodo = arbol[nodo].padre)
        camino.marcos[i] = marco_de_massif(arbol[nodo].marco);
    return camino;
}

void lectura_origen(const struct perfil *perfil)
{
    if (!perfil->de_paginas || !perfil->n_nodos)
        return;
    const struct nodo *arbol = perfil->arbol;
    cifra bytes[ORIGENES] = {0};
    for (size_t i = 1; i < perfil->n_nodos; i++)
        if (arbol[i].hoja) {
            struct arena de_paso = {0}, *anterior = arena_usar(&de_paso);
            enum origen origen = origen_de(camino_hasta(arbol, i));
            arena_usar(anterior);
            arena_vaciar(&de_paso);
            bytes[origen] = sumar(bytes[origen], arbol[i].bytes);
        }
    cifra con_camino = 0;
    for (enum origen origen = DE_MALLOC; origen < ORIGENES; origen++)
        con_camino = sumar(con_camino, bytes[origen]);
    linea("origen", en_bytes("malloc", bytes[DE_MALLOC]), en_bytes("directo", bytes[DIRECTO]),
          en_bytes("cargador", bytes[CARGADOR]), en_bytes("hilos", bytes[DE_HILOS]));
    linea("origen desconocido", en_bytes("bytes", restar(arbol[0].bytes, con_camino)),
          nota("Massif no guarda los caminos pequeños"));
    puts("  En «hilos» van sus pilas; sus arenas cuentan en «malloc», enteras.");
}

static void imprimir_marcos(const struct nodo *arbol, size_t hoja)
{
    struct camino camino = camino_hasta(arbol, hoja);
    for (size_t i = 0; i < camino.n; i++) {
        printf("    %5s \"", i ? "desde" : "en");
        escapar(stdout, camino.marcos[i].texto, "\"\\");
        puts("\"");
    }
}

/* De más a menos bytes y, si empatan, en el orden del árbol. */
static bool va_antes(const struct nodo *arbol, size_t uno, size_t otro)
{
    if (arbol[uno].bytes == arbol[otro].bytes)
        return uno < otro;
    return arbol[uno].bytes > arbol[otro].bytes;
}

void lectura_caminos(const struct perfil *perfil)
{
    if (!perfil->n_nodos)
        return;
    const struct nodo *arbol = perfil->arbol;
    cifra resto = arbol[0].bytes;
    size_t anterior = 0;
    fase("caminos");
    for (int camino = 1; camino <= CAMINOS; camino++) {
        size_t mayor = 0;
        for (size_t i = 1; i < perfil->n_nodos; i++)
            if (arbol[i].hoja && va_antes(arbol, anterior, i) &&
                arbol[i].bytes > (mayor ? arbol[mayor].bytes : 0))
                mayor = i;
        if (!mayor)
            break;
        linea(quien("camino %d", camino), en_bytes("bytes", arbol[mayor].bytes),
              porcentaje(arbol[mayor].bytes, perfil));
        imprimir_marcos(arbol, mayor);
        resto = restar(resto, arbol[mayor].bytes);
        anterior = mayor;
    }
    if (resto > 0)
        linea("los demás", en_bytes("bytes", resto), porcentaje(resto, perfil));
}

static const char *modo_de(const struct perfil *perfil)
{
    if (perfil->de_paginas)
        return "páginas";
    if (perfil->con_pilas)
        return "heap y pilas";
    return "heap";
}

static const char *explicar_eje(const char *eje)
{
    if (igual(eje, "B"))
        return "bytes pedidos y liberados";
    if (igual(eje, "i"))
        return "instrucciones ejecutadas";
    return "milisegundos";
}

void lectura_cabecera(const struct perfil *perfil)
{
    linea(NULL, texto("modo", modo_de(perfil)), texto("eje", perfil->eje),
          texto("comando", perfil->comando));
    if (perfil->de_paginas)
        puts("En este modo, los bytes son páginas mapeadas, se hayan tocado o no.");
    printf("El tiempo se mide en %s.\n", explicar_eje(perfil->eje));
}

void lectura_instantanea(const struct perfil *perfil, const struct instantanea *foto)
{
    static const char *const CLAVES[DUENOS] = {"dueño1", "dueño2", "dueño3", "dueño4", "dueño5"};
    const struct duenos *mayores = &perfil->duenos;
    struct medida medidas[4 + DUENOS] = {
        {.clave = "tiempo", .valor = foto->tiempo, .unidad = perfil->eje},
        en_bytes("heap", foto->heap),
        en_bytes("extra", foto->extra),
        en_bytes("pilas", foto->pilas)};
    for (size_t i = 0; i < mayores->n && i < DUENOS && (foto->detallada || !foto->heap); i++)
        medidas[4 + i] = en_bytes(
            CLAVES[i], duenos_tenian(mayores->de[i].caminos, (size_t)(foto - perfil->curva)));
    imprimir_linea(quien("instantánea %lld", foto->numero), medidas, 4 + DUENOS);
}

void lectura_marca(const struct perfil *perfil, const struct instantanea *mayor,
                   const struct instantanea *marcada)
{
    if (perfil->de_heaptrack)
        puts("  Es de heaptrack, cuya curva puede perderse el pico: mira el de heaptrack_print.");
    else if (!marcada)
        puts("  Massif no marcó ningún pico: solo lo hace cuando se libera memoria.");
    else if (marcada != mayor)
        linea(NULL, nota("Massif marcó como pico otra instantánea, menor"),
              cuenta("marcada", marcada->numero), en_bytes("total_marcada", marcada->total));

    const struct instantanea *con_arbol = &perfil->curva[perfil->del_arbol];
    if (!perfil->n_nodos)
        puts("  Ninguna instantánea trae árbol: para ver los dueños, usa --detailed-freq=1.");
    else if (con_arbol == mayor)
        linea(NULL, cuenta("caminos_de", con_arbol->numero),
              nota("los dueños y los caminos son de esta misma instantánea"));
    else
        linea(NULL, cuenta("caminos_de", con_arbol->numero),
              nota("la mayor no trae árbol, así que los dueños y los caminos son de esa otra"));
    if (perfil->n_nodos && !perfil->duenos.n && perfil->arbol[0].bytes > 0)
        puts("  Ese árbol no nombra a ningún dueño.");
}

void lectura_pico(const struct perfil *perfil, const struct analizado *proceso)
{
    const struct instantanea *mayor = &perfil->curva[perfil->mayor], *marcada = NULL;
    for (size_t i = 0; i < perfil->n; i++)
        if (perfil->curva[i].marcada)
            marcada = &perfil->curva[i];

    fase("pico");
    if (proceso && proceso->causa && mayor->heap == 0)
        linea(NULL, en_bytes("heap", salvo_causa(proceso->causa, 0)));
    else
        linea(NULL, en_bytes("heap", mayor->heap), en_bytes("extra", mayor->extra),
              en_bytes("pilas", mayor->pilas), en_bytes("total", mayor->total));
    linea(NULL, cuenta("instantánea", mayor->numero),
          (struct medida){.clave = "tiempo", .valor = mayor->tiempo, .unidad = perfil->eje});
    lectura_marca(perfil, mayor, marcada);

    const struct duenos *duenos = &perfil->duenos;
    for (size_t i = 0; i < duenos->n && i < DUENOS; i++)
        linea(quien("dueño %zu", i + 1), en_bytes("bytes", duenos->de[i].bytes),
              porcentaje(duenos->de[i].bytes, perfil), texto("función", duenos->de[i].funcion),
              solo_si(*duenos->de[i].lugar, texto("lugar", duenos->de[i].lugar)),
              solo_si(*duenos->de[i].camino, texto("camino", duenos->de[i].camino)));
    lectura_origen(perfil);

    cifra al_final = perfil->curva[perfil->n - 1].heap;
    if (proceso)
        linea("al final", en_bytes("heap", salvo_causa(proceso->causa, al_final)));
    else
        linea("al final", en_bytes("heap", al_final), nota(NO_ES_LA_SALIDA));
}

void lectura_curva(const struct perfil *perfil)
{
    fase("curva");
    for (size_t i = 0; i < perfil->n; i++)
        lectura_instantanea(perfil, &perfil->curva[i]);
}
