#!/usr/bin/env bash
# Uso: abrir.sh CAJA | scripts/practica.sh --alumno ID reto10
# Abre cualquier caja del reto 10: solo le manda órdenes, y mira /proc. Imprime las respuestas.
set -euo pipefail
caja=${1:?indica la caja, como trabajo/reto10/caja}
ORDENES=(abrir anular buscar cerrar cobrar copiar enviar firmar listar marcar pedir sumar)
ARRANQUE=30 # las veces que tardan los señuelos en calmarse
VECES=16
RUIDO=32 # los KiB por vez que aún no son un fallo

arrancar() {
    coproc CAJA { exec "$caja"; }
    pid=$CAJA_PID cliente=0 paso=1
}

parar() {
    local entrada=${CAJA[1]}
    exec {entrada}>&-
    wait "$pid"
}

# mandar VECES ORDEN...: vuelve cuando las ha atendido todas.
mandar() {
    local vez orden
    for ((vez = 0; vez < $1; vez++)); do
        for orden in "${@:2}"; do echo "$orden $((cliente += paso))"; done >&"${CAJA[1]}"
        for orden in "${@:2}"; do read -r _ <&"${CAJA[0]}"; done
    done
}

# Todo en KiB. Un memfd no está en el RSS: se ve en los bloques de su descriptor.
mirar() {
    read -r rss heap hilos fallos < <(awk '
        /^[0-9a-f]+-/ { en_el_heap = $NF == "[heap]" }
        /^Rss:/       { rss += $2; heap += en_el_heap * $2 }
        FILENAME ~ /stat$/ { print rss, heap, $20, $10 }' "/proc/$pid"/{smaps,stat})
    memfd=$(find "/proc/$pid/fd" -lname '/memfd:*' -exec stat -Lc %b {} +)
    memfd=$((memfd / 2))
}

# medir ORDEN...: lo que crece cada cosa por vez, pasado el arranque. Deja la caja viva.
medir() {
    mandar $ARRANQUE "$@"
    mirar
    local antes=("$rss" "$heap" "$hilos" "$memfd")
    mandar $VECES "$@"
    mirar
    d_heap=$(((heap - antes[1]) / VECES)) d_hilos=$((hilos - antes[2])) d_memfd=$((memfd - antes[3]))
    crece=$(((rss - antes[0] + d_memfd) / VECES))
}

falla() {
    arrancar
    medir "$@"
    parar
    ((crece > RUIDO))
}

# Cuántos fallos de página le cuesta a la caja viva la orden que da un pico.
coste_del_pico() {
    mirar
    local sin_el=$fallos
    mandar 1 "$pico"
    mirar
    coste=$((fallos - sin_el))
}

# describir ORDEN...: las tres respuestas de un fallo.
describir() {
    local clase kib
    arrancar
    medir "$@"
    kib=$crece
    if ((d_memfd)); then
        clase=memfd
    elif ((d_hilos)); then
        clase=hilos
    elif ((d_heap < RUIDO)); then
        clase=mapeos
    else
        coste_del_pico
        paso=0
        medir "$@"
        if ((crece < RUIDO)); then # con el mismo cliente, ya no crece
            clase=caché
        elif ((coste < mayor_coste / 2)); then # el pico cupo en lo que ya tenía
            clase=huecos
        else
            clase=perdidos
        fi
    fi
    parar
    printf '%s\n' "$*" "$clase" "$kib KiB"
}

# Primero, cada orden sola. La del pico es la sana que más páginas toca y devuelve cada vez.
solas=() sanas=() mayor_coste=0
for orden in "${ORDENES[@]}"; do
    arrancar
    medir "$orden"
    if ((crece > RUIDO)); then
        solas+=("$orden")
    else
        sanas+=("$orden")
        pico=$orden coste_del_pico
        ((coste <= mayor_coste)) || mayor_coste=$coste la_del_pico=$orden
    fi
    parar
done
pico=$la_del_pico
for orden in "${solas[@]}"; do describir "$orden"; done

# Después, la pareja. Solo hay una: «a x a y a z…» falla si «a» es de ella.
pareja=()
for una in "${sanas[@]}"; do
    [[ $una != "$pico" && ${#pareja[@]} -lt 2 ]] || continue
    tanda=()
    for otra in "${sanas[@]}"; do [[ $otra == "$pico" ]] || tanda+=("$una" "$otra"); done
    if falla "${tanda[@]}"; then pareja+=("$una"); fi
done

# «a b a b» trae también «b a»: para saber cuál va delante, se separan con una tercera.
for tercera in "${sanas[@]}"; do [[ " ${pareja[*]} $pico " == *" $tercera "* ]] || break; done
falla "${pareja[@]}" "$tercera" || pareja=("${pareja[1]}" "${pareja[0]}")
describir "${pareja[@]}"
echo "Medí cada orden sola y por parejas, restando dos lecturas de /proc."
