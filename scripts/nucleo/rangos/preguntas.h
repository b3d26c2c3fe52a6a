/* La parte de expected/ que es para practicar: qué le toca a cada alumno, y si acierta. */
#ifndef PREGUNTAS_H
#define PREGUNTAS_H

#include "evaluar.h"

#define TOLERANCIA 0.005 /* deja redondear, y aún distingue 1000 de 1024 */

/* De aquí salen los números de una práctica. */
struct turno {
    const char *alumno;
    int intento;
};

double valor_de_opcion(const struct opcion *opcion, struct turno turno);

char *nombre_de_pregunta(const struct pregunta *pregunta); /* «fase > medida» */
char *enunciar(const struct rangos *rangos, const struct pregunta *pregunta, struct turno turno);

/* Si la salida no es la que le correspondía, se queja. */
bool es_suya(const struct rangos *rangos, struct turno turno, const struct lectura *entorno,
             const struct lectura *salida);

/* Entre tamaños se convierte; cualquier otra palabra se da por buena. */
double en_unidad(double valor, const char *de, const char *a);

/* Con la fase y la medida por las que pregunta, si están. */
struct contexto contexto_de(const struct rangos *rangos, const struct pregunta *pregunta,
                            const struct lectura *salida);

/* Las cifras van en la unidad de la pregunta, y son NAN si faltan. */
struct correccion {
    double predicho, medido, esperado;
    bool acierto;
    const struct error_previsto *error; /* la confusión que da ese resultado, si la hay */
    const char *anulada;                /* por qué no cuenta; "" si cuenta */
    const char *cuenta;                 /* si falla, cómo sale lo esperado con sus números */
};

/* Las predicciones son líneas como «fase > medida = número unidad». */
struct correccion corregir(const struct rangos *rangos, const struct pregunta *pregunta,
                           const struct lectura *salida, struct contenido predicciones);

/* La pregunta, las tres cifras y el consejo, como los lee el alumno. */
void escribir_correccion(FILE *destino, const char *enunciado, const char *unidad,
                         const struct correccion *correccion);

#endif
