/* Escribir una entrega. */
#include "base/texto.h"
#include "entrega.h"
#include "nucleo/kit/kit.h"

static void escribir_seccion(FILE *destino, const char *titulo, struct contenido texto)
{
    while (texto.n > 0 && texto.bytes[texto.n - 1] == '\n')
        texto.n--;
    fprintf(destino, "\n== %s ==\n", titulo);
    fwrite(texto.bytes, 1, texto.n, destino);
    fputc('\n', destino);
}

static struct contenido redactar_con(const struct entrega *entrega, const char *sello)
{
    struct contenido archivo;
    FILE *texto = escribir_en(&archivo);
    fprintf(texto, CABECERA_DE_ENTREGA "%d\nalumno: %s\nlaboratorio: %s\nintento: %d\n", FORMATO,
            entrega->alumno, entrega->lab, entrega->intento);
    fprintf(texto, "opciones: %s\nfecha: %s\nejecución: %s\nsuma: %s\n",
            entrega->opciones ? entrega->opciones : "", entrega->fecha, entrega->ejecucion, sello);

    bool con_fuentes = empieza(entrega->lab, "reto") && !es_caja(entrega->lab);
    escribir_seccion(texto, "entorno", entrega->seccion[ENTORNO]);
    escribir_seccion(texto, con_fuentes ? "fuente" : "predicciones", entrega->seccion[TRABAJO]);
    escribir_seccion(texto, "salida", entrega->seccion[SALIDA]);
    const char *explicacion = entrega->seccion[EXPLICACION].bytes;
    fprintf(texto, "\n== explicación ==\n%s\n" FIN_DE_ENTREGA "\n", explicacion ? explicacion : "");
    fclose(texto);
    return archivo;
}

/* El sello lo calcula el lector, para que sea el mismo que verá quien la reciba. */
struct contenido entrega_redactar(const struct entrega *entrega)
{
    struct entrega leida;
    entrega_leer(redactar_con(entrega, ""), &leida);
    return redactar_con(entrega, leida.sello);
}
