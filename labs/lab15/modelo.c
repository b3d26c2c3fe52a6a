/*
 * Cuántos bytes ocupa una tabla de Lua, sin construirla: basta llevar la cuenta de sus claves.
 * Primero van los precios de cada parte. Después, cómo crece: tabla_insertar pone una clave, y si
 * no cabe, rehash elige otro array y otro hash. Al final, tabla_llenar hace lo mismo con millones
 * de claves, saltándose las que no cambian ningún tamaño.
 */
#include "modelo.h"

static const cifra MAX_HUECOS = 1LL << (TRAMOS - 1);

static cifra menor(cifra a, cifra b)
{
    return a < b ? a : b;
}

static cifra mayor(cifra a, cifra b)
{
    return a > b ? a : b;
}

/* El tramo 0 es la clave 1; el 1, la 2; el 2, la 3 y la 4; el 3, de la 5 a la 8… */
static int tramo_de(cifra clave)
{
    return clave == 1 ? 0 : 64 - __builtin_clzll((unsigned long long)clave - 1);
}

cifra potencia_de_dos(cifra n)
{
    return n > 0 ? 1LL << tramo_de(n) : 0;
}

cifra bytes_de_cabecera(enum version version)
{
    return version == LUA_54 ? 56 : 48;
}

/* 5.4 guarda cada valor junto a su tipo, con relleno; 5.5 los separa, y añade un contador. */
cifra bytes_de_array(enum version version, cifra huecos)
{
    if (version == LUA_54)
        return 16 * huecos;
    return huecos ? 9 * huecos + 4 : 0;
}

/* En 5.5, un hash grande lleva delante el puntero a su último nodo libre. */
cifra bytes_de_hash(enum version version, cifra nodos)
{
    return 24 * nodos + (version == LUA_55 && nodos >= 8 ? 8 : 0);
}

cifra bytes_de_tabla(const struct tabla *tabla)
{
    return bytes_de_cabecera(tabla->version) + bytes_de_array(tabla->version, tabla->huecos) +
           bytes_de_hash(tabla->version, tabla->nodos);
}

cifra bytes_de_cadena(enum version version, cifra longitud)
{
    return longitud + (version == LUA_55 && longitud > MAX_CADENA_CORTA ? 33 : 25);
}

/* Son 8 bytes por cubeta, y las cubetas se duplican cuando hay tantas cadenas como ellas. */
static cifra crecer_internado(cifra cubetas, cifra vivas, cifra n)
{
    return n ? 8 * (mayor(cubetas, potencia_de_dos(vivas + n)) - cubetas) : 0;
}

struct estimacion bytes_de_internado(cifra n)
{
    return (struct estimacion){.valor = crecer_internado(4096, 2049, n),
                               .minimo = crecer_internado(4096, 0, n),
                               .maximo = crecer_internado(128, 4096, n)};
}

struct tabla tabla_crear(enum version version, cifra huecos, cifra campos)
{
    struct tabla tabla = {.version = version, .huecos = huecos, .nodos = potencia_de_dos(campos)};
    tabla.pico = bytes_de_tabla(&tabla);
    return tabla;
}

/* El array es la mayor potencia de dos que queda llena más de la mitad (5.4) o un tercio (5.5). */
static void elegir_array(struct tabla *tabla)
{
    cifra claves = tabla->en_array + tabla->en_hash, enteras = 0;
    tabla->huecos = tabla->en_array = 0;
    for (int i = 0; i < TRAMOS; i++) {
        cifra huecos = 1LL << i;
        enteras += tabla->tramo[i];
        bool compensa;
        if (tabla->version == LUA_54)
            compensa = 2 * enteras > huecos;
        else
            compensa = 3 * enteras >= huecos && tabla->tramo[i] > 0;
        if (compensa) {
            tabla->huecos = huecos;
            tabla->en_array = enteras;
        }
    }
    tabla->en_hash = claves - tabla->en_array;
    tabla->enteras_en_hash = enteras - tabla->en_array;
}

/* Lo que se pide mientras el array viejo sigue ahí: 5.4 lo estira con realloc; 5.5 pide otro. */
static cifra bytes_del_array_nuevo(enum version version, cifra huecos_antes, cifra huecos)
{
    if (huecos == huecos_antes)
        return 0;
    if (version == LUA_54)
        return bytes_de_array(version, mayor(huecos - huecos_antes, 0));
    return bytes_de_array(version, huecos);
}

static void rehash(struct tabla *tabla)
{
    enum version version = tabla->version;
    cifra huecos_antes = tabla->huecos, bytes_antes = bytes_de_tabla(tabla);

    /* 5.5 no toca el array si no hay candidatas, y deja holgura al estrenar el hash. */
    if (version == LUA_54 || tabla->enteras_en_hash)
        elegir_array(tabla);
    cifra holgura = version == LUA_55 && tabla->nodos == 0 ? tabla->en_hash / 4 : 0;
    tabla->nodos = potencia_de_dos(tabla->en_hash + holgura);
    tabla->desbordada |= tabla->nodos > MAX_NODOS;

    cifra array_nuevo = bytes_del_array_nuevo(version, huecos_antes, tabla->huecos);
    cifra durante = bytes_antes + array_nuevo + bytes_de_hash(version, tabla->nodos);
    if (durante > tabla->pico) {
        tabla->pico = durante;
        tabla->claves_en_el_pico = tabla->en_array + tabla->en_hash;
    }
}

void tabla_insertar(struct tabla *tabla, cifra clave)
{
    bool candidata = clave >= 1 && clave <= MAX_HUECOS;
    if (candidata)
        tabla->tramo[tramo_de(clave)]++;
    if (candidata && clave <= tabla->huecos) {
        tabla->en_array++;
        return;
    }
    if (candidata)
        tabla->enteras_en_hash++;
    tabla->en_hash++;
    if (tabla->en_hash > tabla->nodos)
        rehash(tabla);
}

/* De las claves paso, 2·paso… n·paso, cuántas son enteros que no pasan del tope. */
static cifra claves_hasta(cifra tope, cifra paso, cifra n)
{
    return paso == NO_ENTERA ? 0 : menor(n, tope / paso);
}

/* La clave n de la serie. Una que no cabría en ningún array vale lo mismo que una no entera. */
static cifra clave_numero(cifra n, cifra paso)
{
    return paso <= MAX_HUECOS / n ? n * paso : NO_ENTERA;
}

cifra tabla_margen(const struct tabla *tabla, cifra paso)
{
    cifra caben_en_el_array = claves_hasta(tabla->huecos, paso, MAX_HUECOS);
    return (caben_en_el_array - tabla->en_array) + (tabla->nodos - tabla->en_hash);
}

/* Deja las cuentas como tras insertar las n primeras claves de la serie, que han de caber. */
static void contar_serie(struct tabla *tabla, cifra paso, cifra n)
{
    for (int i = 0; i < TRAMOS; i++) {
        cifra tope = 1LL << i;
        tabla->tramo[i] = claves_hasta(tope, paso, n) - claves_hasta(tope / 2, paso, n);
    }
    tabla->en_array = claves_hasta(tabla->huecos, paso, n);
    tabla->en_hash = n - tabla->en_array;
    tabla->enteras_en_hash = claves_hasta(MAX_HUECOS, paso, n) - tabla->en_array;
}

/*
 * Equivale a llamar n veces a tabla_insertar. Con paso 1 y un array de 4 recién estrenado por la
 * clave 3, la 4 cabe y solo se cuenta; la 5 no cabe, y su rehash lleva el array a 8.
 */
void tabla_llenar(struct tabla *tabla, cifra paso, cifra n)
{
    cifra puestas = 0;
    while (puestas < n && !tabla->desbordada) {
        /* Las que caben no cambian ningún tamaño, así que se cuentan todas de una vez. */
        puestas += menor(tabla_margen(tabla, paso), n - puestas);
        contar_serie(tabla, paso, puestas);

        /* La siguiente ya no cabe: se inserta de verdad, y provoca un rehash. */
        if (puestas < n) {
            puestas++;
            tabla_insertar(tabla, clave_numero(puestas, paso));
        }
    }
}
