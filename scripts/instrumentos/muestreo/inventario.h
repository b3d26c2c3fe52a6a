/* Lo que un proceso tiene abierto o mapeado, según /proc/PID/fd y /proc/PID/maps. */
#ifndef INVENTARIO_H
#define INVENTARIO_H

#include "consumo.h"

enum { MAX_NOMBRE_DE_ARCHIVO = 128 };

/* Los mapeos de un archivo. */
struct repetido {
    cifra mapeos, kib;
};

struct inventario {
    cifra descriptores, mapeos;
    cifra pilas;                          /* de hilos, vivos o no */
    cifra repetidos;                      /* los mapeos del archivo que más tiene */
    cifra virtual;                        /* su VmSize cuando se leyó maps */
    struct repetido mas_repetido;         /* en todas las lecturas */
    char repetido[MAX_NOMBRE_DE_ARCHIVO]; /* su nombre */
};

struct inodo {
    dev_t dispositivo;
    ino_t numero;
};

/* El de todo un árbol. Empieza a ceros, y al final hay que liberar «inodos». */
struct inventario_total {
    cifra us;
    cifra descriptores, mapeos;
    cifra en_archivos; /* los KiB de sus memfd y sus archivos de tmpfs, cada uno una vez */
    struct inodo *inodos;
    size_t n;
    struct {
        cifra kib;
        int pid;
        char nombre[MAX_NOMBRE_DE_ARCHIVO];
    } mayor; /* de esos archivos */
};

struct inventario inventario_vacio(void);

/* Lo pone al día, y lo suma al total. */
void inventario_leer(struct inventario *inventario, const struct grupo *grupo,
                     const struct miembro *miembro, struct inventario_total *total);

#endif
