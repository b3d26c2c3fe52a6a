# El resumen de un registro de Memcheck, como una fase del kit.

function bytes(    s) {
    s = $0
    sub(/^[^:]*: */, "", s)
    sub(/ .*/, "", s)
    gsub(/,/, "", s)
    return s
}

# Un número cualquiera que parezca apuntar dentro de un bloque perdido lo deja en «possibly»: cuenta igual.
/^==[0-9]+== +(definitely|indirectly|possibly) lost:/ { perdidos += bytes() }
/^==[0-9]+== +still reachable:/ { alcanzables = bytes() }
/^==[0-9]+== +total heap usage: 0 allocs/ { sin_bloques = 1 }
/^==[0-9]+== ERROR SUMMARY:/ { errores = bytes() }

END {
    if (errores == "") exit 1 # no llegó a su resumen
    print "\nFASE: memcheck"
    veredicto = sin_bloques ? "ningún malloc" : "sin fuga"
    if (perdidos) veredicto = "fuga"
    printf "  perdidos=%.0f B; alcanzables=%.0f B; errores=%s; veredicto=\"%s\"\n", perdidos, alcanzables, errores, veredicto
}
