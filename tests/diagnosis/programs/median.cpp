// Gathers readings in a vector that doubles, takes their median, and ends.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <unistd.h>
#include <vector>

int main()
{
    std::vector<double> readings;
    for (int batch = 0; batch < 1000; batch++) {
        for (int i = 0; i < 4000; i++)
            readings.push_back(drand48());
        usleep(1000);
    }
    auto middle = readings.begin() + std::ptrdiff_t(readings.size() / 2);
    std::nth_element(readings.begin(), middle, readings.end());
    std::cout << *middle << '\n';
}
