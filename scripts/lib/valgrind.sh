# shellcheck shell=bash
# Ejecutar bajo Massif o Memcheck un comando y todos los procesos que lance. PERFIL y REGISTRO son
# rutas dentro de $TMP: a su lado quedan otros archivos, que empiezan por el mismo nombre. Antes
# hay que haber compilado el núcleo.
#
# perfilar heap|paginas|pilas PERFIL COMANDO...
#     Deja en PERFIL el perfil del proceso con el mayor pico, y el de cada proceso en PERFIL.PID. La
#     última instantánea de cada uno es su salida. Si Valgrind no dio ninguno, PERFIL no existe.
#     PERFIL.procesos es la fase «procesos», de mayor a menor, con líneas como esta:
#         proceso 1: PID=7; pico=900 B; al_final=0 B; comando="cc1 -O2 a.c"
# leer_el_mayor LEER_MASSIF PERFIL
#     Lo que dice de ese PERFIL el laboratorio 11, más lo que él no puede saber: que «al final» es
#     la salida, o por qué no hay cifra.
# buscar_fugas REGISTRO COMANDO...
#     Deja en REGISTRO lo que dijo Memcheck de todos los procesos.
# resumir_fugas REGISTRO
#     Imprime la fase «memcheck», con la suma de todos los procesos y lo que abarca:
#         perdidos=0 B; alcanzables=0 B; errores=0; veredicto="sin fuga"
#     El veredicto es «fuga», «sin fuga», «ningún malloc» o, si algún proceso quedó sin revisar,
#     «incompleto». Si ninguno llegó a su resumen, no imprime nada y devuelve 1.
# explicar_fallo PERFIL|REGISTRO
#     Para cuando no hay resultado: da por stderr el mensaje de Valgrind y, si se sabe, el remedio.
#     Si todos los procesos dejaron el suyo, no dice nada.
# sin_medida PERFIL|REGISTRO
#     Tras un «perfilar ||» o un «buscar_fugas ||»: explica el fallo y termina el script.
# con_sanitizador PROGRAMA
#     Si se compiló con ASan o un pariente suyo, que no funcionan bajo Valgrind.
#
# perfilar y buscar_fugas devuelven el estado del comando. No leen .valgrindrc ni VALGRIND_OPTS:
# quien necesite más opciones las pone en este vector.
OPCIONES_DE_VALGRIND=()

# shellcheck source=labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/labs.sh"
# shellcheck source=herramientas.sh
. "$LIB/herramientas.sh"
# shellcheck source=temporales.sh
. "$LIB/temporales.sh"

# bajo_valgrind DESTINO COMANDO..., con las $opciones de quien la llama.
bajo_valgrind() {
    local estado=0 programa testigo fin errores
    programa=$(type -P -- "$2") || programa=/dev/null
    # Sin esto, Valgrind no encuentra el malloc de musl.
    if head -c 4096 -- "$programa" | grep -a ld-musl >/dev/null; then
        opciones+=(--soname-synonyms=somalloc=NONE)
    fi
    no_dejar_huerfanos
    find "${1%/*}" -maxdepth 1 \( -name "${1##*/}" -o -name "${1##*/}.[0-9]*" \) -delete
    # Todos los descendientes heredan el testigo: la tubería se acaba cuando termina el último.
    # A los que sobrevivan al comando se les dan cinco segundos.
    mkfifo -- "$1.testigo"
    # shellcheck disable=SC2094 # son sus dos extremos
    exec {testigo}<>"$1.testigo" {fin}<"$1.testigo"
    rm -- "$1.testigo"
    # El stderr del comando pasa; el aviso de bash cuando muere por una señal, no.
    { (ser_valgrind -v --trace-children=yes --log-file="${1//%/%%}.%p.log" "${opciones[@]}" \
        "${OPCIONES_DE_VALGRIND[@]}" -- "${@:2}" 2>&"$errores" {errores}>&- {fin}<&-) || estado=$?; } \
        {errores}>&2 2>/dev/null
    exec {testigo}>&- {errores}>&-
    read -rt 5 -u "$fin" || true
    exec {fin}<&-
    return $estado
}

perfilar() {
    local estado=0 base=${2//%/%%}
    local opciones=(--tool=massif --time-unit=B --detailed-freq=1 --peak-inaccuracy=0
        --massif-out-file="$base.%p" --xtree-memory=allocs --xtree-memory-file="$base.%p.ms")
    [[ $1 != paginas ]] || opciones+=(--pages-as-heap=yes)
    [[ $1 != pilas ]] || opciones+=(--stacks=yes)
    bajo_valgrind "${@:2}" || estado=$?
    nucleo perfiles "$2" >"$2.procesos" || exit
    return $estado
}

leer_el_mayor() {
    local causa cambios='s/^(  al final: heap=[0-9]+ B).*/\1/'
    causa=$(sed -nE 's/^  proceso 1: .*"; (causa="[^"]*")$/\1/p' "$2.procesos")
    [[ ! $causa ]] || cambios="s|^  heap=0 B.*|  heap=NA; $causa|; s|^(  al final: heap=).*|\1NA; $causa|"
    "$1" - <"$2" | sed -E "$cambios"
}

buscar_fugas() {
    local estado=0 opciones=(--tool=memcheck --leak-check=full --show-leak-kinds=all)
    bajo_valgrind "$@" || estado=$?
    # shellcheck disable=SC2094 # lee los de al lado
    nucleo registros "$1" >"$1" || exit
    return $estado
}

resumir_fugas() { nucleo fugas "$1"; }
explicar_fallo() { nucleo fallo "$1"; }
sin_medida() {
    local estado=$?
    explicar_fallo "$1"
    fallar "bajo Valgrind, el programa terminó con estado $estado"
}
con_sanitizador() { nm -D -- "$1" 2>/dev/null | grep -E ' __(a|hwa|l|m|t)san_init$' >/dev/null; }
