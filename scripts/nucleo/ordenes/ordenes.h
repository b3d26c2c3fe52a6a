/*
 * Una función por script. Recibe sus argumentos, con NULL al final, y devuelve su estado.
 *
 * El programa termina con ella, y el sistema recupera entonces su memoria. Por eso basta con
 * liberar lo que es grande y se repite: el texto y la lectura de cada salida o de cada entrega.
 */
#ifndef ORDENES_H
#define ORDENES_H

int comprobar(char **argumentos);
int tabular(char **argumentos);
int graficar(char **argumentos);
int practicar(char **argumentos);
int calificar(char **argumentos);
int informar(char **argumentos);
int crear_trabajo(char **argumentos);
int diagnosticar(char **argumentos);

/* Piezas para los scripts que lanzan ellos mismos el programa de un usuario. */
int dar_programa(char **argumentos);    /* LAB o CARPETA */
int ser_el_lab(char **argumentos);      /* LAB o CARPETA, y sus opciones */
int dibujar_svg(char **argumentos);     /* RECETA SALIDA */
int guardar_archivo(char **argumentos); /* ORIGEN DESTINO */
int citar_salida(char **argumentos);    /* valor|medidas|fases ARCHIVO ... */

#endif
