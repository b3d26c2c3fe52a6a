#include "registro.h"
#include "base/avisos.h"
#include "base/texto.h"
#include "nucleo/formato/consulta.h"
#include "nucleo/formato/fila.h"

#include <stdlib.h>
#include <sys/param.h>

enum { VERSION = 1, MAX_VALORES = 1024, TRAMOS_DE_LA_CURVA = 16 };

static const char *const METODOS[] = {"sonda", "kernel", "memcheck", NULL};
static const char *const CLASES[] = {"malloc",  "mmap",   "hilos",      "rechazo",
                                     "perdido", "dudoso", "alcanzable", NULL};

/* Lo que hace falta para seguir los números con que unas fases citan a otras. */
struct citas {
    const struct lectura *lectura;
    struct marco *marcos;
    size_t n_marcos;
    struct indice procesos; /* por «sonda 3», «cuenta 1» o «pid 7» */
    bool rotas;
};

entero valor_en(struct valores valores, size_t i)
{
    return valores.n ? valores.de[MIN(i, valores.n - 1)] : 0;
}

entero ultimo_de(struct valores valores)
{
    return valor_en(valores, valores.n);
}

entero instante_de(const struct cuenta *c, size_t i)
{
    return MIN(c->desde + c->paso * (entero)i, c->hasta);
}

entero vida_de(const struct cuenta *c)
{
    return c->hasta - c->desde;
}

static struct fila fila_llamada(const struct lectura *lectura, const char *fase, const char *sujeto)
{
    return fila_de(lectura, buscar_fase(lectura, fase), sujeto);
}

/* Los nombres van en el orden de su enum. */
static unsigned posicion_de(struct citas *citas, const char *nombre, const char *const *nombres)
{
    for (unsigned i = 0; nombres[i]; i++)
        if (igual(nombre, nombres[i]))
            return i;
    citas->rotas = true;
    return 0;
}

static struct valores valores_de(struct fila fila, const char *clave, entero unidad)
{
    struct valores valores = {0};
    const char *texto = fila_texto(fila, clave);
    for (char *resto; valores.n < MAX_VALORES; texto = resto) {
        entero valor = strtoll(texto, &resto, 10);
        if (resto == texto)
            break;
        AGREGAR(valores.de, valores.n, MIN(MAX(valor, 0), (1LL << 48) / unidad) * unidad);
    }
    return valores;
}

static void leer_marcos(struct citas *citas)
{
    for (struct fila f = primera_fila(citas->lectura, "marcos"); f.sujeto; f = siguiente_fila(f)) {
        struct marco marco = {fila_texto(f, "funcion"), fila_texto(f, "lugar"),
                              fila_texto(f, "fuente"), .propio = fila_numero(f, "propio")};
        AGREGAR(citas->marcos, citas->n_marcos, marco);
        citas->rotas |= primer_numero(f.sujeto) != (double)citas->n_marcos;
    }
}

static struct camino camino_de(struct citas *citas, struct fila fila, const char *clave)
{
    struct camino camino = {0};
    struct valores numeros = valores_de(fila, clave, 1);
    for (size_t i = 0; i < numeros.n; i++) {
        size_t marco = (size_t)numeros.de[i] - 1;
        if (marco < citas->n_marcos)
            AGREGAR(camino.marcos, camino.n, citas->marcos[marco]);
        else
            citas->rotas = true;
    }
    return camino;
}

/*
 * Las filas de un mismo proceso se juntan por el número de su sonda o, si no la citan, por ese
 * nombre. El resultado vale hasta la siguiente llamada, que puede mover el vector.
 */
static struct proceso *proceso_de(struct registro *r, struct citas *citas, struct fila fila,
                                  const char *nombre)
{
    entero sonda = fila_numero(fila, "sonda");
    size_t i = indice_anotar(&citas->procesos, sonda ? componer("sonda %lld", sonda) : nombre);
    struct proceso nuevo = {.nombre = "",
                            .programa = "",
                            .pilas = pedir(0, 1),
                            .sonda = {.ciega = ""},
                            .cuenta = {.sin_sonda = "", .repetido = ""}};
    if (i == r->n_procesos)
        AGREGAR(r->procesos, r->n_procesos, nuevo);
    return &r->procesos[i];
}

static void leer_sondas(struct registro *r, struct citas *citas)
{
    r->sin_sonda = fila_texto(fila_llamada(citas->lectura, "sondas", ""), "ciega");
    r->sin_nombres =
        fila_texto(fila_llamada(citas->lectura, "sondas", "sin_nombres"), "causa_texto");
    for (struct fila f = primera_fila(citas->lectura, "sondas"); f.sujeto; f = siguiente_fila(f)) {
        if (!empieza(f.sujeto, "sonda "))
            continue;
        struct proceso *p = proceso_de(r, citas, f, f.sujeto);
        p->con_sonda = true;
        p->pid = fila_numero(f, "pid");
        p->programa = fila_texto(f, "programa");
        p->nombre = basename(p->programa);
        p->sonda = (struct sonda){.reloj = fila_numero(f, "reloj"),
                                  .pico_de_malloc = fila_numero(f, "malloc"),
                                  .pico_de_mmap = fila_numero(f, "mmap"),
                                  .ciega = fila_texto(f, "ciega"),
                                  .exacta = fila_numero(f, "exacta"),
                                  .ajeno = fila_numero(f, "ajeno"),
                                  .salio = fila_numero(f, "salio"),
                                  .abiertos = fila_numero(f, "abiertos"),
                                  .hilos = fila_numero(f, "hilos"),
                                  .zombis = fila_numero(f, "zombis")};
    }
}

static void leer_cuentas(struct registro *r, struct citas *citas)
{
    for (struct fila f = primera_fila(citas->lectura, "cuentas"); f.sujeto; f = siguiente_fila(f)) {
        struct proceso *p = proceso_de(r, citas, f, f.sujeto);
        p->pid = fila_numero(f, "pid");
        p->nombre = fila_texto(f, "nombre");
        if (fila_tiene(f, "programa"))
            p->programa = fila_texto(f, "programa");
        p->cuenta = (struct cuenta){.desde = fila_numero(f, "desde"),
                                    .paso = fila_numero(f, "paso"),
                                    .hasta = fila_numero(f, "hasta"),
                                    .sin_sonda = fila_texto(f, "sin_sonda"),
                                    .de_go = fila_numero(f, "go"),
                                    .seguia = fila_numero(f, "seguia"),
                                    .pico = fila_numero(f, "pico"),
                                    .heredada = fila_numero(f, "heredada"),
                                    .datos = fila_numero(f, "datos"),
                                    .de_hilos = fila_numero(f, "de_hilos"),
                                    .repetido = fila_texto(f, "repetido"),
                                    .repetido_ocupa = fila_numero(f, "repetido_ocupa"),
                                    .privada = valores_de(f, "privada", KIB),
                                    .pila = valores_de(f, "pila", KIB),
                                    .escribible = valores_de(f, "escribible", KIB),
                                    .hilos = valores_de(f, "hilos", 1),
                                    .pilas = valores_de(f, "pilas", 1),
                                    .descriptores = valores_de(f, "descriptores", 1),
                                    .zombis = valores_de(f, "zombis", 1),
                                    .repetidos = valores_de(f, "repetidos", 1),
                                    .vivos = valores_de(f, "vivos", KIB),
                                    .bloques = valores_de(f, "bloques", 1),
                                    .mapeados = valores_de(f, "mapeados", KIB),
                                    .liberados = valores_de(f, "liberados", KIB),
                                    .reloj = valores_de(f, "reloj", 1)};
    }
}

static void leer_pilas(struct registro *r, struct citas *citas)
{
    for (struct fila f = primera_fila(citas->lectura, "pilas"); f.sujeto; f = siguiente_fila(f)) {
        entero pid = fila_numero(f, "pid");
        struct proceso *p = proceso_de(r, citas, f, componer("pid %lld", pid));
        p->pid = MAX(p->pid, pid);
        struct pila pila = {.clase = posicion_de(citas, fila_texto(f, "clase"), CLASES),
                            .camino = camino_de(citas, f, "marcos"),
                            .al_final = fila_numero(f, "al_final"),
                            .bloques = fila_numero(f, "bloques"),
                            .en_el_pico = fila_numero(f, "en_el_pico"),
                            .peso = fila_numero(f, "peso"),
                            .nace = fila_numero(f, "nace"),
                            .paso = MAX(fila_numero(f, "paso"), 1),
                            .serie = valores_de(f, "serie", 1)};
        AGREGAR(p->pilas, p->n_pilas, pila);
    }
}

static void leer_niveles(struct registro *r, const struct lectura *lectura)
{
    r->sin_ver = fila_texto(fila_llamada(lectura, "niveles", "sin_ver"), "causa_texto");
    for (struct fila f = primera_fila(lectura, "niveles"); f.sujeto; f = siguiente_fila(f)) {
        struct nivel nivel = {.que = f.sujeto,
                              .nombre = fila_texto(f, "nombre"),
                              .bytes = fila_numero(f, "tamano"),
                              .junto_a = fila_numero(f, "junto_a"),
                              .pid = fila_numero(f, "pid"),
                              .procesos = fila_numero(f, "procesos"),
                              .a_ceros = fila_tiene(f, "a_ceros") ? fila_numero(f, "a_ceros") : -1,
                              .serie = valores_de(f, "serie", KIB)};
        AGREGAR(r->niveles, r->n_niveles, nivel);
    }
}

static void leer_memcheck(struct registro *r, struct citas *citas)
{
    for (struct fila f = primera_fila(citas->lectura, "errores"); f.sujeto; f = siguiente_fila(f)) {
        struct error_de_memoria error = {.pid = fila_numero(f, "pid"),
                                         .veces = fila_numero(f, "veces"),
                                         .bytes = fila_numero(f, "bytes"),
                                         .bloque = fila_numero(f, "bloque"),
                                         .que = fila_texto(f, "que"),
                                         .acceso = fila_texto(f, "acceso"),
                                         .mortal = fila_numero(f, "mortal"),
                                         .camino = camino_de(citas, f, "marcos"),
                                         .pedido = camino_de(citas, f, "pedido"),
                                         .liberado = camino_de(citas, f, "liberado")};
        AGREGAR(r->errores, r->n_errores, error);
    }
    struct fila suma = fila_llamada(citas->lectura, "memcheck", "");
    struct fila revision = fila_llamada(citas->lectura, "revision", "");
    r->memcheck.perdidos = fila_numero(suma, "perdidos");
    r->memcheck.alcanzables = fila_numero(suma, "alcanzables");
    r->memcheck.veredicto = fila_texto(suma, "veredicto");
    r->memcheck.revisados = fila_numero(revision, "revisados");
    r->memcheck.sin_revisar = fila_texto(revision, "sin_revisar");
    r->memcheck.fallo = fila_texto(revision, "fallo_valgrind");
}

static void leer_ejecucion(struct registro *r, struct citas *citas)
{
    const struct lectura *lectura = citas->lectura;
    struct fila orden = fila_llamada(lectura, "orden", "");
    r->metodo = posicion_de(citas, fila_texto(orden, "metodo"), METODOS);
    r->plazo = fila_numero(orden, "plazo");
    r->entrada = fila_texto(fila_llamada(lectura, "orden", "entrada"), "archivo");
    r->de_tuberia = fila_numero(fila_llamada(lectura, "orden", "entrada"), "tuberia");
    size_t n = 0;
    for (struct fila f = primera_fila(lectura, "orden"); f.sujeto; f = siguiente_fila(f))
        if (empieza(f.sujeto, "argumento "))
            AGREGAR(r->argumentos, n, fila_texto(f, "texto"));
    AGREGAR(r->argumentos, n, NULL);

    struct fila ejecucion = fila_llamada(lectura, "ejecucion", "");
    r->programa = fila_texto(ejecucion, "programa");
    r->senal = fila_texto(ejecucion, "senal");
    r->estado = fila_numero(ejecucion, "estado");
    r->duracion = fila_numero(ejecucion, "duracion");
    r->detenido = fila_numero(ejecucion, "detenido");

    struct fila limites = fila_llamada(lectura, "limites", "");
    r->limites.direcciones = fila_numero(limites, "direcciones");
    r->limites.datos = fila_numero(limites, "datos");
    r->limites.pila = fila_numero(limites, "pila");
    r->limites.cgroup = fila_numero(limites, "cgroup");
    r->limites.muertes = fila_numero(limites, "muertes_por_memoria");
}

static void leer_pico(struct registro *r, const struct lectura *lectura)
{
    struct fila pico = fila_llamada(lectura, "pico", "");
    r->pico.muestreado = fila_numero(pico, "muestreado");
    r->pico.registrado = fila_numero(pico, "registrado");
    r->pico.pss = fila_numero(pico, "pss");
    r->pico.procesos = fila_numero(pico, "procesos");
    r->pico.instante = fila_numero(pico, "instante");
    struct fila mayor = fila_llamada(lectura, "pico", "proceso 1");
    r->pico.pid = fila_numero(mayor, "pid");
    r->pico.rss = fila_numero(mayor, "rss");
    r->pico.anonima = fila_numero(mayor, "anonima");
    r->pico.archivo = fila_numero(mayor, "archivo");
    r->pico.compartida = fila_numero(mayor, "compartida");
    r->pico.pila = fila_numero(mayor, "pila");
}

/* Cada tramo se queda con su mayor muestra; uno sin muestras repite el anterior. */
static void leer_muestras(struct registro *r, const struct lectura *lectura)
{
    struct valores *curva = &r->ocupada;
    for (size_t i = 1; i < lectura->n_fases && r->duracion > 0; i++) {
        entero rss = fila_numero(fila_de(lectura, i, "proceso"), "rss");
        double parte = lectura->fases[i].numero * 1000 / (double)r->duracion;
        if (!empieza(lectura->fases[i].nombre, "t=") || !rss || !(parte >= 0 && parte <= 1))
            continue;
        size_t tramo = MIN((size_t)(parte * TRAMOS_DE_LA_CURVA), TRAMOS_DE_LA_CURVA - 1);
        while (curva->n <= tramo) {
            entero anterior = curva->n < tramo ? ultimo_de(*curva) : 0;
            AGREGAR(curva->de, curva->n, anterior);
        }
        curva->de[tramo] = MAX(curva->de[tramo], rss);
    }
}

bool registro_de(const struct lectura *lectura, struct registro *r)
{
    const struct parametro *version = buscar_parametro(lectura, "registro");
    const struct parametro *pagina = buscar_parametro(lectura, "pagina");
    if (!version || !pagina)
        return quejarse("no es un registro de memoria.sh, como resultados/memoria-NOMBRE.txt");
    if (leer_numero(version->valor) != VERSION)
        return quejarse("es un registro de otra versión, la %s: actualiza el kit", version->valor);
    if (lectura->repetida)
        return quejarse("repite la fase «%s»: ¿hay dos registros seguidos?", lectura->repetida);
    if (!lectura->completa || buscar_fase(lectura, "ejecucion") == NINGUNO)
        return quejarse("el registro está cortado: pide el archivo entero");

    /* Los vectores se recorren con punteros, así que ni los vacíos pueden ser NULL. */
    *r = (struct registro){.pagina = MIN(MAX(strtoll(pagina->valor, NULL, 10), 0), MIB),
                           .procesos = pedir(0, 1),
                           .niveles = pedir(0, 1),
                           .errores = pedir(0, 1)};
    struct citas citas = {.lectura = lectura};
    leer_ejecucion(r, &citas);
    leer_pico(r, lectura);
    leer_muestras(r, lectura);
    leer_marcos(&citas);
    leer_sondas(r, &citas);
    leer_cuentas(r, &citas);
    leer_pilas(r, &citas);
    leer_niveles(r, lectura);
    leer_memcheck(r, &citas);
    return !citas.rotas || quejarse("al registro le faltan líneas, o alguien las cambió");
}
