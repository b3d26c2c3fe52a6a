/* Lo que un proceso tiene abierto o mapeado, según /proc/PID/fd y /proc/PID/maps. */
#ifndef INVENTARIO_H
#define INVENTARIO_H

#include "proceso.h"

#include <sys/types.h>

enum { MAX_NOMBRE_DE_ARCHIVO = 64 };

struct inventario {
    cifra descriptores, mapeos;
    cifra pilas;     /* de hilos, vivos o no */
    cifra repetidos; /* los mapeos del archivo que más tiene */
    char repetido[MAX_NOMBRE_DE_ARCHIVO];
};

struct inodo {
    dev_t dispositivo;
    ino_t numero;
    cifra kib;
};

/* Los memfd y los archivos de tmpfs de todo un árbol. Empieza a ceros. */
struct archivos_en_ram {
    struct inodo *inodos;
    size_t n;
    cifra mayor_kib;
    int pid; /* de quien tiene abierto el mayor */
    char mayor[MAX_NOMBRE_DE_ARCHIVO];
};

struct inventario inventario_leer(const struct proceso *proceso, struct archivos_en_ram *archivos);

/* Sus KiB, contando cada archivo una vez. Libera la lista. */
cifra archivos_en_ram_sumar(struct archivos_en_ram *archivos);

#endif
