# Pasa al formato del kit el informe de «time -v». El segundo archivo son los registros del
# laboratorio, si lo hubo.

function medida(clave, valor, unidad) {
    if (es_numero(valor)) return clave "=" valor unidad
    sin_dato = "; causa=\"time no dio ese dato\""
    return clave "=NA"
}

function linea(medidas) {
    print "  " medidas sin_dato
    sin_dato = ""
}

# El reloj es m:ss.cc o, a partir de una hora, h:mm:ss.
function segundos(reloj,    partes, n, i, total) {
    n = split(reloj, partes, ":")
    for (i = 1; i <= n; i++) total = total * 60 + partes[i]
    return n ? sprintf("%.2f", total) : ""
}

# Si una señal mata al comando, time lo dice en su primera línea y aun así da «Exit status: 0».
FILENAME == ARGV[1] && FNR == 1 && /^Command terminated by signal/ { senal = substr($0, 30) }
FILENAME == ARGV[1] && match($2, /: [0-9:.]+$/) { dato[substr($2, 1, RSTART - 1)] = substr($2, RSTART + 2) }
FILENAME == ARGV[2] && $1 == "medida" && $4 == "" && $5 == "Rss" { rss = $6; fase = $3 }

END {
    pico = dato["Maximum resident set size (kbytes)"]
    print "\nFASE: time -v"
    linea(medida("maxrss", pico, " KiB") "; " \
        medida("minflt", dato["Minor (reclaiming a frame) page faults"]) "; " \
        medida("majflt", dato["Major (requiring I/O) page faults"]))
    linea(medida("real", segundos(dato["Elapsed (wall clock) time (h:mm:ss or m:ss)"]), " s") "; " \
        medida("usuario", dato["User time (seconds)"], " s") "; " \
        medida("sistema", dato["System time (seconds)"], " s"))
    linea("estado=" ENVIRON["ESTADO"] (senal == "" ? "" : "; señal=" senal))
    if (ENVIRON["LAB"] != "") {
        print "\nFASE: el pico y la última foto"
        if (es_numero(rss)) linea(medida("pico", pico, " KiB") "; Rss_final=" rss " KiB; foto=" entre_comillas(fase))
        else linea(medida("pico", pico, " KiB") "; Rss_final=NA; causa=\"el laboratorio no imprimió su Rss\"")
        print "  time da el máximo de toda la vida del proceso; la foto, lo que quedaba en ese instante."
    }
    if (ENVIRON["ESTADO"] == 0) print "\nFIN"
}
