/* El único lector del formato de salida (docs/formats.md). */
#ifndef LECTOR_H
#define LECTOR_H

#include "base/archivo.h"
#include "base/indice.h"

/* Una misma clave de un mismo sujeto, a lo largo de las fases. */
struct serie {
    const char *sujeto, *clave;
    const char *sujeto_llano, *clave_llana;
    size_t ultima; /* su última medida */
};

struct medida {
    const char *valor;          /* un número, NA o un texto con sus comillas */
    const char *unidad, *causa; /* "" si no hay */
    uint32_t serie : 31;
    bool con_cambio : 1; /* lleva un «(+8192)», que sigue en el contenido, detrás de la unidad */
    uint32_t atras; /* cuántas medidas antes está la misma de la fase anterior; 0 si no está */
};

struct fase {
    const char *nombre;
    const char *nombre_llano;
    size_t primera, fin; /* sus medidas */
    size_t primera_frase, frases;
    double numero; /* el primero de su nombre, o NAN */
};

struct parametro {
    const char *nombre, *valor, *unidad, *nombre_llano;
    size_t medidas_antes;
};

/* Los textos apuntan al propio contenido, y cada medida ocupa casi lo mismo que en el archivo. */
struct lectura {
    struct parametro *parametros;
    struct fase *fases; /* la 0 es la que no tiene nombre */
    struct medida *medidas;
    struct serie *series;
    const char **frases; /* la prosa de las fases con nombre */
    size_t n_parametros, n_fases, n_medidas, n_series, n_frases;
    struct indice por_serie;
    struct indice por_fase; /* de un nombre llano a su fase menos uno, si ninguno se repite */
    const char *repetida;   /* la primera fase que se repite */
    long partida;           /* la primera línea que parece el resto de la anterior; 0 si ninguna */
    bool completa;          /* acaba en FIN */
};

/* Corta el contenido en su sitio. Si no puede leerlo, deja la lectura vacía y se queja. */
bool leer_salida(struct contenido contenido, const char *origen, struct lectura *lectura);
bool quejarse_de_la_partida(const struct lectura *lectura, const char *origen);
double cambio_impreso(const struct medida *medida); /* NAN si no lleva */
struct lectura lectura_vacia(void);

#endif
