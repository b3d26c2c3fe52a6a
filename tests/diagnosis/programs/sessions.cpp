// Logging out erases the wrong key, so the map of sessions only grows.
#include <map>
#include <string>
#include <unistd.h>

static std::map<long, std::string> sessions;

static void log_in(long id)
{
    sessions[id] = std::string(900, 's');
}

static void log_out(long id)
{
    sessions.erase(-id);
}

int main()
{
    for (long id = 1;; id++) {
        log_in(id);
        log_out(id);
        if (id % 5 == 0)
            usleep(1000);
    }
}
