// Parses students, and loses the record when the age is not valid.
#include <stdio.h>
#include <stdlib.h>

struct student {
    char name[40];
    int age;
};

static struct student *parse_student(const char *line)
{
    struct student *student = malloc(sizeof *student);
    if (sscanf(line, "%39[^,],%d", student->name, &student->age) != 2 || student->age < 16)
        return NULL;
    return student;
}

int main(void)
{
    for (int i = 0; i < 100; i++) {
        char line[64];
        snprintf(line, sizeof line, "student %d,%d", i, i % 33 == 32 ? -1 : 18 + i % 9);
        struct student *student = parse_student(line);
        if (student)
            printf("%s is %d\n", student->name, student->age);
        free(student);
    }
}
