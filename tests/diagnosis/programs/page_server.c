// Maps a file for each request. It closes the file, but leaves the mapping.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int serve(const char *path)
{
    struct stat status;
    int fd = open(path, O_RDONLY), lines = 0;
    if (fd < 0 || fstat(fd, &status) < 0)
        exit(1);
    const char *page = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    for (off_t i = 0; i < status.st_size; i++)
        lines += page[i] == '\n';
    return lines;
}

int main(void)
{
    for (;;) {
        printf("%d\n", serve("page.html"));
        usleep(5000);
    }
}
