#include "pegada.h"
#include "base/arena.h"
#include "base/texto.h"

/* Cuántos bytes mide la comilla tipográfica del principio del texto; 0 si no la hay. */
static size_t medir_comilla(const char *texto)
{
    static const char *const COMILLAS[] = {"“", "”", "„", "«", "»"};
    for (size_t i = 0; (unsigned char)*texto > 0x7F && i < CUANTOS(COMILLAS); i++)
        if (empieza(texto, COMILLAS[i]))
            return strlen(COMILLAS[i]);
    return 0;
}

/* Si el primer texto de la fila abre con una comilla recta, las demás son parte de él. */
static bool tiene_comillas_cambiadas(const char *fila)
{
    for (const char *signo = fila; (signo = strchr(signo, '=')) && signo[1] != '"'; signo++)
        if (medir_comilla(signo + 1))
            return true;
    return false;
}

char *restaurar_fila(char *fila)
{
    fila += strspn(fila, "> ");
    if (!tiene_comillas_cambiadas(fila))
        return fila;
    char *destino = fila;
    for (const char *origen = fila; *origen;) {
        size_t bytes = medir_comilla(origen);
        *destino++ = (char)(bytes ? '"' : *origen);
        origen += bytes ? bytes : 1;
    }
    *destino = '\0';
    return fila;
}

bool queda_a_medias(const char *fila)
{
    bool en_un_texto = false;
    const char *signo = fila;
    for (; *(signo += strcspn(signo, "\"\\")); signo += *signo == '\\' && signo[1] ? 2 : 1)
        en_un_texto ^= *signo == '"';
    return en_un_texto || (signo > fila && strchr(";(", signo[-1]));
}

/* Como «KiB (+0)», «(+0); Swap=0 KiB» o «68)»: el final de una medida, sin su clave. */
bool es_un_resto(const char *fila)
{
    size_t n = strspn(fila, DIGITOS "KMGiB.%(+-) ");
    return fila[n] == ';' || (n && !fila[n] && strchr("B%)", fila[n - 1]));
}
