# shellcheck shell=bash
# Dibujar con gnuplot. Los textos de una salida solo le llegan dentro de archivos de datos, donde
# no ejecuta nada.

# shellcheck source=labs.sh
. "$(dirname "${BASH_SOURCE[0]}")/labs.sh"

# dibujar RECETA FORMATO REGISTROS: deja el dibujo en $TMP/grafica.
dibujar() (
    cd "$TMP" || exit
    export GNUPLOT_LIB=$RAIZ/scripts/graficas
    FORMATO=$2 programa_awk series "$1" "$3" >variables.gp || exit 2
    LC_ALL=C.UTF-8 gnuplot -d variables.gp "$GNUPLOT_LIB/estilo.gp" "$1" </dev/null >grafica 2>quejas ||
        fallar "gnuplot no pudo dibujar: $(tail -n 2 quejas | tr '\n' ' ')"
    [[ $2 != texto ]] || sed -i 's/\f//; s/ *$//' grafica
)
