# An optimiser would inline the three functions, or drop their mallocs, and the profile with them.
.build/labs/lab10/%: LAB_FLAGS := -O0 -g -fno-lto
