// What the C++ wrapper adds to C: ownership, conversions and exceptions.
#include <likewise.hpp>

#include <cstdlib>
#include <iostream>
#include <list>

using namespace likewise;

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __LINE__)

namespace {

void check(bool holds, const char *what, int line) {
    if (holds) return;
    std::cerr << __FILE__ << ':' << line << ": failed: " << what << '\n';
    std::exit(EXIT_FAILURE);
}

template <class Exception, class Work>
std::optional<Exception> thrown_by(Work work) {
    try {
        work();
        return std::nullopt;
    } catch (const Exception &exception) {
        return exception;
    }
}

std::string joined(const Cells &cells) {
    std::string text;
    for (auto cell : cells) text.append(cell.kind == Kind::Error ? "#" : cell.text).append("|");
    return text;
}

Session surname_session() {
    Session session;
    session.set_examples({{"Ada Lovelace", "Alan M. Turing"}}, {"Lovelace", "Turing"});
    return session;
}

void columns_come_from_any_range() {
    const Program program = Program::load(surname_session().learn().program().save());
    const std::list<std::u16string> wide{u"Paul Erdős", u""};
    const std::vector<Cell> typed{{"A Bee"}, {"#N/A", Kind::Error}};
    const char *const plain[] = {"C Dee"};
    CHECK(joined(program.apply({wide})) == "Erdős||");
    CHECK(joined(program.apply({typed})) == "Bee|#|");
    CHECK(program.formula({plain}) == R"f(=TEXTAFTER(A2," "))f");
    Cells cells = program.apply({plain});
    CHECK(cells.size() == 1 && cells[0].text == "Dee" && cells.column(LW_UTF16).buffer.length == 3);
    CHECK(joined(program.apply({cells})) == joined(program.apply({Column(cells.column())})));
    CHECK(to_utf16("Erdős") == u"Erdős" && to_utf8(u"Erdős") == "Erdős");
}

void a_question_leads_to_the_right_fill() {
    Rows moved{{"Ada Lovelace", "Grace Brewster Hopper"}};
    moved.set_ids({7, 9});
    const Rows rows = std::move(moved);
    Session session(Language("sheet"));
    session.set_headers({"Name"});
    session.set_output_header(u"Surname");
    session.set_example(rows, 0, u"Lovelace");
    const auto [cells, result] = session.fill(rows);
    CHECK(cells.doubt(0) == Doubt::None && cells.confidence(1) < 1);
    CHECK(!to_message(cells.doubt(1)).text.empty());
    CHECK(result.alternatives(rows, 1).at(0).value.text == cells[1].text);
    CHECK(result.program().details().output_header == "Surname");
    const size_t programs = result.summary().weights.size();
    CHECK(programs > 1 && result.program_at(0).save() == result.program().save());
    CHECK(thrown_by<Error>([&, &learned = result] { learned.program_at(programs); }).has_value());

    const Question question = result.question().value();
    CHECK(question.id == 9 && question.inputs.at(0).text == "Grace Brewster Hopper");
    CHECK(session.prompt(question).find("Name") != std::string::npos);
    session.set_prompt_columns({});
    CHECK(session.prompt_columns().empty());
    CHECK(session.prompt(question).find("Hopper") == std::string::npos);
    CHECK(thrown_by<Error>([&] { session.set_prompt_columns({1}); }).has_value());
    session.reset_prompt_columns();
    CHECK(session.prompt_columns() == std::vector<size_t>{0});
    Session copy = session;
    copy.answer(question, Answer::value("Brewster"));
    session.answer(question, Answer::value("Hopper"));
    CHECK(joined(copy.learn().check({{"A Bee Cee"}})) == "Bee|");
    CHECK(joined(session.learn().check({{"A Bee Cee"}})) == "Cee|");
}

void typed_cells_follow_the_conventions() {
    Conventions german;
    german.locale = Text("de");
    Session session{Language(german)};
    const Rows rows{{"Preis: 1,50", "Preis: 20,25", "Preis: 3,75"}};
    session.set_examples(
        rows, std::vector<Cell>{{"1,50", Kind::Number, 1.5}, {"20,25", Kind::Number, 20.25}});
    const Cells cells = session.fill(rows).cells;
    CHECK(cells[2].kind == Kind::Number && cells[2].number == 3.75);
}

void failures_throw() {
    const auto error = thrown_by<Error>([] { Session().confirm_example(4); }).value();
    CHECK(error.status() == LW_INVALID && error.message().code == "no-such-example");
    CHECK(error.message().arguments.at(0).text == "4" && error.message().text == error.what());
    CHECK(thrown_by<Error>([] { Rows::without_inputs(2).set_ids({1}); }).has_value());
    CHECK(thrown_by<Error>([] { Session().add_rows({{"a", "b"}, {"c"}}); }).has_value());
    CHECK(thrown_by<std::out_of_range>([] { Cells()[0]; }).has_value());
}

void a_poll_may_cancel_or_throw() {
    Session session = surname_session();
    CHECK(session.learn([](auto &) { return false; }).summary().stop == Stop::Cancelled);
    const auto give_up = [](auto &) -> bool { throw std::domain_error("the host's own"); };
    CHECK(thrown_by<std::domain_error>([&] { session.learn(give_up); }).has_value());
    CHECK(thrown_by<std::domain_error>([&] { session.fill({{"A Bee"}}, give_up); }).has_value());
    Options options;
    options.steps = 1;
    session.set_options(options);
    CHECK(session.learn().summary().stop == Stop::Steps);
    session.set_options({});
    CHECK(session.learn().summary().has_program);
}

void a_vote_and_an_audit_outlive_their_records() {
    const Rows rows{{"Ada Lovelace", "Alan Turing", "Kurt Gödel", "Grace Hopper"}};
    Session session;
    session.add_rows(rows);
    session.set_examples(rows, {"Ada", "Alan", "Kurt"});
    const Vote vote = session.vote(rows);
    CHECK(vote.verdict == Verdict::Certified && vote.radius == 1 && vote.ballots.at(2).ids[0] == 2);
    CHECK(Program::load(vote.winner.program).apply(rows)[3].text == "Grace");
    CHECK(session.vote(rows, {}, [](auto &) { return false; }).verdict == Verdict::NoWinner);

    AuditOptions options;
    options.kinds = LW_EDIT_OUTPUT;
    const Finding finding = session.audit(rows, options).finding.value();
    for (const Edit &edit : finding.edits) session.set_example(rows, edit.id, edit.output);
    CHECK(finding.changed == 1 && finding.changes.at(0).before.text == "Grace");
    CHECK(session.fill(rows).cells[3].text == finding.changes.at(0).after.text);
}

void a_space_chooses_among_outputs() {
    Space space(Rows{{"2", "6"}, {"2", "8"}, {"1", "9"}});
    space.set_example(0, "2");
    space.answer(space.question().value(), Answer::value("8"));
    CHECK(space.standing().best == 1U && space.alternatives(1).size() == 1 && !space.question());
}

} // namespace

int main() try {
    columns_come_from_any_range();
    a_question_leads_to_the_right_fill();
    typed_cells_follow_the_conventions();
    failures_throw();
    a_poll_may_cancel_or_throw();
    a_vote_and_an_audit_outlive_their_records();
    a_space_chooses_among_outputs();
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
