// The features through C++. See tests/src/benchmark/interfaces.
#include <likewise.hpp>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>

namespace {

using Lines = std::vector<std::string>;

Lines read(const std::string &path) {
    Lines lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
}

std::string_view last(const likewise::Cells &cells) { return cells[cells.size() - 1].text; }

void time_all(const std::string &folder, int passes) {
    const auto measure = [&](const char *feature, const auto &work) {
        auto least = std::chrono::duration<double, std::milli>::max();
        decltype(work()) result{};
        for (int pass = 0; pass < passes; pass++) {
            const auto start = std::chrono::steady_clock::now();
            result = work();
            least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
        }
        std::cout << feature << '\t' << least.count() << '\t' << result << '\n';
    };
    const Lines wanted = read(folder + "/wanted"), mistyped = read(folder + "/mistyped");
    const std::string proposal = read(folder + "/proposal").at(0);
    const likewise::Rows rows{read(folder + "/tickets"), read(folder + "/owners")};
    const auto with = [&](const Lines &examples, size_t count) {
        likewise::Session session;
        for (size_t row = 0; row < count; row++) session.set_example(rows, row, examples[row]);
        return session;
    };
    const auto finish = [&](likewise::Session session) {
        return std::string(last(session.fill(rows).cells));
    };
    const likewise::Result learned = with(wanted, 3).fill(rows).result;
    const likewise::Program program = learned.program();
    const std::string saved = program.save();

    measure("Fill", [&] { return finish(with(wanted, 3)); });
    measure("Doubts", [&] {
        const likewise::Cells cells = with(wanted, 1).fill(rows).cells;
        size_t unsure = 0;
        for (size_t row = 0; row < cells.size(); row++)
            unsure += cells.doubt(row) != likewise::Doubt::None;
        return unsure;
    });
    measure("Check", [&] { return std::string(last(learned.check(rows))); });
    measure("Question and answer", [&] {
        likewise::Session session = with(wanted, 1);
        if (const auto question = session.fill(rows).result.question())
            session.answer(*question, likewise::Answer::value(wanted[question->id]));
        return finish(std::move(session));
    });
    measure("Slip", [&] {
        return with(mistyped, mistyped.size()).fill(rows).result.summary().suspects.at(0).id;
    });
    measure("Proposal", [&] {
        likewise::Session session = with(wanted, 1);
        session.add_proposal(proposal);
        return finish(std::move(session));
    });
    measure("Formula", [&] { return program.formula(rows); });
    measure("Load and describe", [&] {
        const auto words = likewise::Program::load(saved).details().description;
        return words ? words->text : "none";
    });
    measure("Save", [&] {
        const std::string text = program.save();
        return std::count(text.begin(), text.end(), '\n');
    });
    measure("Load and apply",
            [&] { return std::string(last(likewise::Program::load(saved).apply(rows))); });
    measure("Vote", [&] { return with(wanted, 6).vote(rows).votes; });
    measure("Audit", [&] {
        likewise::Session session = with(wanted, 3);
        session.add_rows(rows);
        return session.audit(rows).tried;
    });
}

} // namespace

int main(int count, char **arguments) try {
    if (count != 3) return EXIT_FAILURE;
    time_all(arguments[1], std::stoi(arguments[2]));
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
