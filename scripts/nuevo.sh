#!/usr/bin/env -S bash
# Uso: nuevo.sh labNN | retoNN | NOMBRE
# Crea una carpeta tuya en ./trabajo/, con su Makefile: una copia de un laboratorio o de un reto o, con
# cualquier otro nombre, un experimento mínimo. Los demás scripts la aceptan en lugar de labNN.
# Nunca escribe encima de una que ya exista.
# shellcheck source=lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/lib/comun.sh" # también con sh
# shellcheck source=lib/labs.sh
. "$LIB/labs.sh"

[[ ${1:-} != -* ]] || otra_opcion "$1"
(($# == 1)) || fallar "indica un laboratorio, un reto o un nombre; mira --ayuda"
nombre=${1%/} destino=trabajo/${1%/}
if [[ ${nombre,,} =~ ^(lab|reto)[0-9]+$ ]]; then
    [[ -d $RAIZ/labs/$nombre ]] || no_existe "$nombre"
elif [[ ! $nombre || ${nombre//[_-]/} == *[[:punct:][:space:][:cntrl:]]* || ${#nombre} -gt 64 || $nombre =~ ^(clean|[Mm]akefile|juez)$ ]]; then
    fallar "«$1» no vale como nombre de un programa: usa hasta 64 letras, cifras y guiones"
fi
[[ ! -e $destino && ! -L $destino ]] || fallar "$destino ya existe, y no se toca; para empezar de nuevo, cámbiale antes el nombre"

# Se prepara al lado y se renombra: no queda una carpeta a medias.
nueva=trabajo/.$nombre.$$.tmp
trap 'rm -rf -- "$nueva"' EXIT
mkdir -p -- "$nueva" 2>/dev/null || fallar "no se puede escribir en $PWD/trabajo; cambia de carpeta"
if [[ -d $RAIZ/labs/$nombre ]]; then
    while read -rd '' archivo; do cat -- "$archivo" >"$nueva/${archivo##*/}"; done < <(fuentes_de "$RAIZ/labs/$nombre")
else
    cat "$LIB/plantilla.c" >"$nueva/$nombre.c"
fi
if [[ $RAIZ -ef . ]]; then kit=../..; else kit=$RAIZ; fi
escribir_makefile "$nueva" "$nombre" "$kit" >"$nueva/Makefile"
if es_reto "$nombre"; then
    compilar "$nombre" "el juez de $nombre"
    "$RAIZ/$nombre/juez" --ejemplos "$nueva"
fi
mv -T -- "$nueva" "$destino"

echo "$destino/ es tuya: $(cd -- "$destino" && echo *)"
if [[ -d $RAIZ/labs/$nombre ]]; then
    [[ ! -f $RAIZ/labs/$nombre/README.md ]] || echo "El guion: $(realpath --relative-base=. "$RAIZ/labs/$nombre/README.md")"
    echo "Cámbiala, y mide con: scripts/comprobar.sh $destino"
else
    echo "Cámbiala, y dibuja lo que mide con: scripts/graficar.sh $destino"
fi
