// Counts words with the standard containers, which free everything.
#include <iostream>
#include <map>
#include <string>
#include <vector>

static std::map<std::string, int> counts;

int main()
{
    std::vector<std::string> words;
    for (int i = 0; i < 500; i++)
        words.push_back("a rather long word, number " + std::to_string(i * i % 97));
    for (const auto &word : words)
        counts[word]++;
    for (const auto &[word, count] : counts)
        std::cout << word << ": " << count << '\n';
}
