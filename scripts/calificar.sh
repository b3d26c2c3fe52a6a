#!/usr/bin/env bash
# Uso: calificar.sh CARPETA
# Corrige con tu expected/ todas las entregas de la carpeta y sus subcarpetas, sin ejecutar nada de
# ellas. Escribe un CSV, con una fila por archivo, y resume por stderr las confusiones de la clase.
# Por ejemplo: scripts/calificar.sh entregas > notas.csv

# shellcheck source=lib/juicio.sh
. "$(dirname "$(readlink -f "$0")")/lib/juicio.sh"

MAX_BYTES=1048576
MAX_ARCHIVOS=20000

[[ ${1:-} != -* ]] || otra_opcion "$1"
(($# == 1)) || fallar "indica una carpeta; mira --ayuda"
[[ -d $1 ]] || fallar "$1: no es una carpeta; si es un ZIP, descomprímelo antes"
cd -- "$1" || fallar "$1: sin permiso"
for lab in $(todos_los_labs); do compilar_rangos "$lab"; done

problema() { printf 'problema\t%s\t%s\n' "$1" "${2//[[:cntrl:]]/?}"; }

# Las secciones ya están en $TMP: pasan por el mismo lector y el mismo juez que en comprobar.sh.
corregir() {
    ORIGEN='sección «entorno»' programa_awk lector "$TMP/entorno" >"$TMP/entorno.tsv" &&
        ORIGEN='sección «salida»' programa_awk lector "$TMP/salida" >"$TMP/salida.tsv" &&
        ORIGEN='sección «salida»' ALUMNO=$1 PREDICCIONES=$TMP/predicciones con_rangos "$2" juez -f "$LIB/practica.awk"
}

# examinar TIPO BYTES RUTA
examinar() {
    local alumno lab queja
    printf 'archivo\t%s\n' "${3//[[:cntrl:]]/?}"
    if [[ $1 != f ]]; then
        problema ajena "no es un archivo normal, o es una carpeta ilegible"
    elif (($2 > MAX_BYTES)); then
        problema "demasiado grande" "pasa del límite de 1 MiB"
    elif [[ ! -r $3 ]]; then
        problema dañada "sin permiso de lectura"
    else
        DESTINO=$TMP programa_awk entrega <"./$3" >"$TMP/cabecera" || fallar "no se pudo escribir en $TMP"
        mapfile -t cabecera <"$TMP/cabecera"
        printf '%s\n' "${cabecera[@]}"
        [[ ${cabecera[-1]} == entrega* ]] || return 0
        IFS=$'\t' read -r _ alumno lab _ <"$TMP/cabecera"
        if [[ $lab != lab[0-9][0-9] || ! -f $TMP/$lab.awk ]]; then
            problema ajena "ese laboratorio no está en expected/"
        elif ! (corregir "$alumno" "$lab") 2>"$TMP/queja"; then
            read -r _ queja <"$TMP/queja" || true
            problema dañada "$queja"
        fi
    fi
}

{ find . \( ! -type d -o ! -readable \) -prune -printf '%P/%y %s\0' || true; } |
    head -z -n $((MAX_ARCHIVOS + 1)) | LC_ALL=C sort -z >"$TMP/lista"
total=$(tr -cd '\0' <"$TMP/lista" | wc -c)
((total <= MAX_ARCHIVOS)) || fallar "$1: tiene más de $MAX_ARCHIVOS archivos; ¿es la carpeta correcta?"

n=0
while IFS= read -r -d '' -u 4 fila; do
    progreso "Calificando $((n += 1)) de $total… "
    IFS=' ' read -r tipo bytes <<<"${fila##*/}"
    examinar "$tipo" "$bytes" "${fila%/*}"
done 4<"$TMP/lista" >"$TMP/registros"
progreso
programa_awk notas "$TMP/registros" >"$TMP/notas"
entregar "$TMP/notas"
