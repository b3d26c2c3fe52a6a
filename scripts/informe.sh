#!/usr/bin/env bash
# Uso: informe.sh [labNN...]
# Ejecuta esos laboratorios, o todos, y reúne en resultados/informe.html el entorno y la pregunta, la
# gráfica, la tabla y los veredictos de cada uno. Si alguno falla, lo dice en la página y sigue.

# shellcheck source=lib/juicio.sh
. "$(dirname "$(readlink -f "$0")")/lib/juicio.sh"
# shellcheck source=lib/grafica.sh
. "$LIB/grafica.sh"

labs=("$@")
((${#labs[@]})) || mapfile -t labs < <(todos_los_labs)
for lab in "${labs[@]}"; do
    [[ $lab != -* ]] || otra_opcion "$lab"
    exigir_lab "$lab"
done

html() { LC_ALL=C sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g; s/[\x01-\x09\x0b-\x1f]/?/g'; }

# Como imagen, el SVG no comparte identificadores con los demás ni puede ejecutar nada.
grafica() {
    [[ -f $RAIZ/labs/$1/grafica.gp ]] || return 0
    if (exigir gnuplot && dibujar "$RAIZ/labs/$1/grafica.gp" svg "$TMP/salida.tsv") 2>"$TMP/queja"; then
        echo "<img alt=\"Gráfica de $1\" src=\"data:image/svg+xml;base64,$(base64 -w0 "$TMP/grafica")\">"
    else
        echo "<p class=\"OMITIDA\">Sin gráfica: $(cut -d' ' -f2- "$TMP/queja" | html)</p>"
    fi
}

# Escribe la sección de un laboratorio, y apunta su fila en el índice.
seccion() {
    local titulo clase=BIEN estado=0
    titulo=$(sed -n '1{s/^# //; s/`//g; p}' "$RAIZ/labs/$1/README.md" 2>/dev/null | html) || titulo=$1
    : >"$TMP/salida.tsv"
    (medir_y_juzgar "$1") >"$TMP/veredictos" 2>"$TMP/errores" || printf 'MAL\t\trangos\t\t\tNo se pudieron leer.\n' >"$TMP/veredictos"
    programa_awk veredictos "$TMP/veredictos" >"$TMP/frases" || estado=$?
    ((estado == 0)) || clase=MAL
    ((estado != 77)) || clase=OMITIDA
    echo "<tr><td><a href=\"#$1\">$titulo</a><td class=\"$clase\">$clase<td>$(sed -n 's/^Resumen: //p' "$TMP/frases")" >>"$TMP/indice"

    echo "<section id=\"$1\"><h2>$titulo</h2>"
    [[ ! -s $TMP/errores ]] || echo "<pre class=\"MAL\">$(head -n 40 "$TMP/errores" | html)</pre>"
    grafica "$1"
    echo "<h3>Medidas</h3><pre>$(programa_awk tabla "$TMP/salida.tsv" | html)</pre><h3>Veredictos</h3><ul>"
    html <"$TMP/frases" | sed -nE 's/^(BIEN|MAL|FALTA|OMITIDA) +/<li><b class="\1">\1<\/b> /p'
    echo "</ul></section>"
}

medir_entorno
n=0
for lab in "${labs[@]}"; do
    progreso "Ejecutando $lab, $((n += 1)) de ${#labs[@]}… "
    seccion "$lab"
done >"$TMP/secciones"
progreso

cat >"$TMP/pagina" <<HTML || fallar "no se pudo escribir en $TMP"
<!DOCTYPE html>
<html lang="es">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Informe de memlab</title>
<style>$(<"$LIB/informe.css")</style>
<h1>Informe de memlab</h1>
<p>Medido el $(date '+%F, a las %R').</p>
<table>$(<"$TMP/indice")</table>
<h2>El entorno</h2>
<pre>$(sin_fin "$TMP/entorno.txt" | html)</pre>
$(<"$TMP/secciones")
</html>
HTML
publicar "$TMP/pagina" resultados/informe.html
entregar <<<resultados/informe.html
