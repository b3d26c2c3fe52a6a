/*
 * Lo que cuestan en Lua las formas habituales de guardar muchas cosas. No ejecuta Lua: las reglas
 * están en modelo.c, y medir.lua las contrasta con un intérprete de verdad.
 */
#include "consulta.h"
#include "salida.h"

#include <stdio.h>

enum { MILLON = 1000 * 1000, CIEN_MIL = 100 * 1000 };

static struct caso mostrar(const char *nombre, const char *descripcion, struct caso caso)
{
    fase("%s", nombre);
    printf("  %s\n", descripcion);
    for (enum version v = primera_version; v <= ultima_version; v++)
        imprimir_coste(LUA[v], coste_de(caso, v), caso.n);
    return caso;
}

static void comparar(const char *titulo, struct caso caro, struct caso barato)
{
    fase("%s", titulo);
    for (enum version v = primera_version; v <= ultima_version; v++) {
        struct coste a = coste_de(caro, v), b = coste_de(barato, v);
        linea(LUA[v], cociente("veces", a.bytes, b.bytes, 1, NULL),
              cociente("según_la_servilleta", a.servilleta, b.servilleta, 1, NULL),
              en_bytes("ahorro", a.bytes - b.bytes),
              cuenta("objetos_de_menos", a.objetos - b.objetos));
    }
}

int main(int argc, char **argv)
{
    if (atender_consulta(argc, argv))
        return fin();

    /* Un array que crece solo llega a una potencia de dos; un nodo cuesta más que un hueco. */
    struct caso reservada =
        mostrar("secuencia reservada", "Un millón de enteros, con el array reservado de antemano.",
                (struct caso){SECUENCIA, MILLON, .array = MILLON});
    struct caso secuencia = mostrar("secuencia", "Los mismos, añadidos de uno en uno a {}.",
                                    (struct caso){SECUENCIA, .n = MILLON});
    struct caso dispersa = mostrar("dispersa", "Un millón de claves, de mil en mil.",
                                   (struct caso){DISPERSA, MILLON, .paso = 1000});

    /* Cada tabla pequeña paga su cabecera y su hash. */
    struct caso registros = mostrar("registros", "Un millón de tablas con los campos x, y, z.",
                                    (struct caso){REGISTROS, MILLON, .campos = 3, .array = MILLON});
    struct caso vectores = mostrar("vectores", "Los mismos datos, en tres arrays paralelos.",
                                   (struct caso){VECTORES, MILLON, .campos = 3, .array = MILLON});

    /* Un booleano ocupa un hueco entero. */
    struct caso banderas = mostrar("banderas", "Cien mil booleanos.",
                                   (struct caso){BANDERAS, CIEN_MIL, .array = CIEN_MIL});
    struct caso bits = mostrar("bits", "Los mismos, de 64 en 64 dentro de enteros.",
                               (struct caso){BITS, CIEN_MIL, .array = CIEN_MIL});

    /* Lo que se tira ocupa hasta que pasa el recolector, y cada cadena es un objeto más. */
    struct caso efimeras =
        mostrar("efímeras", "Un millón de resultados con x e y, que se usan y se tiran.",
                (struct caso){EFIMERAS, MILLON, .campos = 2});
    struct caso bufer = mostrar("búfer", "Los mismos, escritos siempre en la misma tabla.",
                                (struct caso){EFIMERAS, 1, .campos = 2});
    struct caso cadenas = mostrar("cadenas", "Un conjunto de un millón de cadenas de 8 bytes.",
                                  (struct caso){CADENAS, MILLON, .longitud = 8});

    comparar("registros frente a vectores", registros, vectores);
    comparar("dispersa frente a densa", dispersa, reservada);
    comparar("banderas frente a bits", banderas, bits);
    comparar("efímeras frente a un búfer", efimeras, bufer);
    linea("retornos múltiples", en_bytes("bytes", 0),
          nota("van en la pila, sin crear ninguna tabla"));
    comparar("cadenas frente a identificadores enteros", cadenas, secuencia);
    return fin();
}
