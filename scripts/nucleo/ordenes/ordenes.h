/* Una función por orden. Recibe sus argumentos, con NULL al final, y devuelve su estado. */
#ifndef ORDENES_H
#define ORDENES_H

int comprobar(char **argumentos);
int tabular(char **argumentos);
int graficar(char **argumentos);
int practicar(char **argumentos);
int calificar(char **argumentos);
int informar(char **argumentos);
int crear_trabajo(char **argumentos);
int medir_con_time(char **argumentos);
int pedir_un_perfil(char **argumentos);

/* Siguen a un instrumento, que les deja su registro en la entrada estándar. */
int diagnosticar(char **argumentos);
int acabar_un_perfil(char **argumentos); /* ESTADO [GRÁFICA] */

/* Piezas para los scripts que lanzan ellos mismos el programa de un usuario. */
int dar_programa(char **argumentos); /* LAB o CARPETA */
int ser_el_lab(char **argumentos);   /* LAB o CARPETA, y sus opciones */
int citar_salida(char **argumentos); /* valor|medidas|fases ARCHIVO ... */

#endif
