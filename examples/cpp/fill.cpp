// Fills a column from one example.
#include <likewise.hpp>

#include <iostream>

int main() try {
    const likewise::Rows rows{{"Ada Lovelace", "Alan Turing", "Grace Hopper"}};
    likewise::Session session;
    session.set_examples(rows, {"Lovelace, A."});
    const auto [cells, result] = session.fill(rows);
    for (const auto cell : cells) std::cout << cell.text << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
