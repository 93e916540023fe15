// Questions and answers.

#ifndef LIKEWISE_QUESTION_HPP
#define LIKEWISE_QUESTION_HPP

#include "table.hpp"

namespace likewise {

// An output that some hypotheses give on a row.
struct Choice {
    Cell value;
    // The share of the hypotheses' weight that gives it, from 0 to 1.
    float weight;
    // The heaviest program that gives it, for `Program::load`; empty if the host runs them.
    std::string program;
    std::optional<Message> description;
};

namespace detail {

template <class Function, class... Arguments>
auto make_choices(Function function, Arguments... arguments) {
    return make<lw_choices, lw_choices_free>(function, arguments...);
}

inline std::vector<Choice> choices(const lw_choices &row) {
    return vector(row.choices, row.choice_count, [](const lw_choice &it) {
        return Choice{cell(it.value), it.weight, string(it.rule.program),
                      optional_message(it.rule.description)};
    });
}

} // namespace detail

// What should this row's output be?
class Question : public detail::Handle<lw_question, lw_question_free> {
public:
    explicit Question(lw_question *handle) : Handle(handle) {
        const auto row = detail::make_choices(lw_question_choices, get());
        id = row->id;
        inputs = detail::vector(row->inputs, row->input_count, detail::cell);
        choices = detail::choices(*row);
    }

    uint64_t id = 0;
    std::vector<Cell> inputs;
    // Heaviest first. There is none if no program applies, and the right value may be missing.
    std::vector<Choice> choices;
};

// An answer to a question. It borrows its text, so make it in the call that takes it.
class Answer {
public:
    // A person picked the choice at this index.
    static Answer choice(size_t index) { return Answer({LW_ANSWER_CHOICE, index, {}}); }
    // A person gave this value, which need not be among the choices.
    static Answer value(Value value) { return Answer({LW_ANSWER_VALUE, 0, value}); }
    // Do not ask about this row again.
    static Answer skip() { return Answer({LW_ANSWER_SKIP, 0, {}}); }
    // A language model's whole reply.
    static Answer model(Text reply) { return Answer({LW_ANSWER_MODEL, 0, {reply, 0, 0}}); }

    lw_answer get() const noexcept { return answer_; }

private:
    explicit Answer(const lw_answer &answer) : answer_(answer) {}

    lw_answer answer_;
};

} // namespace likewise

#endif
