#define _GNU_SOURCE 1 /* AT_FDCWD */
#include "procfs.h"
#include "lineas.h"

#include <string.h>
#include <unistd.h>

bool procfs_linea(const char *linea, const char *clave, cifra *valor)
{
    while (*clave && *linea == *clave)
        linea++, clave++;
    if (*clave || !*linea || !strchr(": \t", *linea))
        return false;
    linea++;
    *valor = cifra_leer(&linea);
    if (*linea && !strchr(" \t", *linea))
        *valor = na(CAUSA_ILEGIBLE);
    return true;
}

void procfs_campos(int dir, const char *ruta, size_t n, const char *const claves[], cifra valores[])
{
    for (size_t i = 0; i < n; i++)
        valores[i] = na(CAUSA_AUSENTE);

    struct lineas archivo;
    lineas_abrir(&archivo, dir, ruta);
    size_t hallados = 0;
    for (const char *linea; hallados < n && (linea = lineas_leer(&archivo));)
        for (size_t i = 0; i < n; i++)
            if (*linea == *claves[i] && procfs_linea(linea, claves[i], &valores[i]))
                hallados++;

    int error = lineas_cerrar(&archivo);
    for (size_t i = 0; error && i < n; i++)
        valores[i] = na(error);
}

cifra procfs_campo(int dir, const char *ruta, const char *clave)
{
    cifra valor;
    procfs_campos(dir, ruta, 1, &clave, &valor);
    return valor;
}

cifra procfs_numero(int dir, const char *ruta, int posicion)
{
    struct lineas archivo;
    lineas_abrir(&archivo, dir, ruta);
    const char *linea = lineas_leer(&archivo);
    cifra valor = na(CAUSA_ILEGIBLE);
    for (int i = 0; linea && i <= posicion; i++)
        valor = cifra_leer(&linea);
    return lineas_cerrar(&archivo) ? na(archivo.error) : valor;
}

cifra procfs_status(const char *clave)
{
    return procfs_campo(AT_FDCWD, "/proc/self/status", clave);
}

size_t bytes_por_pagina(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}
