#!/usr/bin/env -S bash
# Uso: medir.sh [OPCIONES DE simulador]
# Añade a la salida del simulador los puntos de su gráfica: las sumas para 1, 2, 4 y 8 procesos,
# según el modelo y medidas con el laboratorio 03, si no piden más de 512 MiB.
# shellcheck source=../../scripts/lib/comun.sh
. "$(dirname "$(readlink -f "$0")")/../../scripts/lib/comun.sh" # también con sh
# shellcheck source=../../scripts/lib/labs.sh
. "$LIB/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
atender_ayuda "$@"
simulador=$(programa_de lab12)

"$simulador" "$@" >"$TMP/modelo" || exit
nucleo citar fases "$TMP/modelo"
privada=$(nucleo citar valor "$TMP/modelo" privada)
comun=$(nucleo citar valor "$TMP/modelo" común)
regiones=(--privada "$privada" --comun "$comun")

# El modelo admite cualquier tamaño; los procesos reales ocupan RAM de verdad.
compartir=
if ((privada > 0 && comun > 0 && 8 * privada + comun <= 512)); then
    compartir=$(programa_de lab03)
fi

for n in 1 2 4 8; do
    echo "FASE: con $n"
    modelo=$("$simulador" --procesos $n "${regiones[@]}" | nucleo citar medidas - 'suma.*')
    echo "  modelo: $modelo"
    if [[ ! $compartir ]]; then
        echo '  medido: RSS=NA; PSS=NA; causa="no se miden regiones vacías ni más de 512 MiB"'
    elif "$compartir" --procesos $n "${regiones[@]}" >"$TMP/real"; then
        echo "  medido: $(nucleo citar medidas "$TMP/real" 'todos comparten > suma.*')"
    else
        echo '  medido: RSS=NA; PSS=NA; causa="el laboratorio 03 no pudo medirlo"'
    fi
    echo
done
echo FIN
