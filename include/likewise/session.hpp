// A session, and what it learns.

#ifndef LIKEWISE_SESSION_HPP
#define LIKEWISE_SESSION_HPP

#include "program.hpp"
#include "question.hpp"
#include "trust.hpp"

#include <exception>
#include <functional>

namespace likewise {

// How a session learns. Set any field of `lw_options`; 0 is each one's default.
struct Options : lw_options {
    Options() : lw_options() { size = sizeof(lw_options); }
};

using Progress = lw_progress;

// Called during a search: true goes on, and false ends it with the best result so far. An exception
// ends it too, and comes out of the call.
using Poll = std::function<bool(const Progress &)>;

// Why a search ended.
enum class Stop : lw_stop {
    Finished = LW_STOP_FINISHED,
    Steps = LW_STOP_STEPS,
    Bytes = LW_STOP_BYTES,
    Programs = LW_STOP_PROGRAMS,
    Cancelled = LW_STOP_CANCELLED,
    Exhausted = LW_STOP_EXHAUSTED,
};

// An example that looks mistyped. The column is filled from the others.
struct Suspect {
    uint64_t id;
    Cell typed;
    Cell expected;
    Message message;
};

// How learning went. See `lw_summary`.
struct Summary {
    Stop stop;
    bool has_program;
    bool worth_offering;
    Progress spent;
    std::optional<Message> description;
    std::vector<Suspect> suspects;
    std::vector<float> weights;
};

// What a session learned. It never changes, and outlives its session.
class Result : public detail::Handle<lw_result, lw_result_free> {
public:
    using Handle::Handle;

    Summary summary() const {
        const auto it = detail::make<lw_summary, lw_summary_free>(lw_result_summary, get());
        const auto suspect = [](const lw_suspect &one) {
            return Suspect{one.id, detail::cell(one.typed), detail::cell(one.expected),
                           detail::message(one.message)};
        };
        return {static_cast<Stop>(it->stop),
                it->has_program,
                it->worth_offering,
                it->spent,
                detail::optional_message(it->description),
                detail::vector(it->suspects, it->suspect_count, suspect),
                {it->weights, it->weights + it->program_count}};
    }

    // The heaviest program. If there is none it throws, with the status `LW_NO_PROGRAM`.
    Program program() const { return *detail::adopt<Program>(lw_result_program, get()); }

    // The program at `index` of `Summary::weights`: the heaviest at 0, then its rivals.
    Program program_at(size_t index) const {
        return *detail::adopt<Program>(lw_result_program_at, get(), index);
    }

    // The question that would settle most, if one is worth asking.
    std::optional<Question> question() const {
        return detail::adopt<Question>(lw_result_question, get());
    }

    // One cell for each row, with its confidence and any doubt.
    Cells check(const Rows &rows) const {
        Cells cells;
        check(rows, cells);
        return cells;
    }

    // The same into cells that keep their memory from batch to batch.
    void check(const Rows &rows, Cells &cells) const {
        cells.write(lw_result_check, get(), rows.get());
    }

    // The values that the program and its rivals give on the row at `index`, heaviest first.
    std::vector<Choice> alternatives(const Rows &rows, size_t index) const {
        return detail::choices(
            *detail::make_choices(lw_result_alternatives, get(), rows.get(), index));
    }
};

struct Filled {
    Cells cells;
    Result result;
};

namespace detail {

// Runs `search(poll, context)`, and holds back an exception from the host's
// callback until C has returned.
template <class Search>
void polling(const Poll &poll, Search search) {
    struct Context {
        const Poll &poll;
        std::exception_ptr thrown;
    } context{poll, nullptr};
    const lw_poll relay = [](void *pointer, const lw_progress *progress) {
        auto &state = *static_cast<Context *>(pointer);
        try {
            return state.poll(*progress);
        } catch (...) {
            state.thrown = std::current_exception();
            return false;
        }
    };
    try {
        search(poll ? relay : nullptr, &context);
    } catch (const Error &) {
        if (!context.thrown) throw;
    }
    if (context.thrown) std::rethrow_exception(context.thrown);
}

} // namespace detail

// What is known about one column to fill. Each method is the `lw_session_` call of that name.
class Session : public detail::Handle<lw_session, lw_session_free> {
public:
    using Handle::Handle;

    // A session for spreadsheet fills.
    Session() : Handle(create(lw_session_new, nullptr)) {}
    explicit Session(const Language &language)
        : Handle(create(lw_session_new, language.checked())) {}

    Session(const Session &other) : Handle(create(lw_session_clone, other.get())) {}
    Session(Session &&) noexcept = default;
    Session &operator=(const Session &other) { return *this = Session(other); }
    Session &operator=(Session &&) noexcept = default;

    void set_options(const Options &options) { call(lw_session_set_options, &options); }

    template <class Range = std::initializer_list<Text>>
    void set_headers(const Range &names) {
        std::vector<lw_text> texts;
        for (const auto &name : names) texts.push_back(Text(name));
        call(lw_session_set_headers, texts.data(), texts.size());
    }
    void set_output_header(Text name) { call(lw_session_set_output_header, name); }
    void set_instruction(Text instruction) { call(lw_session_set_instruction, instruction); }

    void add_rows(const Rows &rows) { call(lw_session_add_rows, rows.get()); }
    void keep_row(const Rows &rows, size_t index) { call(lw_session_keep_row, rows.get(), index); }
    void clear_rows() { call(lw_session_clear_rows); }

    void set_example(const Rows &rows, size_t index, Value output) {
        call(lw_session_set_example, rows.get(), index, output);
    }
    // Each cell of a partly filled column, unless it is blank, is the example for its row.
    void set_examples(const Rows &rows, const Column &outputs) {
        const lw_column column = outputs.get();
        call(lw_session_set_examples, rows.get(), &column);
    }
    void set_prefix(const Rows &rows, size_t index, Text prefix) {
        call(lw_session_set_prefix, rows.get(), index, prefix);
    }
    void confirm_example(uint64_t id) { call(lw_session_confirm_example, id); }

    void add_proposal(Text reply) { call(lw_session_add_proposal, reply); }
    void clear_proposals() { call(lw_session_clear_proposals); }

    // The input columns that prompts show, by index from 0.
    void set_prompt_columns(const std::vector<size_t> &columns) {
        call(lw_session_set_prompt_columns, columns.data(), columns.size());
    }
    void reset_prompt_columns() { call(lw_session_reset_prompt_columns); }
    std::vector<size_t> prompt_columns() const {
        const auto list = detail::make<lw_prompt_columns, lw_prompt_columns_free>(
            lw_session_prompt_columns, get());
        return {list->columns, list->columns + list->column_count};
    }

    std::string prompt(const Question &question) const {
        return detail::make_string(lw_session_prompt, get(), question.get());
    }
    void answer(const Question &question, Answer answer) {
        call(lw_session_answer, question.get(), answer.get());
    }
    void retract(uint64_t id) { call(lw_session_retract, id); }

    Result learn(const Poll &poll = {}) {
        std::optional<Result> result;
        detail::polling(poll, [&](lw_poll relay, void *context) {
            result = detail::adopt<Result>(lw_session_learn, get(), relay, context);
        });
        return std::move(*result);
    }

    // Learns and checks the whole of a table that is in memory.
    Filled fill(const Rows &table, const Poll &poll = {}) {
        Filled filled{Cells(), Result(nullptr)};
        detail::polling(poll, [&](lw_poll relay, void *context) {
            filled.cells.write([&](lw_cells *cells, lw_message **error) {
                lw_result *result = nullptr;
                const auto status =
                    lw_session_fill(get(), table.get(), relay, context, cells, &result, error);
                filled.result = Result(result);
                return status;
            });
        });
        return filled;
    }

    Vote vote(const Rows &table, const VoteOptions &options = {}, const Poll &poll = {}) const {
        return detail::vote(*study<lw_vote, lw_vote_free>(lw_session_vote, table, options, poll));
    }
    Audit audit(const Rows &table, const AuditOptions &options = {}, const Poll &poll = {}) const {
        return detail::audit(
            *study<lw_audit, lw_audit_free>(lw_session_audit, table, options, poll));
    }

private:
    template <class T, void (*release)(T *), class Function, class Settings>
    detail::Owned<T, release> study(Function function, const Rows &table, const Settings &options,
                                    const Poll &poll) const {
        detail::Owned<T, release> record;
        detail::polling(poll, [&](lw_poll relay, void *context) {
            record =
                detail::make<T, release>(function, get(), table.get(), &options, relay, context);
        });
        return record;
    }

    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) {
        detail::call(function, get(), arguments...);
    }
};

} // namespace likewise

#endif
