// Votes and audits: how far a fill can be trusted.

#ifndef LIKEWISE_TRUST_HPP
#define LIKEWISE_TRUST_HPP

#include "table.hpp"

namespace likewise {

// Set any field of `lw_vote_options`; 0 is each one's default.
struct VoteOptions : lw_vote_options {
    VoteOptions() : lw_vote_options() { size = sizeof(lw_vote_options); }
};

// Set any field of `lw_audit_options`; 0 is each one's default.
struct AuditOptions : lw_audit_options {
    AuditOptions() : lw_audit_options() { size = sizeof(lw_audit_options); }
};

struct Rule {
    // For `Program::load`; empty if there is no program.
    std::string program;
    std::optional<Message> description;
};

enum class Verdict : lw_verdict {
    Certified = LW_VERDICT_CERTIFIED,
    Thin = LW_VERDICT_THIN,
    Tied = LW_VERDICT_TIED,
    Uncertified = LW_VERDICT_UNCERTIFIED,
    NoWinner = LW_VERDICT_NO_WINNER,
};

// What one group of examples learned. See `lw_ballot`.
struct Ballot {
    std::vector<uint64_t> ids;
    Rule rule;
    bool agrees;
};

// Whether separate groups of the examples lead to the same fill. See `lw_vote`.
struct Vote {
    Verdict verdict;
    Message message;
    Rule winner;
    size_t radius;
    size_t votes;
    size_t runner_up;
    std::vector<Ballot> ballots;
};

enum class EditKind : lw_edit_kind {
    Output = LW_EDIT_OUTPUT,
    Inputs = LW_EDIT_INPUTS,
    Deletion = LW_EDIT_DELETION,
    Insertion = LW_EDIT_INSERTION,
};

// A change to one example. See `lw_edit`.
struct Edit {
    EditKind kind;
    uint64_t id;
    std::vector<Cell> inputs;
    Cell output;
    Message message;
};

// A cell that is then filled differently.
struct Change {
    uint64_t id;
    Cell before;
    Cell after;
};

// Edits that were seen to change the fill. See `lw_finding`.
struct Finding {
    std::vector<Edit> edits;
    Rule rule;
    // How many cells change. `changes` has the first 64.
    size_t changed;
    std::vector<Change> changes;
    Message message;
};

// The least that was found to change the fill. See `lw_audit`.
struct Audit {
    std::optional<Finding> finding;
    Message message;
    std::vector<Edit> pool;
    size_t tried;
    size_t cleared;
};

namespace detail {

inline Rule rule(const lw_rule &it) {
    return {string(it.program), optional_message(it.description)};
}

inline Vote vote(const lw_vote &it) {
    const auto ballot = [](const lw_ballot &one) {
        return Ballot{{one.ids, one.ids + one.id_count}, rule(one.rule), one.agrees};
    };
    return {static_cast<Verdict>(it.verdict),
            message(it.message),
            rule(it.winner),
            it.radius,
            it.votes,
            it.runner_up,
            vector(it.ballots, it.ballot_count, ballot)};
}

inline Edit edit(const lw_edit &it) {
    return {static_cast<EditKind>(it.kind), it.id, vector(it.inputs, it.input_count, cell),
            cell(it.output), message(it.message)};
}

inline Finding finding(const lw_finding &it) {
    const auto change = [](const lw_change &one) {
        return Change{one.id, cell(one.before), cell(one.after)};
    };
    return {vector(it.edits, it.edit_count, edit), rule(it.rule), it.changes.total,
            vector(it.changes.listed, it.changes.listed_count, change), message(it.message)};
}

inline Audit audit(const lw_audit &it) {
    return {it.finding ? std::optional(finding(*it.finding)) : std::nullopt, message(it.message),
            vector(it.pool, it.pool_count, edit), it.tried, it.cleared};
}

} // namespace detail
} // namespace likewise

#endif
