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
    print "  perdidos=" numero(perdidos) " B; alcanzables=" numero(alcanzables) " B; errores=" \
        errores "; veredicto=\"" (perdidos ? "fuga" : sin_bloques ? "ningún malloc" : "sin fuga") "\""
}
