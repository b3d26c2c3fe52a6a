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
/^==[0-9]+== ERROR SUMMARY:/ { errores = bytes() }

END {
    print "\nFASE: memcheck"
    if (errores == "") print "  perdidos=NA; alcanzables=NA; causa=\"Memcheck no llegó a su resumen\""
    else print "  perdidos=" numero(perdidos) " B; alcanzables=" numero(alcanzables) " B; errores=" \
        errores "; veredicto=\"" (perdidos ? "fuga" : "sin fuga") "\""
}
