// Parents and children hold each other by shared_ptr, so none is ever destroyed.
#include <iostream>
#include <memory>
#include <vector>

struct Person {
    int age = 0;
    std::shared_ptr<Person> parent;
    std::vector<std::shared_ptr<Person>> children;
};

static std::shared_ptr<Person> make_person(int age)
{
    auto person = std::make_shared<Person>();
    person->age = age;
    return person;
}

int main()
{
    for (int i = 0; i < 25; i++) {
        auto parent = make_person(40 + i);
        auto child = make_person(i);
        child->parent = parent;
        parent->children.push_back(child);
        std::cout << child->parent->age << '\n';
    }
}
