// Questions and elimination for programs that the host runs itself.

#ifndef LIKEWISE_SPACE_HPP
#define LIKEWISE_SPACE_HPP

#include "question.hpp"

namespace likewise {

// Where the programs of a space stand.
struct Standing {
    // How many different behaviours are left.
    size_t hypotheses;
    // The heaviest program of the heaviest behaviour, unless all are eliminated.
    std::optional<size_t> best;
    // Each program's share of the weight: 0 if it is eliminated.
    std::vector<float> weights;
};

// Chooses among programs by their outputs alone. Each method is the `lw_space_` call of that name.
class Space : public detail::Handle<lw_space, lw_space_free> {
public:
    // `outputs` has a column for each program, and `weights` a prior for each or none.
    explicit Space(const Rows &outputs, const std::vector<float> &weights = {})
        : Handle(create(lw_space_new, outputs.get(), weights.data(), weights.size())) {}

    void set_policy(lw_policy policy, uint64_t seed = 0) {
        detail::call(lw_space_set_policy, get(), policy, seed);
    }
    void set_example(uint64_t id, Value output) {
        detail::call(lw_space_set_example, get(), id, output);
    }

    std::optional<Question> question() const {
        return detail::adopt<Question>(lw_space_question, get());
    }
    std::string prompt(const Question &question, const Rows &inputs, Text instruction = "") const {
        return detail::make_string(lw_space_prompt, get(), question.get(), inputs.get(),
                                   instruction);
    }
    void answer(const Question &question, Answer answer) {
        detail::call(lw_space_answer, get(), question.get(), answer.get());
    }
    void retract(uint64_t id) { detail::call(lw_space_retract, get(), id); }

    std::vector<Choice> alternatives(uint64_t id) const {
        return detail::choices(*detail::make_choices(lw_space_alternatives, get(), id));
    }

    Standing standing() const {
        const auto it = detail::make<lw_standing, lw_standing_free>(lw_space_standing, get());
        return {it->hypotheses,
                it->best == SIZE_MAX ? std::nullopt : std::optional(it->best),
                {it->weights, it->weights + it->program_count}};
    }
};

} // namespace likewise

#endif
