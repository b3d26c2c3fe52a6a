#!/usr/bin/env bash
# Uso: graficar.sh [--formato svg|png|texto] labNN [SALIDA]
# Ejecuta un laboratorio y dibuja sus medidas en resultados/labNN.svg.
#   SALIDA     dibuja una salida guardada («-» es la entrada estándar)
#   --formato  png, o texto para ver la gráfica en la propia terminal

# shellcheck source=lib/grafica.sh
. "$(dirname "$(readlink -f "$0")")/lib/grafica.sh"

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

leer_salida "$salida" >"$TMP/salida.tsv"
dibujar "$RAIZ/labs/$lab/grafica.gp" "$formato" "$TMP/salida.tsv"
if [[ $formato == texto ]]; then
    entregar "$TMP/grafica"
else
    publicar "$TMP/grafica" "resultados/$lab.$formato"
    entregar <<<"resultados/$lab.$formato"
fi
