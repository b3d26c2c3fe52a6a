// Allocates nothing itself. The C library keeps its locale, time zone and buffers.
#include <locale.h>
#include <stdio.h>
#include <time.h>

int main(void)
{
    setlocale(LC_ALL, "C.UTF-8");
    for (int month = 0; month < 12; month++) {
        struct tm day = {.tm_year = 120, .tm_mon = month, .tm_mday = 1};
        char text[64];
        mktime(&day);
        strftime(text, sizeof text, "%B starts on a %A", &day);
        puts(text);
    }
}
