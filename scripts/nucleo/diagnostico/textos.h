/* Lo que se dice de cada tipo de hallazgo. Los huecos, como «{cuánto}», los rellena frases.c. */
#ifndef DIAGNOSTICO_TEXTOS_H
#define DIAGNOSTICO_TEXTOS_H

#include "hallazgos.h"

/* Lo que no le corresponde a un tipo es NULL. */
struct textos {
    const char *nombre, *laboratorio;
    const char *unidad, *unidades; /* de su cantidad */
    const char *si_sube;           /* el principio de la frase */
    const char *si_no_sube;        /* la frase entera, si es mucho o si quedó al salir */
    const char *remedio;
};

extern const struct textos TEXTOS[TIPOS];

/* La frase dice qué se vio, y empieza por su verbo. El remedio puede estar vacío. */
struct explicacion {
    const char *frase, *remedio;
};

struct explicacion explicar_error(const char *que); /* uno de Memcheck */
const char *frase_de_senal(const char *senal);

#endif
