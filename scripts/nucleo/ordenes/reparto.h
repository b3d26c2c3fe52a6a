/* Reparte el RSS de un proceso entre malloc y lo demás. Todo va en KiB; NAN es «no se midió». */
#ifndef REPARTO_H
#define REPARTO_H

/* Tres ejecuciones del mismo proceso, cada una en su pico. */
struct medido {
    double dinamica; /* residente: su memoria anónima, sin la pila ni las variables globales */
    double en_brk;   /* residente: la parte de ella que está en [heap] */
    double pedido, cabeceras; /* Massif: los bloques vivos, y una cota de su coste */
    double de_malloc, directo, de_hilos, sin_camino; /* Massif, por páginas: quién las mapeó */
};

/* Suman la memoria dinámica. */
struct reparto {
    double en_bloques, cabeceras, retenida, directa, dudosa, sin_explicar;
};

/* Una duda menor que el margen no merece su propia parte. */
struct reparto repartir(struct medido medido, double margen);

#endif
