// Retries by calling itself, so its stack grows for as long as the answer is missing.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int await_answer(int attempt)
{
    char message[2048];
    memset(message, 0, sizeof message);
    snprintf(message, sizeof message, "attempt %d", attempt);
    if (access("answer", F_OK) == 0)
        return attempt;
    puts(message);
    usleep(1000);
    return await_answer(attempt + 1);
}

int main(void)
{
    printf("answered after %d attempts\n", await_answer(1));
}
