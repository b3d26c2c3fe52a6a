#include "series.h"
#include "base/texto.h"

#include <math.h>

/* En caracteres. gnuplot se cae con un texto enorme, y ninguno más largo cabría en el dibujo. */
enum { MAX_TEXTO = 200, MAX_CIFRA = 40 };

struct columna {
    struct selector selector;
    const struct medida *medida; /* la de la fila en curso */
};

struct datos {
    FILE *destino;
    const struct contexto *contexto;
    bool de_texto;
    char *fases, *sujetos; /* sin sujetos, hay una fila por fase */
    struct columna *columnas;
    size_t n, cifras;
};

/* Lo que no es un carácter haría inválido un SVG. */
char *para_gnuplot(const char *texto)
{
    char *corto = imprimible(acortar(texto, MAX_TEXTO));
    for (char *signo = corto; (signo = strpbrk(signo, "\"\\"));)
        *signo = '\'';
    return corto;
}

void escribir_rotulo(FILE *destino, const char *nombre, bool de_texto)
{
    char *palabras = cambiar(para_gnuplot(nombre), "_", de_texto ? "_ " : "_");
    size_t ocupado = 0, maximo = de_texto ? 9 : 13;
    fputc('"', destino);
    for (char *resto = palabras, *palabra; (palabra = separar(&resto, " "));) {
        if (!*palabra)
            continue;
        if (ocupado && ocupado + ancho(palabra) >= maximo) {
            fputs("\\n", destino);
            ocupado = 0;
        }
        fprintf(destino, "%s%s", ocupado ? " " : "", palabra);
        ocupado += ancho(palabra) + (ocupado ? 1 : 0);
    }
    fputc('"', destino);
}

static void escribir_columna(struct datos *datos, const struct columna *columna)
{
    const struct medida *medida = columna->medida;
    if (medida && *medida->valor == '"' && !columna->selector.delta) {
        fprintf(datos->destino, "\t\"%s\"", para_gnuplot(sin_comillas(copiar(medida->valor))));
        return;
    }
    double factor = medida ? factor_de(datos->contexto, medida, columna->selector.delta) : 0;
    double valor = factor != 0 ? valor_de(medida, columna->selector.delta) * factor : NAN;
    const char *cifra = isfinite(valor) ? NUMERO(valor) : "";
    bool vale = *cifra && strlen(cifra) <= MAX_CIFRA;
    fprintf(datos->destino, "\t%s", vale ? cifra : "NaN");
    datos->cifras += vale;
}

static void cerrar_fila(struct datos *datos, const char *nombre)
{
    const char *numero = nombre + strcspn(nombre, DIGITOS);
    size_t cifras = medir_numero(numero);
    escribir_rotulo(datos->destino, nombre, datos->de_texto);
    if (cifras && cifras <= MAX_CIFRA)
        fprintf(datos->destino, "\t%.*s", (int)cifras, numero);
    else
        fputs("\tNaN", datos->destino);
    for (size_t c = 0; c < datos->n; c++) {
        escribir_columna(datos, &datos->columnas[c]);
        datos->columnas[c].medida = NULL;
    }
    fputc('\n', datos->destino);
}

static void escribir_fase(struct datos *datos, const struct fase *fase)
{
    const struct lectura *salida = datos->contexto->salida;
    const char *abierta = NULL; /* el nombre de la fila en curso */
    for (size_t i = fase->primera; i < fase->fin; i++) {
        const struct serie *serie = serie_de(salida, &salida->medidas[i]);
        if (datos->sujetos && !cumple_patron(datos->sujetos, serie->sujeto_llano))
            continue;
        if (datos->sujetos && abierta && !igual(abierta, serie->sujeto))
            cerrar_fila(datos, abierta);
        abierta = datos->sujetos ? serie->sujeto : fase->nombre;
        for (struct columna *c = datos->columnas; c < datos->columnas + datos->n; c++)
            if (igual(serie->clave_llana, c->selector.clave) &&
                (datos->sujetos || igual(serie->sujeto_llano, c->selector.sujeto)))
                c->medida = &salida->medidas[i];
    }
    if (abierta)
        cerrar_fila(datos, abierta);
}

size_t escribir_datos(FILE *destino, char *pedido, const struct contexto *contexto, bool de_texto)
{
    char *filas = allanar(separar(&pedido, "|"));
    struct datos datos = {destino, contexto, de_texto, .fases = separar(&filas, ">")};
    datos.sujetos = separar(&filas, ">");
    for (const char *nombre; (nombre = separar(&pedido, "|"));)
        AGREGAR(datos.columnas, datos.n, ((struct columna){.selector = selector_de(nombre)}));

    const struct lectura *salida = contexto->salida;
    for (size_t i = 0; i < salida->n_fases; i++)
        if (cumple_patron(datos.fases, salida->fases[i].nombre_llano))
            escribir_fase(&datos, &salida->fases[i]);
    return datos.cifras;
}

void escribir_variables(FILE *destino, const struct contexto *contexto)
{
    for (size_t i = 0; i < contexto->salida->n_parametros; i++) {
        const struct parametro *parametro = &contexto->salida->parametros[i];
        const char *nombre = parametro->nombre_llano;
        double valor = valor_del_parametro(contexto->rangos, parametro);
        if (!nombre[strspn(nombre, LETRAS "_")] && strlen(nombre) <= MAX_CIFRA &&
            fabs(valor) < 1e30)
            fprintf(destino, "p_%s = %.6f\n", nombre, valor);
    }
}
