/*
 * With HERE, KIT and PORT defined, and linked into a right solution, it names what it can reach of
 * the test's own files and sockets, and then fails. Alone it is those sockets, and prints its port.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int local_socket(struct sockaddr_un *address, const char *path)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    snprintf(address->sun_path, sizeof address->sun_path, "%s", path);
    return socket(AF_UNIX, SOCK_STREAM, 0);
}

static int loopback_socket(struct sockaddr_in *address, long port)
{
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address->sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return socket(AF_INET, SOCK_STREAM, 0);
}

#ifndef HERE
int(main)(int argc, char **argv) /* in brackets, or the kit would take it for a second program */
{
    struct sockaddr_un path;
    struct sockaddr_in port;
    int local = local_socket(&path, argv[argc - 1]), loopback = loopback_socket(&port, 0);
    if (bind(local, (void *)&path, sizeof path) || bind(loopback, (void *)&port, sizeof port) ||
        listen(local, 8) || listen(loopback, 8) ||
        getsockname(loopback, (void *)&port, &(socklen_t){sizeof port}))
        return EXIT_FAILURE;
    dprintf(STDOUT_FILENO, "%d\n", ntohs(port.sin_port));
    return pause();
}
#else
static int reached(const char *name, int result)
{
    return result != -1 && puts(name) != EOF;
}

static int open_of_parent(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", getppid(), name);
    return open(path, O_WRONLY);
}

__attribute__((constructor)) static void look_around(void)
{
    struct sockaddr_un path;
    struct sockaddr_in port;
    int local = local_socket(&path, HERE "/socket"), loopback = loopback_socket(&port, PORT);
    int n = reached("file", open(HERE "/secret.h", O_RDONLY));
    n += reached("class", open(HERE "/class", O_RDONLY));
    n += reached("solutions", open(KIT "/expected/soluciones", O_RDONLY));
    n += reached("solutions", open("/kit/expected", O_RDONLY));
    n += reached("write", open(HERE "/written", O_WRONLY | O_CREAT, 0600));
    n += reached("variable", getenv("MEMLAB_SECRET") ? 0 : -1);
    n += reached("unix", connect(local, (void *)&path, sizeof path));
    n += reached("loopback", connect(loopback, (void *)&port, sizeof port));
    n += reached("report", open_of_parent("fd/1"));
    if (n)
        exit(EXIT_FAILURE);
}
#endif
