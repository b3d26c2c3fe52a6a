#ifndef CPU_H
#define CPU_H

int cpus_permitidas(void);

/* Ata este hilo a la n-ésima CPU de las que tiene permitidas; si no hay tantas, da la vuelta. */
void fijar_cpu(int n);

#endif
