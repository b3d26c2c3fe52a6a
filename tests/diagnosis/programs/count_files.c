// Walks a tree of folders with no closedir.
#include <dirent.h>
#include <stdio.h>

static int count(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return 1;
    int total = 1;
    for (struct dirent *entry; (entry = readdir(folder));) {
        char child[1024];
        snprintf(child, sizeof child, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.')
            total += count(child);
    }
    return total;
}

int main(void)
{
    printf("%d\n", count("tree"));
}
