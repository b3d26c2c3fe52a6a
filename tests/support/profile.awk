# Writes a seeded massif.out with `snapshots` trees of up to `width` call chains, `depth` deep.
# With `facts`, also writes there the largest snapshot's number, heap and largest owner.
BEGIN {
    srand(seed)
    print "desc: (none)\ncmd: ./generated\ntime_unit: i"
    for (s = 0; s < snapshots; s++) {
        heap = top = 0
        chains = 1 + int(rand() * width)
        for (c = 0; c < chains; c++) {
            heap += bytes[c] = 1 + int(rand() * 2 ^ 20) * 8192
            if (bytes[c] > top) top = bytes[c]
        }
        if (heap > largest) { largest = heap; fact = sprintf("%d %.0f %.0f", s, heap, top) }
        printf "#-----------\nsnapshot=%d\n#-----------\ntime=%d\nmem_heap_B=%.0f\n", s, s * 10, heap
        print "mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=detailed"
        printf "n%d: %.0f (heap allocation functions) malloc/new/new[], --alloc-fns, etc.\n", chains, heap
        for (c = 0; c < chains; c++)
            for (d = 1; d <= depth; d++)
                printf "%" d "sn%d: %.0f 0x%X: ns::f%d_%d<a, b>(int) (file.cpp:%d)\n", "", d < depth, bytes[c], 4096 + d, c, d, d
    }
    if (facts) print fact >facts
}
