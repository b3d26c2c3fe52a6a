// Prints a checksum of each file, and closes none.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static unsigned checksum(const char *path)
{
    int fd = open(path, O_RDONLY);
    unsigned char buffer[512];
    unsigned sum = 0;
    for (ssize_t n; (n = read(fd, buffer, sizeof buffer)) > 0;)
        for (ssize_t i = 0; i < n; i++)
            sum = sum * 31 + buffer[i];
    return sum;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        printf("%08x %s\n", checksum(argv[i]), argv[i]);
}
