#include "marcos.h"
#include "base/archivo.h"
#include "base/indice.h"
#include "base/texto.h"
#include "lineas.h"
#include "salida.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { MAX_CITA = 160 };

static struct camino apuntados;
static struct indice claves;

const char *marcos_apuntar(struct camino camino)
{
    struct contenido numeros;
    FILE *destino = escribir_en(&numeros);
    for (const struct marco *m = camino.marcos; m < camino.marcos + camino.n; m++) {
        const char *archivo = m->propio ? m->archivo : "";
        size_t i = indice_anotar(&claves, componer("%s\n%s\n%s", m->funcion, m->lugar, archivo));
        if (i == apuntados.n)
            AGREGAR(apuntados.marcos, apuntados.n, *m);
        fprintf(destino, "%s%zu", m == camino.marcos ? "" : " ", i + 1);
    }
    fclose(destino);
    return numeros.bytes;
}

/* Devuelve "" si el archivo no está, o si ya no tiene esa línea. */
static const char *linea_de_codigo(const char *ruta, int numero)
{
    struct stat datos;
    if (stat(ruta, &datos) == -1 || !S_ISREG(datos.st_mode))
        return "";
    struct lineas archivo;
    const char *codigo = "";
    lineas_abrir(&archivo, AT_FDCWD, ruta);
    while (codigo && archivo.numero < numero)
        codigo = lineas_leer(&archivo);
    lineas_cerrar(&archivo);
    char *cita = componer("%.*s", MAX_CITA, codigo ? codigo + strspn(codigo, " \t") : "");
    return cambiar(cita, "\t", " ");
}

void marcos_imprimir(void)
{
    fase("marcos");
    for (size_t i = 0; i < apuntados.n; i++) {
        const struct marco *m = &apuntados.marcos[i];
        const char *fuente = m->propio ? linea_de_codigo(m->archivo, m->linea) : "";
        linea(quien("marco %zu", i + 1), solo_si(*m->funcion, texto("función", m->funcion)),
              texto("lugar", m->lugar), solo_si(m->propio, cuenta("propio", 1)),
              solo_si(*fuente, texto("fuente", fuente)));
    }
}
