// Lists the sum of every subset. Under ulimit -v it dies of std::bad_alloc.
#include <iostream>
#include <vector>

static std::vector<long> subset_sums(int items)
{
    std::vector<long> sums{0};
    for (int item = 1; item <= items; item++) {
        std::size_t known = sums.size();
        for (std::size_t i = 0; i < known; i++)
            sums.push_back(sums[i] + item);
    }
    return sums;
}

int main()
{
    std::cout << subset_sums(25).size() << '\n';
}
