#!/usr/bin/env bash
# Uso: practica.sh --alumno ID labNN
# Te pide unas predicciones, ejecuta el laboratorio con tus propios números, lo compara todo y te
# pide una explicación. Lo guarda en entregas/ID-labNN.txt, que es lo que tienes que entregar.
# Las respuestas se leen de la entrada estándar, una por línea.

# shellcheck source=lib/juicio.sh
. "$(dirname "$(readlink -f "$0")")/lib/juicio.sh"

MAX_EXPLICACION=20000

alumno='' lab=''
while (($#)); do
    case $1 in
    --alumno)
        alumno=${2:-}
        shift $(($# > 1))
        ;;
    -*) otra_opcion "$1" ;;
    *) if [[ $lab ]]; then otra_opcion "$1"; else lab=$1; fi ;;
    esac
    shift
done
[[ $alumno && $lab ]] || fallar "indica tu identificador y el laboratorio: --alumno ID labNN"
[[ ${#alumno} -le 64 && $alumno != [-.\ ]* && $alumno != *' ' && $alumno != *[/[:cntrl:]]* ]] ||
    fallar "el identificador será un nombre de archivo: hasta 64 caracteres, sin «/», y sin «.», «-» ni espacios en los extremos"
exigir_lab "$lab"
compilar_rangos "$lab"
export ALUMNO=$alumno PREDICCIONES=$TMP/predicciones

# Una última línea sin salto también vale.
leer_linea() { IFS= read -r -n "$MAX_EXPLICACION" linea || [[ $linea ]]; }

# preguntar NOMBRE UNIDAD ENUNCIADO
preguntar() {
    local valor
    printf '\n%s\n' "$3"
    while printf 'Tu predicción, en %s: ' "$2" && leer_linea; do
        [[ -t 0 ]] || echo
        if valor=$(RESPUESTA=$linea UNIDAD=$2 programa_awk respuesta); then
            echo "$1 = $valor $2" >>"$PREDICCIONES"
            return
        fi
        echo "$valor"
    done
    echo
    fallar "la entrada se acabó antes que las preguntas; no se guarda ninguna entrega"
}

pedir_explicacion() {
    printf '\n%s\n' "Explica en pocas frases lo que ha pasado, sobre todo si fallaste alguna. Termina con una línea vacía."
    explicacion=''
    while ((${#explicacion} < MAX_EXPLICACION)) && leer_linea; do
        if [[ $linea == *[![:space:]]* ]]; then explicacion+=${linea%$'\r'}$'\n'; elif [[ $explicacion ]]; then break; fi
    done
    [[ $explicacion ]] || avisar "la entrega va sin explicación"
    ((${#explicacion} < MAX_EXPLICACION)) || avisar "la explicación se corta a los $MAX_EXPLICACION caracteres"
}

redactar() {
    printf 'memlab, entrega con formato 1\nalumno: %s\nlaboratorio: %s\nopciones: %s\nfecha: %s\n' \
        "$alumno" "$lab" "${opciones[*]}" "$(date -u +%FT%TZ)"
    printf '\n== entorno ==\n%s\n' "$(<"$TMP/entorno.txt")"
    printf '\n== predicciones ==\n%s\n' "$(<"$PREDICCIONES")"
    printf '\n== salida ==\n%s\n' "$(<"$TMP/salida.txt")"
    printf '\n== explicación ==\n%s\n== fin de la entrega ==\n' "$explicacion"
}

con_rangos "$lab" practica -v plan=1 >"$TMP/plan"
mapfile -t opciones < <(sed -n 's/^opcion\t//p' "$TMP/plan" | tr '\t' '\n')
grep -q ^pregunta "$TMP/plan" || fallar "expected/$lab.txt no tiene preguntas"
# Mejor saber ahora que después de contestar que algo impide terminar.
programa_de "$lab" >/dev/null
if ! mkdir -p entregas || [[ ! -w entregas ]]; then fallar "no se puede escribir en entregas/"; fi

echo "$lab para $alumno${opciones[*]:+, con ${opciones[*]}}. Una página mide $(getconf PAGESIZE) bytes."
while IFS=$'\t' read -r -u 4 _ nombre unidad enunciado; do
    preguntar "$nombre" "$unidad" "$enunciado"
done 4< <(grep ^pregunta "$TMP/plan")

printf '\nEjecutando %s…\n' "$lab"
medir_entorno
medir_y_juzgar "$lab" "${opciones[@]}" >"$TMP/veredictos"
con_rangos "$lab" practica | awk -F '\t' '$1 == "prediccion" {
    printf "\n%s\n  predicho: %s; medido: %s; esperado: %s\n  %s\n", $3, $4, $5, $6,
        $2 == "NA" ? $8 : $2 ? "Acertaste." : $8 != "" ? "No (" $7 "). " $8 : "No. Repasa la cuenta con el guion." }'
programa_awk veredictos "$TMP/veredictos" | grep -v ^BIEN || true

pedir_explicacion
redactar >"$TMP/entrega" || fallar "no se pudo redactar la entrega en $TMP"
for ((n = 1; ; n++)); do [[ -e entregas/$alumno-$lab.anterior-$n.txt ]] || break; done
publicar "$TMP/entrega" "entregas/$alumno-$lab.txt" "entregas/$alumno-$lab.anterior-$n.txt"
printf '\nEntrega este archivo: %s\n' "entregas/$alumno-$lab.txt"
