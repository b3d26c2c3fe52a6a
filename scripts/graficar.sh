#!/usr/bin/env bash
# Uso: graficar.sh [--formato svg|png|texto] labNN [SALIDA]
# Ejecuta un laboratorio y dibuja sus medidas en resultados/labNN.svg.
#   SALIDA     dibuja una salida guardada («-» es la entrada estándar)
#   --formato  png, o texto para ver la gráfica en la propia terminal

# shellcheck source=lib/juicio.sh
. "$(dirname "$(readlink -f "$0")")/lib/juicio.sh"
# shellcheck source=lib/grafica.sh
. "$LIB/grafica.sh"

formato=svg argumentos=()
while (($#)); do
    case $1 in
    --formato)
        formato=${2:-}
        [[ $formato =~ ^(svg|png|texto)$ ]] || fallar "--formato debe ser svg, png o texto, no «$formato»"
        shift
        ;;
    -?*) otra_opcion "$1" ;;
    *) argumentos+=("$1") ;;
    esac
    shift
done
((${#argumentos[@]} == 1 || ${#argumentos[@]} == 2)) || fallar "indica un laboratorio y, si acaso, una salida; mira --ayuda"
lab=${argumentos[0]} salida=${argumentos[1]:-$TMP/salida.txt}

exigir_lab "$lab"
[[ -f $RAIZ/labs/$lab/grafica.gp ]] || fallar "$lab no tiene gráfica; prueba con scripts/tabla.sh"
exigir gnuplot
if ((${#argumentos[@]} == 1)); then
    ejecutar_lab "$lab" >"$salida" || {
        avisar "$lab $(como_termino $?)"
        exit 1
    }
fi

# El título afirma algo: si la salida no es lo que parece, hay que decirlo.
juzgar "$lab" "$salida" >"$TMP/veredictos"
if ! grep -qE '^(BIEN|MAL)' "$TMP/veredictos"; then
    avisar "no parece una salida de $lab, o le falta casi todo"
elif grep -q $'^FALTA\t\tFIN' "$TMP/veredictos"; then
    avisar "la salida está cortada: se dibuja lo que hay"
fi
dibujar "$RAIZ/labs/$lab/grafica.gp" "$formato" "$TMP/salida.tsv" || {
    recordar_medir "$lab"
    exit 2
}
if [[ $formato == texto ]]; then
    entregar "$TMP/grafica"
else
    publicar "$TMP/grafica" "resultados/$lab.$formato"
    entregar <<<"resultados/$lab.$formato"
fi
