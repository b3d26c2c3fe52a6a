#!/usr/bin/env -S bash
# Uso: massif.sh [--paginas | --pilas | --memcheck] [(labNN | CARPETA) [OPCIÓN...] | --archivo PERFIL | -- COMANDO...]
# Perfila el heap de un laboratorio (lab10 si no dices otro) o de un comando. Da el pico de cada
# proceso, y los dueños del mayor. Deja en resultados/ su perfil, el texto de ms_print y una gráfica.
#   --paginas   cuenta todas las páginas mapeadas, en vez de los bloques de malloc
#   --pilas     suma las pilas al heap
#   --memcheck  busca fugas con Memcheck, en vez de perfilar
#   --archivo   lee un perfil que ya existe
# Termina con el mismo estado que el comando.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
# shellcheck source=lib/valgrind.sh
. "$LIB/valgrind.sh"

modo=heap archivo='' lab='' comando=()
while (($#)); do
    case $1 in
    --paginas | --pilas | --memcheck)
        [[ $modo == heap || $modo == "${1#--}" ]] || fallar "Valgrind no puede combinar --$modo con $1"
        modo=${1#--}
        ;;
    --archivo)
        [[ ${2:-} ]] || fallar "a --archivo le falta el perfil"
        archivo=$2
        shift
        ;;
    --)
        (($# > 1)) || fallar "falta el comando tras «--»"
        comando+=("${@:2}")
        break
        ;;
    *) if [[ $lab ]]; then comando+=("$1"); elif [[ $1 == -* ]]; then otra_opcion "$1"; else lab=$1; fi ;;
    esac
    shift
done

if [[ $archivo ]]; then
    [[ $modo == heap && ! $lab && ${#comando[@]} == 0 ]] || fallar "--archivo va solo: el perfil ya trae su modo"
    modo=leido nombre=$archivo
else
    type -P valgrind >/dev/null || fallar "falta Valgrind; instálalo con scripts/preparar.sh o con «sudo apt install valgrind»"
    if [[ $lab || ${#comando[@]} == 0 ]]; then
        [[ ${lab:=lab10} =~ ^(lab|reto) ]] || es_carpeta "$lab" || fallar "«$lab» no es un laboratorio; un programa tuyo va detrás de «--»"
        exigir_lab "$lab"
        programa=$(programa_de "$lab")
        comando=("$programa" "${comando[@]}")
    fi
    nombre=${comando[0]}
    [[ ! $lab ]] || nombre=$(nombre_de "$lab")
    if ! programa=$(type -P -- "${comando[0]}"); then
        avisar "no se encuentra el programa «$nombre»; si está en esta carpeta, escribe ./${nombre#./}"
        exit 127
    fi
    if con_sanitizador "$programa"; then
        fallar "«$nombre» lleva ASan u otro sanitizador, que no se puede combinar con Valgrind: compílalo sin -fsanitize"
    fi
fi
destino=resultados/massif-$(printf %s "${nombre##*/}" | LC_ALL=C tr -c 'A-Za-z0-9._-' _ | head -c 80)-$modo
if [[ -e resultados || -L resultados ]]; then carpeta=resultados; else carpeta=.; fi
[[ -d $carpeta && -w $carpeta && -x $carpeta ]] || fallar "no se puede escribir en $PWD/resultados; cambia de carpeta"

como_termino() {
    if (($1 > 128 && $1 < 160)); then echo "murió por la señal $(kill -l "$1")"; else echo "terminó con estado $1"; fi
}

# guardar ARCHIVO EXTENSIÓN QUÉ_ES
guardar() {
    nucleo guardar "$1" "$destino.$2"
    echo "$3: $destino.$2" >>"$TMP/archivos"
}

# El FIN de un laboratorio sobra: detrás viene lo nuestro.
ejecutar() {
    if [[ $lab ]]; then "$@" "${comando[@]}" | sin_fin -u; else hasta_ctrl_c "$@" "${comando[@]}"; fi || estado=$?
}

revisar_fugas() {
    ejecutar buscar_fugas "$TMP/registro"
    explicar_fallo "$TMP/registro"
    resumir_fugas "$TMP/registro" >"$TMP/resumen" || sin_resultado
    guardar "$TMP/registro" txt Registro
}

sin_resultado() {
    avisar "Valgrind $(como_termino "$estado") y no dejó ningún resultado"
    exit $((estado ? estado : 1))
}

explicar_el_cero() {
    echo "  Massif no vio ningún malloc. Para ver lo que se pide con mmap o sbrk, usa --paginas."
    [[ ! $archivo ]] || echo "  Tampoco ve el malloc de un binario estático."
}

listar_procesos() {
    cat "$TMP/perfil.procesos"
    echo "  El pico y los dueños de arriba son del primero. No sumes los picos: pueden no coincidir en el tiempo."
}

explicar_perfil() {
    local leer perfil=$TMP/perfil
    leer=$(programa_de lab11)
    if [[ $archivo ]]; then
        nucleo guardar "$archivo" "$perfil"
        "$leer" - <"$perfil" >"$TMP/lectura" || fallar "$archivo: no se pudo leer el perfil"
    else
        ejecutar perfilar "$modo" "$perfil"
        explicar_fallo "$perfil"
        [[ -s $perfil ]] || sin_resultado
        guardar "$perfil" out Perfil
        leer_el_mayor "$leer" "$perfil" >"$TMP/lectura" || fallar "$destino.out: no se pudo leer el perfil"
    fi
    { echo && sed '/^FASE: curva$/,/^$/d; /^FASE: caminos$/,$d; /^FIN$/d' "$TMP/lectura" | sed '$d'; } >"$TMP/resumen"
    [[ $(dato heap "$TMP/resumen") != 0 ]] || explicar_el_cero >>"$TMP/resumen"
    if grep -qs '^  proceso 2:' "$perfil.procesos"; then listar_procesos >>"$TMP/resumen"; fi
    [[ $(dato heap "$TMP/resumen") != NA ]] || return 0

    if (cd "$TMP" && ms_print perfil >ms_print.txt 2>/dev/null); then
        guardar "$TMP/ms_print.txt" txt "Texto de ms_print"
    else
        avisar "ms_print no está instalado o no entiende este perfil: no habrá texto"
    fi
    if hay_gnuplot; then
        nucleo dibujar "$RAIZ/scripts/graficas/massif.gp" "$TMP/lectura" >"$TMP/grafica"
        guardar "$TMP/grafica" svg Gráfica
    else
        avisar "falta gnuplot: no habrá gráfica; instálalo con scripts/preparar.sh"
    fi
}

estado=0
compilar nucleo "el núcleo"
echo >"$TMP/archivos"
if [[ $modo == memcheck ]]; then revisar_fugas; else explicar_perfil; fi
((estado)) || printf '\nFIN\n' >>"$TMP/archivos"
entregar "$TMP/resumen" "$TMP/archivos"
((estado == 0)) || avisar "el comando $(como_termino $estado)"
exit $estado
