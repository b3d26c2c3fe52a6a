#!/usr/bin/env -S bash
# Uso: massif.sh [--paginas | --pilas | --memcheck] [labNN [OPCIÓN...] | --archivo PERFIL | -- COMANDO...]
# Perfila el heap de un laboratorio (lab10 si no dices otro) o de un comando, y muestra el pico y sus
# dueños. Deja en resultados/ el perfil, el texto de ms_print y una gráfica.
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
    nombre=${lab:-${comando[0]}}
    if ! programa=$(type -P -- "${comando[0]}"); then
        avisar "no se encuentra el programa «$nombre»; si está en esta carpeta, escribe ./${nombre#./}"
        exit 127
    fi
    [[ $(head -c 2 -- "$programa" | tr -d '\0') != '#!' ]] || avisar "es un script: se mide su intérprete, no los programas que lance"
fi
destino=resultados/massif-$(printf %s "${nombre##*/}" | LC_ALL=C tr -c 'A-Za-z0-9._-' _ | head -c 80)-$modo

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
    (resumir_fugas "$TMP/registro") >"$TMP/resumen" 2>/dev/null || sin_resultado
    if grep -q 'ningún malloc' "$TMP/resumen"; then explicar_el_cero; fi
    guardar "$TMP/registro" txt Registro
}

explicar_el_cero() {
    printf '  %s\n' "El heap es 0: o el programa no llama a malloc, o es un binario estático, donde Valgrind" \
        "no puede sustituirlo. Enlázalo sin -static, o usa --paginas." >>"$TMP/resumen"
}

sin_resultado() {
    ((estado == 0)) || avisar "el comando $(como_termino "$estado")"
    avisar "Valgrind no dejó ningún resultado. Si el comando es un script que hace exec, perfila el programa final."
    exit $((estado ? estado : 1))
}

explicar_perfil() {
    local leer perfil=$TMP/perfil
    leer=$(programa_de lab11)
    if [[ $archivo ]]; then
        nucleo guardar "$archivo" "$perfil"
    else
        ejecutar perfilar "$modo" "$perfil"
        [[ -s $perfil ]] || sin_resultado
        guardar "$perfil" out Perfil
    fi
    "$leer" - <"$perfil" >"$TMP/lectura" || fallar "${archivo:-$destino.out}: no se pudo leer el perfil"
    { echo && sed '/^FASE: curva$/,/^$/d; /^FASE: caminos$/,$d; /^FIN$/d' "$TMP/lectura" | sed '$d'; } >"$TMP/resumen"
    [[ $(dato heap "$TMP/resumen") != 0 ]] || explicar_el_cero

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
