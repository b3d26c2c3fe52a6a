#ifndef CPU_H
#define CPU_H

int cpus_permitidas(void);

/* Ata este hilo a la n-ésima CPU de las que tiene permitidas; si no hay tantas, da la vuelta. */
void fijar_cpu(int n);

/*
 * Cuánto puede retrasarse en cada CPU un contador de RSS del kernel: 64 páginas antes de Linux 6.2,
 * y desde entonces, el doble de las CPU, con un mínimo de 32. Devuelve lo peor de los dos.
 */
int paginas_por_lote(void);

#endif
