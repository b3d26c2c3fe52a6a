/* Elige la frase y el remedio de un hallazgo, y les pone sus cifras. */
#include "base/texto.h"
#include "lenguajes.h"
#include "nucleo/formato/numero.h"
#include "relato.h"

/* «21 MiB en 5200 bloques, 7 MiB por segundo», o «300 zombis, 100 por segundo». */
static const char *cuanto(const struct hallazgo *h)
{
    const char *unidad = h->cantidad == 1 ? TEXTOS[h->tipo].unidad : TEXTOS[h->tipo].unidades;
    bool se_cuentan = h->tipo == HILOS || h->tipo == DESCRIPTORES || h->tipo == ZOMBIS;
    const char *texto = en_tamano(h->bytes);
    if (se_cuentan)
        texto = componer("%lld %s", h->cantidad, unidad);
    else if (h->dueno && !h->exacto)
        texto = componer("unos %s", texto);
    else if (h->cantidad && unidad)
        texto = componer("%s en %lld %s", texto, h->cantidad, unidad);

    /* Un ritmo engaña si casi todo llegó de golpe, como en un vector que se duplica. */
    entero ritmo = h->durante ? h->subida * 1000 / h->durante : 0;
    if (!ritmo || h->subida < (se_cuentan ? h->cantidad : h->bytes) / 2)
        return texto;
    return componer("%s, %s por segundo", texto,
                    se_cuentan ? componer("%lld", ritmo) : en_tamano(ritmo));
}

static const char *frase_de_subida(const struct hallazgo *h)
{
    const char *sube =
        TEXTOS[h->tipo].si_sube ? TEXTOS[h->tipo].si_sube : "ocupa cada vez más memoria";
    if (h->tipo == MMAP && h->archivo)
        sube = "mapea «{archivo}» una y otra vez";

    const char *final = "hasta que termina";
    if (h->forma == AUN_SUBIA)
        final = "y seguía al acabar la medida";
    else if (h->forma == DEJO_DE_SUBIR)
        final = "aunque paró, se frena o va a saltos";
    else if (h->forma == SE_DEVOLVIO)
        final = "y no lo devuelve hasta el final";
    else if (h->tipo == MALLOC && h->gravedad == PROBLEMA)
        return "pide memoria que nunca libera: {cuánto}.";
    else if (h->tipo == MALLOC && h->dueno)
        final = "y termina sin liberarla";
    return componer("%s, %s: {cuánto}.", sube, final);
}

static const char *remedio_de(const struct hallazgo *h)
{
    if (h->tipo == MMAP && h->archivo && empieza(h->archivo, "/SYSV"))
        return "Son segmentos de System V: cada shmat necesita su shmdt.";
    if (h->tipo == COPIAS && lenguaje_de(h->proceso))
        return "Al leer un objeto, el intérprete ya escribe en él: guarda los datos en un array.";
    if (es_memoria_pedida(h) && h->gravedad == AVISO && h->forma != QUEDO)
        return "Puede que lo necesite. Dale el doble de trabajo: si ocupa el doble, y no le hace "
               "falta recordar lo ya hecho, es una fuga.";
    if (es_memoria_pedida(h) && es_ajeno(h))
        return "Si es una caché, busca en su manual cómo ponerle un límite.";
    return TEXTOS[h->tipo].remedio ? TEXTOS[h->tipo].remedio : "";
}

/* Los bloques de malloc que quedaron al salir. */
static struct explicacion explicar_bloques(const struct registro *r, enum forma forma)
{
    if (forma == SE_PIERDE)
        return (struct explicacion){
            "pierde {cuánto}: ya nada apunta a esa memoria, y nadie podrá liberarla.",
            "Hay que liberarla antes de olvidar su puntero."};
    if (forma == QUIZA_SE_PIERDE)
        return (struct explicacion){
            "quizá pierde {cuánto}: solo quedan punteros a su interior.",
            "Muchas bibliotecas los guardan así a propósito: mira si son más con más trabajo."};
    if (r->metodo == CON_MEMCHECK)
        return (struct explicacion){TEXTOS[MALLOC].si_no_sube,
                                    "No está perdido, porque aún lo apunta. Si es más cuanto más "
                                    "dura el programa, falta un límite."};
    return (struct explicacion){TEXTOS[MALLOC].si_no_sube,
                                "Solo importa si es más cuanto más dura el programa."};
}

/* Dice el límite que más aprieta, con la orden que lo pone. */
static const char *frase_de_rechazo(const struct registro *r, const struct hallazgo *h)
{
    if (!h->bytes)
        return "pidió un tamaño absurdo, que quizá era un número negativo, y recibió NULL.";
    entero direcciones = r->limites.direcciones, datos = r->limites.datos;
    bool de_datos = datos && (!direcciones || datos < direcciones);
    entero bytes = de_datos ? datos : direcciones;
    const char *limite = bytes ? componer("El límite es de %s («ulimit -%c %lld»).",
                                          en_tamano(bytes), de_datos ? 'd' : 'v', bytes / KIB)
                               : "No hay ningún ulimit: pedía más de lo que tiene la máquina.";
    return componer("se quedó sin memoria: pidió {tamaño}, y recibió NULL. %s%s", limite,
                    *senal_de(r) ? componer(" Luego murió por SIG%s.", senal_de(r)) : "");
}

static const char *frase_de_kill(const struct registro *r)
{
    const char *frase = "el kernel lo mató por falta de memoria («Killed»).";
    if (!r->limites.muertes)
        return "murió por la señal SIGKILL («Killed»), pero no consta que fuera por falta de "
               "memoria.";
    if (!r->limites.cgroup)
        return frase;
    return componer("%s El límite de su cgroup es de %s.", frase, en_tamano(r->limites.cgroup));
}

static struct explicacion explicar_fallo(const struct registro *r, const struct hallazgo *h)
{
    if (h->error)
        return explicar_error(h->error->que);
    if (h->tipo == PILA)
        return (struct explicacion){"murió al desbordar la pila{límite}.", TEXTOS[PILA].remedio};
    if (h->tipo == ERROR)
        return (struct explicacion){"{señal}", ""};
    if (h->dueno)
        return (struct explicacion){frase_de_rechazo(r, h),
                                    "Comprueba lo que devuelve malloc, y mira si necesita tanto."};
    return (struct explicacion){frase_de_kill(r),
                                "«journalctl -k» dice a quién ha matado el kernel."};
}

static const char *rellenar_error(const char *frase, const struct error_de_memoria *e)
{
    const char *verbo = igual(e->acceso, "lectura") ? "lee" : "usa";
    frase = cambiar(frase, "{usa}", igual(e->acceso, "escritura") ? "escribe en" : verbo);
    frase = cambiar(frase, "{bloque}", en_tamano(e->bloque));
    frase = cambiar(frase, "{locales}", e->bytes ? en_tamano(e->bytes) : "demasiado");
    if (e->veces > 1)
        frase = componer("%s Pasa %lld veces.", frase, e->veces);
    return e->mortal && !igual(e->que, "señal") ? componer("%s Murió por eso.", frase) : frase;
}

/* El nombre del archivo se pone el último, porque también puede llevar llaves. */
static const char *rellenar(const char *frase, const struct registro *r, const struct hallazgo *h)
{
    const char *limite = componer(", que es de %s («ulimit -s»)", en_tamano(r->limites.pila));
    bool casi_nada_vivo = h->tipo == RETENIDA && h->junto_a < MIB;
    if (h->error)
        frase = rellenar_error(frase, h->error);
    frase = cambiar(frase, "{cuánto}", cuanto(h));
    frase = cambiar(frase, "{tamaño}", en_tamano(h->bytes));
    frase = cambiar(frase, "{junto_a}", casi_nada_vivo ? "menos de 1 MiB" : en_tamano(h->junto_a));
    frase = cambiar(frase, "{límite}", r->limites.pila ? limite : "");
    frase = cambiar(frase, "{señal}", frase_de_senal(senal_de(r)));
    return cambiar(frase, "{archivo}", h->archivo ? h->archivo : "");
}

struct explicacion explicar(const struct registro *r, const struct hallazgo *h)
{
    struct explicacion e = {TEXTOS[h->tipo].si_no_sube, remedio_de(h)};
    bool quedo = h->forma == QUEDO || h->forma == SE_PIERDE || h->forma == QUIZA_SE_PIERDE;
    if (h->forma == FALLO)
        e = explicar_fallo(r, h);
    else if (quedo && h->tipo == MALLOC)
        e = explicar_bloques(r, h->forma);
    else if (!quedo && h->forma != ES_MUCHO)
        e.frase = frase_de_subida(h);
    e.frase = rellenar(e.frase, r, h);
    return e;
}
