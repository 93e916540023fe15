// Likewise learns a program from a few examples, and fills a column with it.
//
// For a table in memory: `lw_session_new`, `lw_session_set_examples`, `lw_session_fill`, and read
// the `lw_cells`. For one that comes in batches: `lw_session_add_rows`, `lw_session_learn`, then
// `lw_result_check` or, faster and without marks, `lw_program_apply`. Types come first, then calls.
//
// Status   A call that can fail returns an `lw_status`. If its last argument, `error`, is not null,
//          a failure puts a message there that names the cause; free it with `lw_message_free`.
//          `out` is written only on success.
// Handles  Whatever a call gives you through a pointer to a pointer is yours, and outlives the
//          handle that it came from. Free it once, with its own `_free`. Freeing null is harmless.
// Borrows  What you pass in is read during the call and never kept, unless the call says so. A call
//          that lends you text says how long it lives.
// Structs  Start from zeros: 0 is the default of every field. Where the first field is `size`, set
//          it to the struct's `sizeof`, for an `out` too, so that a later release can add fields.
// Threads  Any handle may move between threads. Any number of calls may take it as `const` at once;
//          a call that takes it without needs it alone. A clash gives `LW_BUSY`. A call needs no
//          more than 128 KiB of stack.
// Builds   Every call exists in every build. One whose feature was left out gives `LW_UNSUPPORTED`.
//
// The library starts no thread, reads no clock or file, and prints nothing. A callback must not
// throw or `longjmp` through it.

#ifndef LIKEWISE_H
#define LIKEWISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The number in the shared library's name. It rises only with a change that breaks the ABI.
#define LW_ABI_VERSION 0

// Initialises an `lw_text` from a string literal.
#define LW_TEXT(literal) {"" literal, sizeof(literal) - 1, LW_UTF8}

// A host without an operating system defines `LW_BARE_METAL`, and these three functions.
#ifdef LW_BARE_METAL
#ifdef __cplusplus
extern "C" {
#endif
// Gives `size` bytes at a multiple of `alignment`, which is a power of two, or null.
void *lw_host_allocate(size_t size, size_t alignment);
// Takes back what `lw_host_allocate` gave for this size and alignment.
void lw_host_free(void *memory, size_t size, size_t alignment);
// Called in place of returning `LW_PANIC`, since nothing can unwind there. It must not return.
void lw_host_fault(void);
#ifdef __cplusplus
}
#endif
#endif

// The outcome of a call. The numbers never change; a later release may add more.
typedef uint32_t lw_status;
enum {
    // Success. A search that ran out of budget or was cancelled is a success too.
    LW_OK = 0,
    // An argument breaks the contract of the call.
    LW_INVALID = 1,
    // A program or problem cannot be read.
    LW_SYNTAX = 2,
    // The input is past one of the stated limits.
    LW_TOO_LARGE = 3,
    // The allocator refused memory.
    LW_OUT_OF_MEMORY = 4,
    // This build or this language lacks the feature.
    LW_UNSUPPORTED = 5,
    // There is nothing to learn from.
    LW_NO_EXAMPLES = 6,
    // Examples with the same inputs have different outputs.
    LW_CONTRADICTION = 7,
    // No program was found, so there is none to use.
    LW_NO_PROGRAM = 8,
    // A callback of the host failed.
    LW_CALLBACK = 9,
    // Another call is using the handle, on another thread or further up this one's stack.
    LW_BUSY = 10,
    // A fault in Likewise. The handles given to the call are disabled, and can only be freed.
    LW_PANIC = 11,
    // The poll callback stopped a call that has no result until it ends.
    LW_CANCELLED = 12,
};

// How text is stored.
typedef uint32_t lw_encoding;
enum {
    // Code units are bytes.
    LW_UTF8 = 0,
    // Code units are `uint16_t`, in the machine's byte order.
    LW_UTF16 = 1,
};

// What a cell holds.
typedef uint32_t lw_kind;
enum {
    // Nothing.
    LW_KIND_BLANK = 0,
    // Text, even if it looks like a number: `007` stays `007`.
    LW_KIND_TEXT = 1,
    // A number.
    LW_KIND_NUMBER = 2,
    // A date, a time of day or both, as days since the host's epoch.
    LW_KIND_DATE_TIME = 3,
    // A length of time, in days.
    LW_KIND_DURATION = 4,
    // True (1) or false (0).
    LW_KIND_BOOLEAN = 5,
    // As an input, a cell that cannot be read. As an output, the program does not apply.
    LW_KIND_ERROR = 6,
};

// Why a cell should be marked. A later release may add reasons.
typedef uint32_t lw_doubt;
enum {
    // It should not be.
    LW_DOUBT_NONE = 0,
    // The program does not apply to the row, so the cell has no value.
    LW_DOUBT_NO_VALUE = 1,
    // Other programs that fit the examples give another value.
    LW_DOUBT_RIVALS = 2,
    // No example resembles the row.
    LW_DOUBT_UNUSUAL = 3,
    // The examples are too few to bear out so involved a program.
    LW_DOUBT_THIN_EVIDENCE = 4,
    // The fill was cancelled before it reached the row, so the cell has no value.
    LW_DOUBT_CANCELLED = 5,
};

// How to read a date such as `03/04/05`.
typedef uint32_t lw_date_order;
enum {
    // As the locale does.
    LW_DATE_ORDER_LOCALE = 0,
    // `12/31/99`
    LW_DATE_ORDER_MONTH_FIRST = 1,
    // `31/12/99`
    LW_DATE_ORDER_DAY_FIRST = 2,
    // `99/12/31`
    LW_DATE_ORDER_YEAR_FIRST = 3,
};

// What parts a number from its fraction.
typedef uint32_t lw_decimal;
enum {
    // As the locale has it.
    LW_DECIMAL_LOCALE = 0,
    // `1.5`
    LW_DECIMAL_POINT = 1,
    // `1,5`
    LW_DECIMAL_COMMA = 2,
};

// How a spreadsheet numbers its days.
typedef uint32_t lw_epoch;
enum {
    // Day 1 is 1 January 1900, and day 60 is a 29 February that never was, as in Excel.
    LW_EPOCH_1900 = 0,
    // Day 0 is 1 January 1904, as in Excel's other date system.
    LW_EPOCH_1904 = 1,
    // Day 0 is 30 December 1899, as in LibreOffice.
    LW_EPOCH_1899 = 2,
};

// Which search runs.
typedef uint32_t lw_strategy;
enum {
    // All that suit the language, interleaved by cost.
    LW_STRATEGY_AUTO = 0,
    // Bottom-up enumeration alone.
    LW_STRATEGY_BEAM = 1,
    // Top-down growth and mutation alone.
    LW_STRATEGY_GENETIC = 2,
    // Working back from the outputs alone.
    LW_STRATEGY_STEPWISE = 3,
};

// How the next question is chosen.
typedef uint32_t lw_policy;
enum {
    // The row whose likeliest output is least likely, until no row is in real doubt.
    LW_POLICY_WEIGHTED = 0,
    // The row whose worst answer eliminates the most hypotheses, until one is left.
    LW_POLICY_MAXIMIN = 1,
    // Any row on which hypotheses differ, picked by a seed.
    LW_POLICY_RANDOM = 2,
};

// How programs that miss examples are ranked. None may miss a confirmed example.
typedef uint32_t lw_objective;
enum {
    // A miss adds to the program's cost, by how far the typed cell is from the expected one.
    LW_OBJECTIVE_SLIPS = 0,
    // The fewest misses, then the least cost.
    LW_OBJECTIVE_ZERO_ONE = 1,
    // The least cost among programs that miss at most `misses` examples.
    LW_OBJECTIVE_BOUNDED = 2,
    // The fewest edits once the worst `misses` examples are set aside, then the least cost.
    LW_OBJECTIVE_TRIMMED = 3,
    // The fewest edits over all the examples, then the least cost.
    LW_OBJECTIVE_EDIT_DISTANCE = 4,
};

// Where the step loop gets its subgoals.
typedef uint32_t lw_step_form;
enum {
    // From the language's inverses, and from the host if it gave any.
    LW_STEP_FORM_SUBGOALS = 0,
    // Nowhere: it runs the single steps that come nearest to the output.
    LW_STEP_FORM_FORWARD = 1,
};

// What a search takes from the proposals.
typedef uint32_t lw_guide;
enum {
    // Their fragments, and which rule they use in which place.
    LW_GUIDE_CONTEXT = 0,
    // Only how often they use each rule: a static prior, to compare with.
    LW_GUIDE_FREQUENCY = 1,
    // Nothing: they are not read, even if one fits.
    LW_GUIDE_NONE = 2,
};

// Why a search ended. Whatever the reason, the result is the best found so far.
typedef uint32_t lw_stop;
enum {
    // It had nothing more worth trying.
    LW_STOP_FINISHED = 0,
    // It reached the limit on steps.
    LW_STOP_STEPS = 1,
    // It reached the limit on bytes, or the allocator refused.
    LW_STOP_BYTES = 2,
    // It reached the limit on programs.
    LW_STOP_PROGRAMS = 3,
    // The poll callback asked it to stop.
    LW_STOP_CANCELLED = 4,
    // It tried every program of the grammar.
    LW_STOP_EXHAUSTED = 5,
};

// The form of an answer.
typedef uint32_t lw_answer_kind;
enum {
    // A person picked the choice at the index `choice`.
    LW_ANSWER_CHOICE = 0,
    // A person gave `value`, which need not be among the choices.
    LW_ANSWER_VALUE = 1,
    // Do not ask about this row again.
    LW_ANSWER_SKIP = 2,
    // `value.text` is a language model's whole reply. It counts for the nearest choice, and for
    // less than a person's answer; if no choice is near, it is refused.
    LW_ANSWER_MODEL = 3,
};

// What to ask a language model for.
typedef uint32_t lw_request_kind;
enum {
    // One program. Send the prompt several times, and add each reply as a proposal.
    LW_REQUEST_PROGRAM = 0,
    // `count` distinct algorithms in plain words.
    LW_REQUEST_ALGORITHMS = 1,
    // A program for each of the `algorithms`.
    LW_REQUEST_PROGRAMS = 2,
    // Another program, given how the session's proposals have failed.
    LW_REQUEST_RETRY = 3,
};

// How much of a proposal could be used.
typedef uint32_t lw_validity;
enum {
    // It is a program of the language as it stands. It may still miss examples.
    LW_PROPOSAL_VALID = 0,
    // It had to be changed, or only parts of it could be kept.
    LW_PROPOSAL_REPAIRED = 1,
    // Nothing in it belongs to the language.
    LW_PROPOSAL_USELESS = 2,
};

// The spreadsheet whose functions and separator a formula has by default.
typedef uint32_t lw_dialect;
enum {
    // Excel for Microsoft 365.
    LW_DIALECT_EXCEL = 0,
    // LibreOffice Calc 7.4 or later.
    LW_DIALECT_LIBREOFFICE = 1,
};

// How examples are dealt into groups.
typedef uint32_t lw_grouping;
enum {
    // Disjoint groups, dealt in turn down the table.
    LW_GROUPING_FIXED = 0,
    // Disjoint groups, shuffled by the seed first.
    LW_GROUPING_HIDDEN = 1,
    // For each example, a group of all the others. These overlap, and so certify nothing.
    LW_GROUPING_LEAVE_ONE_OUT = 2,
    // Halves of the examples, each drawn afresh by the seed. These overlap too.
    LW_GROUPING_SUBSETS = 3,
};

// What a vote shows.
typedef uint32_t lw_verdict;
enum {
    // The winner has a radius of one or more.
    LW_VERDICT_CERTIFIED = 1,
    // Under-specified: the winner leads, but one retyped example might undo that.
    LW_VERDICT_THIN = 2,
    // Under-specified: two ways of filling the column have as many votes.
    LW_VERDICT_TIED = 3,
    // The winner leads well, but among groups that overlap, so nothing is certified.
    LW_VERDICT_UNCERTIFIED = 4,
    // No group found a program, or the vote was stopped.
    LW_VERDICT_NO_WINNER = 5,
};

// What an edit does. Each is a bit of its own, so that a set of them is their sum.
typedef uint32_t lw_edit_kind;
enum {
    // It gives an example another output.
    LW_EDIT_OUTPUT = 1,
    // It gives an example other inputs.
    LW_EDIT_INPUTS = 2,
    // It removes an example.
    LW_EDIT_DELETION = 4,
    // It adds an example on a row that had none.
    LW_EDIT_INSERTION = 8,
};

// Which sets of edits are extended by one more edit.
typedef uint32_t lw_audit_search;
enum {
    // The first `width`.
    LW_AUDIT_BEAM = 0,
    // The first alone.
    LW_AUDIT_GREEDY = 1,
    // All of them.
    LW_AUDIT_EXACT = 2,
};

// How the values of a type cross to and from your callbacks. Two are equal if they cross alike.
typedef uint32_t lw_representation;
enum {
    // Any `int64_t` but the least: the faster of the two. Its cell is the number in decimal.
    LW_REPRESENTATION_INTEGER = 0,
    // Text as long as a cell's, in any format of yours. Its cell is that text.
    LW_REPRESENTATION_TEXT = 1,
};

// Receives a column of outputs. Use one again for batch after batch, and it keeps its memory.
typedef struct lw_cells lw_cells;

// A language of your own, as it is being declared. Its types are the nonterminals of its grammar.
typedef struct lw_grammar lw_grammar;

// The language that programs are written in, with its settings.
typedef struct lw_language lw_language;

// A learned or loaded program. Any number of threads may apply it at once.
typedef struct lw_program lw_program;

// What should this row's output be?
typedef struct lw_question lw_question;

// What a session learned. It never changes.
typedef struct lw_result lw_result;

// What is known about one column to fill. It holds the examples and a bounded sample of the rows,
// so its size does not grow with the table's.
typedef struct lw_session lw_session;

// Chooses among programs that the engine cannot run, such as Python from a model, by their outputs
// alone. Outputs are equal if their texts are, and all errors are equal.
typedef struct lw_space lw_space;

// A problem in SyGuS-IF 1 or 2 whose constraints are all examples. It never changes.
typedef struct lw_sygus lw_sygus;

// A program that the host builds a step at a time. Clone it to keep a beam of them.
typedef struct lw_walk lw_walk;

// Borrowed text, which need not end in a NUL. Text from the library is UTF-8 unless you asked for
// UTF-16, and its `data` is never null. Inside a struct that you free, a NUL does follow it.
typedef struct lw_text {
    // The first code unit; cast it for UTF-16. It may be null if `length` is 0.
    const char *data;
    // In code units.
    size_t length;
    lw_encoding encoding;
} lw_text;

// Text that you own, and free with `lw_string_free`. Only the library makes one.
typedef struct lw_string {
    lw_text text;
} lw_string;

// An error, a reason for doubt or a description. Show `text`, or translate by `code` and fill in
// the arguments. Only the library makes one, and all its parts live until it is freed.
typedef struct lw_message {
    // The whole message in English.
    lw_text text;
    // A key that is stable across releases, such as `examples-conflict`. It is empty in an
    // argument that needs no translation: a number, a header, the text of a cell.
    lw_text code;
    // The English wording, with `{}` where each argument goes.
    lw_text wording;
    // What stands for each `{}`, in order.
    const struct lw_message *const *arguments;
    size_t argument_count;
} lw_message;

// A column of cells, borrowed for the length of a call. Start from zeros, and give its text in one
// of four layouts: `texts`, `offsets`, `wide_offsets` or `views`. The last three are Arrow's.
//
// A cell that is not valid Unicode, lies outside its buffer or is longer than 128 KiB of UTF-8
// reads as `LW_KIND_ERROR`, and fails its own row only.
typedef struct lw_column {
    // How many cells it has.
    size_t length;
    // The text of each cell, wherever it is stored.
    const lw_text *texts;
    // The text of all cells in one piece, for `offsets` and `wide_offsets`.
    lw_text buffer;
    // `length + 1` offsets in code units: cell `i` runs from `offsets[i]` to `offsets[i + 1]`.
    // With UTF-8 this is the fastest layout.
    const uint32_t *offsets;
    // The same in 64 bits.
    const uint64_t *wide_offsets;
    // Arrow's string views, 16 bytes for each cell.
    const void *views;
    // The UTF-8 buffers that `views` refer to.
    const lw_text *view_buffers;
    size_t view_buffer_count;
    // Optional: a bit for each cell, the lowest bit first. A cell whose bit is 0 is blank, unless
    // `kinds` says that it is an error.
    const uint8_t *validity;
    // The bit of `validity` that belongs to the first cell.
    size_t validity_offset;
    // Optional: the `lw_kind` of each cell. Without it, a cell is text, or blank if it has none.
    const uint8_t *kinds;
    // Optional: the value of each cell whose kind has one.
    const double *numbers;
} lw_column;

// One cell, borrowed.
typedef struct lw_cell {
    // What it displays.
    lw_text text;
    // Left at 0, the cell is text, or blank if it has none.
    lw_kind kind;
    // Its value, for the kinds that have one, and otherwise 0.
    double number;
} lw_cell;

// How far each cell of a checked batch can be trusted.
typedef struct lw_marks {
    // `sizeof(lw_marks)`.
    size_t size;
    // How many cells there are.
    size_t length;
    // For each cell, the chance that it is right, from 0 to 1. An example has 1.
    const float *confidences;
    // For each cell, its `lw_doubt`.
    const uint8_t *doubts;
    // The indices of a few doubtful rows of kinds that the sample lacks. Pass each to
    // `lw_session_keep_row` and learn again: they may settle a choice, and can be asked about.
    const size_t *rows_to_keep;
    size_t rows_to_keep_count;
} lw_marks;

// How the host reads and writes numbers and dates. The locale only breaks ties: what a column or
// an example shows comes first.
typedef struct lw_conventions {
    // `sizeof(lw_conventions)`.
    size_t size;
    // Named as in `de`, `en-GB` or `pt_BR.UTF-8`. The default is `en-US`.
    lw_text locale;
    lw_date_order date_order;
    lw_decimal decimal;
    lw_epoch epoch;
    // The first of the hundred years that a two-digit year can mean. The default, 1930, reads `29`
    // as 2029.
    uint32_t pivot;
} lw_conventions;

// How a session learns. The defaults suit a fill that a person is waiting for.
typedef struct lw_options {
    // `sizeof(lw_options)`.
    size_t size;
    // The most bytes that a run holds at one time.
    size_t bytes;
    // The most work steps in a run. A step is about ten nanoseconds of a desktop core.
    uint64_t steps;
    // The most programs that a run enumerates.
    uint64_t programs;
    // The seed of every random choice.
    uint64_t seed;
    lw_strategy strategy;
    lw_policy policy;
    lw_objective objective;
    // For the objectives that name it.
    uint32_t misses;
    // How many terms of one sort and size `LW_STRATEGY_BEAM` keeps at first.
    size_t beam_width;
    // How many programs the genetic search breeds from.
    size_t population;
    // How many partial programs the step loop keeps.
    uint32_t step_beam;
    // The most steps of a program that the step loop builds.
    uint32_t max_steps;
    lw_step_form step_form;
    lw_guide guide;
    // The weights of the signals of `LW_GUIDE_CONTEXT`: that proposals use a rule in the same
    // place, that they repeat it, and that it suits their size. 0 is the default, which is 1, and
    // a negative weight turns a signal off.
    float prefix_weight;
    float reuse_weight;
    float size_weight;
    // Must be 0. It keeps the struct from ending in padding.
    uint32_t reserved;
} lw_options;

// Some rows of a table, borrowed for the length of a call. Rows that you leave out (headers,
// totals, filtered rows) play no part.
typedef struct lw_batch {
    // `sizeof(lw_batch)`.
    size_t size;
    // How many rows it has, which is the length of each column.
    size_t length;
    // The input columns, from the left. A series needs none.
    const lw_column *columns;
    size_t column_count;
    // How many rows of the table come before this batch. A series is a function of position.
    uint64_t first_position;
    // Optional: each row's own position, for rows picked from here and there.
    const uint64_t *positions;
    // Optional: the id by which examples and results name each row. Without it, the position.
    const uint64_t *ids;
} lw_batch;

// What a run has spent.
typedef struct lw_progress {
    // Work steps taken.
    uint64_t steps;
    // Programs enumerated.
    uint64_t programs;
    // Bytes held now.
    size_t bytes;
} lw_progress;

// Called on the searching thread, several times a millisecond, for progress, a deadline or a
// cancel. Return true to go on, or false to end the search with the best result so far.
typedef bool (*lw_poll)(void *context, const lw_progress *progress);

// An example that looks mistyped. The column is filled from the others.
typedef struct lw_suspect {
    // The id of its row.
    uint64_t id;
    // What was typed there.
    lw_cell typed;
    // What the program gives there: an error cell if it does not apply.
    lw_cell expected;
    // The suspicion in words.
    const lw_message *message;
} lw_suspect;

// How learning went. Only the library makes one, and all its parts live until it is freed.
typedef struct lw_summary {
    // Why the search ended.
    lw_stop stop;
    // If not, `lw_result_program` fails with a message that says why.
    bool has_program;
    // Whether the result is good enough to show a person who has not asked for it.
    bool worth_offering;
    // The work that it took.
    lw_progress spent;
    // What the program does in plain words; null if there is none or its language has no words.
    const lw_message *description;
    // The examples that the program does not fit, in the order of the table.
    const lw_suspect *suspects;
    size_t suspect_count;
    // The share of the weight that the program has, then that of each of its rivals.
    const float *weights;
    size_t program_count;
} lw_summary;

// A program within a report.
typedef struct lw_rule {
    // The text for `lw_program_load`; empty if there is no program.
    lw_text program;
    // What it does in plain words, or null.
    const lw_message *description;
} lw_rule;

// An output that some hypotheses give on a row.
typedef struct lw_choice {
    lw_cell value;
    // The share of the hypotheses' weight that gives it, from 0 to 1.
    float weight;
    // The heaviest program that gives it; none if the host runs them.
    lw_rule rule;
} lw_choice;

// A row and the outputs that it might have. Only the library makes one, and all its parts live
// until it is freed.
typedef struct lw_choices {
    // The id of the row.
    uint64_t id;
    // Its input cells, from the left.
    const lw_cell *inputs;
    size_t input_count;
    // Heaviest first. There is none if no program applies, and the right value may be missing.
    const lw_choice *choices;
    size_t choice_count;
} lw_choices;

// An answer to a question.
typedef struct lw_answer {
    lw_answer_kind kind;
    size_t choice;
    lw_cell value;
} lw_answer;

// A request to a language model.
typedef struct lw_request {
    lw_request_kind kind;
    uint32_t count;
    // The reply to `LW_REQUEST_ALGORITHMS`, or a part of it.
    lw_text algorithms;
} lw_request;

// A list of input columns. Only the library makes one.
typedef struct lw_prompt_columns {
    // `sizeof(lw_prompt_columns)`.
    size_t size;
    // Their indices from 0, in ascending order.
    const size_t *columns;
    size_t column_count;
} lw_prompt_columns;

// The report on one reply. Of several programs in a reply, it tells of the best.
typedef struct lw_review {
    lw_validity validity;
    // The program as the engine took it, with `?` for each hole; empty if it is useless.
    lw_text program;
    // The ids of the rows whose examples it fits.
    const uint64_t *fits;
    size_t fit_count;
    // Why it is not valid; null if it is.
    const lw_message *fault;
} lw_review;

// A report for each proposal, in the order they were added. Only the library makes one, and all
// its parts live until it is freed.
typedef struct lw_reviews {
    const lw_review *reviews;
    size_t review_count;
} lw_reviews;

// What a program is. Only the library makes one, and all its parts live until it is freed.
typedef struct lw_details {
    // The name of its language.
    lw_text language;
    // The program as an s-expression of that language.
    lw_text expression;
    // What it does in plain words; null if its language has none.
    const lw_message *description;
    // How many input columns a row must have.
    size_t width;
    // The input columns that it reads, in order.
    const size_t *columns;
    size_t column_count;
    // The names of the input columns that it was learned on, if the host gave any.
    const lw_text *headers;
    size_t header_count;
    // The name of the column that it fills, or empty.
    lw_text output_header;
    // The spreadsheet number format that shows a typed output as its text, or empty.
    lw_text number_format;
} lw_details;

// The spreadsheet that a formula is for, and where the row lies in it.
typedef struct lw_spreadsheet {
    // `sizeof(lw_spreadsheet)`.
    size_t size;
    lw_dialect dialect;
    // The sheet's number for the table's first row, from which a series counts. The default is 2.
    uint32_t first_row;
    // How the formula refers to each input, such as `C5` or `[@Name]`. The default is columns A,
    // B and so on, on the first row.
    const lw_text *references;
    size_t reference_count;
    // If not null, all that it has of the functions that not every spreadsheet does: `LET`,
    // `TEXTBEFORE`, `REGEX` and so on.
    const lw_text *functions;
    size_t function_count;
    // What goes between arguments: `','` or `';'`.
    uint32_t separator;
    // Not 0 if it reads and shows `1,5` for one and a half.
    uint32_t decimal_comma;
    // Not 0 if its `TEXT` takes codes, or gives names, in a language other than English.
    uint32_t is_localised;
    // Must be 0. It keeps the struct from ending in padding.
    uint32_t reserved;
} lw_spreadsheet;

// Where the programs of a space stand. Only the library makes one, and all its parts live until
// it is freed.
typedef struct lw_standing {
    // How many different behaviours are left.
    size_t hypotheses;
    // The heaviest program of the heaviest behaviour, or `SIZE_MAX` if all are eliminated.
    size_t best;
    // Each program's share of the weight: 0 if it is eliminated.
    const float *weights;
    size_t program_count;
} lw_standing;

// One step of a program, with its values.
typedef struct lw_step {
    // The step as an s-expression. In an explanation, `#1` stands for the first step.
    lw_text text;
    // What it gives in plain words, or null.
    const lw_message *description;
    // What it gives on each row: an error cell where it does not apply.
    const lw_cell *values;
} lw_step;

// Some steps. Only the library makes one, and all its parts live until it is freed.
typedef struct lw_steps {
    const lw_step *steps;
    size_t step_count;
    // How many values each step has.
    size_t row_count;
} lw_steps;

// What the steps of a walk leave to do, on the rows that have an example. Only the library makes
// one, and all its parts live until it is freed.
typedef struct lw_walk_task {
    // The id of each row.
    const uint64_t *ids;
    size_t row_count;
    // The columns that the next step may read as `x0`, `x1` and so on, one after another. The
    // values of each step join them, except in `robustfill`.
    const lw_cell *inputs;
    size_t column_count;
    // What is still to be made. In `robustfill`, the text of each step comes off the front.
    const lw_cell *outputs;
} lw_walk_task;

// How a vote is held.
typedef struct lw_vote_options {
    // `sizeof(lw_vote_options)`.
    size_t size;
    lw_grouping grouping;
    // How many groups there are. The default gives each about two examples.
    uint32_t groups;
    // For the groupings that name it.
    uint64_t seed;
} lw_vote_options;

// One group's part in a vote.
typedef struct lw_ballot {
    // The rows of its examples.
    const uint64_t *ids;
    size_t id_count;
    // What it learned. With no program, it casts no vote.
    lw_rule rule;
    // Whether that gives the winning cell on every row to fill.
    bool agrees;
} lw_ballot;

// The outcome of a vote. Only the library makes one, and all its parts live until it is freed.
typedef struct lw_vote {
    lw_verdict verdict;
    // `LW_STOP_FINISHED`, or why there was no count.
    lw_stop stop;
    // The verdict in words.
    const lw_message *message;
    // The simplest program that gives the winning cells. It need not agree with that of a fill.
    lw_rule winner;
    // If up to this many examples are given any other outputs, the same vote gives the same text
    // on every row to fill. That does not make the cells right, nor cover other rows or edits of
    // other kinds. It is 0 unless the verdict is `LW_VERDICT_CERTIFIED`.
    size_t radius;
    // The votes for the winning cells.
    size_t votes;
    // The most votes for any other cells.
    size_t runner_up;
    // How many rows to fill the programs were compared on.
    size_t rows;
    const lw_ballot *ballots;
    size_t ballot_count;
} lw_vote;

// One filled cell that would be different. An error cell stands for no value.
typedef struct lw_change {
    // The id of its row.
    uint64_t id;
    lw_cell before;
    lw_cell after;
    // The change in words.
    const lw_message *message;
} lw_change;

// The filled cells that would be different.
typedef struct lw_changes {
    // How many there are in the whole table.
    size_t total;
    // The first 64 at most, in the order of the table.
    const lw_change *listed;
    size_t listed_count;
} lw_changes;

// A program that would fill some cells differently.
typedef struct lw_rival {
    lw_rule rule;
    // The ids of the examples on which it and the winner disagree. Their number is the margin.
    const uint64_t *separating;
    size_t separating_count;
    // The fewest of those that, retyped as it has them, make it tie or beat the winner by misses
    // and then by cost; `SIZE_MAX` if no number would. A real fill may differ: see `finding`.
    size_t threshold;
    lw_changes changes;
} lw_rival;

// An edit to one row's example. It is only ever tried on a copy of the session.
typedef struct lw_edit {
    lw_edit_kind kind;
    // The id of the row.
    uint64_t id;
    // Its input cells after the edit, from the left.
    const lw_cell *inputs;
    size_t input_count;
    // The example's output after the edit, or the one that a deletion removes.
    lw_cell output;
    // The edit in words.
    const lw_message *message;
} lw_edit;

// Edits that change the fill. This is no forecast: they were made, and the column filled again.
typedef struct lw_finding {
    // Each on a row of its own, in the order of the table.
    const lw_edit *edits;
    size_t edit_count;
    // What then fills the column.
    lw_rule rule;
    // The cells that change, not counting those in the edited rows.
    lw_changes changes;
    // The finding in words.
    const lw_message *message;
} lw_finding;

// How firmly the examples hold the winning program against the rivals that were found. Only the
// library makes one, and all its parts live until it is freed.
typedef struct lw_margins {
    // Unless it is `LW_STOP_FINISHED`, some of what follows is missing.
    lw_stop stop;
    bool has_row_to_label;
    // The id of the row where one more example would raise the margin most.
    uint64_t row_to_label;
    // The closest rivals, the closest first.
    const lw_rival *rivals;
    size_t rival_count;
    // How many rivals were found and compared. There may be others.
    size_t rivals_found;
    // The fewest examples that were seen to change the fill when retyped as a rival has them, or
    // null.
    const lw_finding *finding;
} lw_margins;

// What an audit tries. The defaults suit one that a person is waiting for.
typedef struct lw_audit_options {
    // `sizeof(lw_audit_options)`.
    size_t size;
    // Optional: audits the cells that this vote gives, in place of those of a fill.
    const lw_vote_options *vote;
    // The work after which no further set of the same size is tried. `UINT64_MAX` tries them all.
    uint64_t steps;
    // The most edits in a set.
    uint32_t max_edits;
    // The sum of the `lw_edit_kind`s to try. The default is all of them.
    uint32_t kinds;
    // The most edits of each kind for each example.
    uint32_t replacements;
    lw_audit_search search;
    uint32_t width;
    // Unless it is 0, sets are tried in the order of the pool, not the likeliest first.
    uint32_t unranked;
} lw_audit_options;

// What an audit found, and how much it tried. To find nothing proves nothing beyond that. Only the
// library makes one, and all its parts live until it is freed.
typedef struct lw_audit {
    // `LW_STOP_STEPS` if it found nothing and left some sets untried for want of steps.
    lw_stop stop;
    // The outcome in words.
    const lw_message *message;
    // The smallest set of edits that was seen to change the fill, or null.
    const lw_finding *finding;
    // The single edits that the sets were made from. Confirmed examples are left alone.
    const lw_edit *pool;
    size_t pool_count;
    // How many sets it made, and learned again with.
    size_t tried;
    // Every set of up to this many edits from the pool was tried, and none changed the fill.
    // A set that leaves the same program on the sample is not tried on the whole table.
    size_t cleared;
} lw_audit;

// A value of one of your types. Only the field of the type's representation counts.
typedef struct lw_value {
    int64_t integer;
    lw_text text;
} lw_value;

// Sets `result`, which starts as 0 and "", and returns true, or returns false if it does not apply.
// The arguments' texts are UTF-8 and live until it returns. The result's text may be a part of
// them, or lie in a buffer of yours: it is copied before this thread calls you again.
//
// It must give the same result for the same arguments, and is called on any thread that learns or
// applies a program. `context` must outlive all that is made from the grammar.
typedef bool (*lw_callback)(void *context, const lw_value *arguments, lw_value *result);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library that is running, such as "0.1.0". It lives for ever.
const char *lw_version(void);

// ---- Text and messages --------------------------------------------------------------------------
//
// Copies `text` into `encoding`, for a host that wants a message or a formula in UTF-16.
lw_status lw_string_new(lw_text text, lw_encoding encoding, lw_string **out, lw_message **error);

// Frees a string.
void lw_string_free(lw_string *string);

// Frees a message, with its arguments.
void lw_message_free(lw_message *message);

// ---- Outputs ------------------------------------------------------------------------------------
//
// Makes an empty column of outputs.
lw_status lw_cells_new(lw_cells **out, lw_message **error);

// Frees the cells.
void lw_cells_free(lw_cells *cells);

// Lends the whole column, in `encoding`, until the cells are next written or freed.
//
// It has `buffer`, `offsets`, `kinds`, and a `validity` whose bit is 0 where the program does not
// apply, so it is an Arrow string array as it stands. It has `numbers` if any cell has one. It may
// be the input of another call, even of one that writes to these cells.
lw_status lw_cells_column(lw_cells *cells, lw_encoding encoding, lw_column *out,
                          lw_message **error);

// Lends the cell at `index`, until the cells are next written or freed.
lw_status lw_cells_get(const lw_cells *cells, size_t index, lw_cell *out, lw_message **error);

// Lends the marks that `lw_result_check` or `lw_session_fill` left with the cells, until the cells
// are next written or freed.
lw_status lw_cells_marks(const lw_cells *cells, lw_marks *out, lw_message **error);

// Gives a reason for doubt in words.
lw_status lw_doubt_message(lw_doubt doubt, lw_message **out, lw_message **error);

// ---- Languages ----------------------------------------------------------------------------------
//
// Makes the language called `name`, such as `sheet`, with its default settings.
lw_status lw_language_new(lw_text name, lw_language **out, lw_message **error);

// Makes the language `deepcoder`, in which no step may give an integer further from 0 than
// `bound`. `lw_language_new` gives it the bound 50.
lw_status lw_language_new_deepcoder(uint32_t bound, lw_language **out, lw_message **error);

// Frees a language. The sessions and programs made with it are not affected.
void lw_language_free(lw_language *language);

// Makes the language of spreadsheet fills, for a host with these conventions. Null is the default.
lw_status lw_language_new_sheet(const lw_conventions *conventions, lw_language **out,
                                lw_message **error);

// ---- Sessions -----------------------------------------------------------------------------------
//
// Makes a session with no rows and default options. A null `language` is `sheet`.
lw_status lw_session_new(const lw_language *language, lw_session **out, lw_message **error);

// Makes a copy that goes its own way, such as one for a worker thread.
lw_status lw_session_clone(const lw_session *session, lw_session **out, lw_message **error);

// Frees a session.
void lw_session_free(lw_session *session);

// Replaces all the options. Null restores the defaults.
lw_status lw_session_set_options(lw_session *session, const lw_options *options,
                                 lw_message **error);

// Names the input columns, for descriptions, prompts and saved programs.
lw_status lw_session_set_headers(lw_session *session, const lw_text *names, size_t count,
                                 lw_message **error);

// Names the column to fill.
lw_status lw_session_set_output_header(lw_session *session, lw_text name, lw_message **error);

// Shows the session more of the table, of which it keeps a sample. How the rows are cut into
// batches makes no difference.
lw_status lw_session_add_rows(lw_session *session, const lw_batch *rows, lw_message **error);

// Puts the row at `index` in the sample for good, such as one of `lw_marks.rows_to_keep`.
lw_status lw_session_keep_row(lw_session *session, const lw_batch *rows, size_t index,
                              lw_message **error);

// Forgets the rows, as when the table has been edited. The examples stay.
lw_status lw_session_clear_rows(lw_session *session, lw_message **error);

// Says what the row at `index` should give, replacing any example for the row with that id.
lw_status lw_session_set_example(lw_session *session, const lw_batch *rows, size_t index,
                                 lw_cell output, lw_message **error);

// Takes each cell of a partly filled column, unless it is blank, as the example for its row. The
// column may end before the rows do. If an example is refused, those above it stay.
lw_status lw_session_set_examples(lw_session *session, const lw_batch *rows,
                                  const lw_column *outputs, lw_message **error);

// Says that a person has vouched for the example in the row with this id, so it is no slip.
lw_status lw_session_confirm_example(lw_session *session, uint64_t id, lw_message **error);

// Adds a language model's raw reply, as a hint for the search.
lw_status lw_session_add_proposal(lw_session *session, lw_text reply, lw_message **error);

// Forgets every proposal.
lw_status lw_session_clear_proposals(lw_session *session, lw_message **error);

// Finds the programs that explain the examples, and weighs them. `poll` may be null.
//
// It fails if there is no example, or if two contradict each other and nothing shows which is the
// slip. A search that is cancelled, runs out or finds nothing is a success, and the session stays
// usable: see `lw_result_summary`.
lw_status lw_session_learn(lw_session *session, lw_poll poll, void *context, lw_result **out,
                           lw_message **error);

// Fills the whole of `table`, which takes the place of any rows added before, into `cells`.
//
// It learns, checks every row, and learns again if that turns up kinds of row that the sample
// lacked. It fails as `lw_session_learn` does, and with `LW_NO_PROGRAM` if it has nothing to fill
// with. `poll` may be null, and so may `out` if the cells are all that you want.
//
// If `poll` cancels, a few thousand rows are still filled with the best program so far. Any others
// are left empty, and marked `LW_DOUBT_CANCELLED`.
lw_status lw_session_fill(lw_session *session, const lw_batch *table, lw_poll poll, void *context,
                          lw_cells *cells, lw_result **out, lw_message **error);

// ---- Results ------------------------------------------------------------------------------------
//
// Says why the search ended, what it found, and which examples look mistyped.
lw_status lw_result_summary(const lw_result *result, lw_summary **out, lw_message **error);

// Frees a summary.
void lw_summary_free(lw_summary *summary);

// Gives the heaviest program, or fails with `LW_NO_PROGRAM`.
lw_status lw_result_program(const lw_result *result, lw_program **out, lw_message **error);

// Gives the program at `index` of `lw_summary.weights`: the heaviest at 0, then its rivals.
lw_status lw_result_program_at(const lw_result *result, size_t index, lw_program **out,
                               lw_message **error);

// Replaces `cells` with one cell for each row, and with marks: see `lw_cells_marks`. A row with an
// example gets it as it was typed. The rows need not have been seen before.
lw_status lw_result_check(const lw_result *result, const lw_batch *rows, lw_cells *cells,
                          lw_message **error);

// Gives the values that the program and its rivals have on the row at `index`.
lw_status lw_result_alternatives(const lw_result *result, const lw_batch *rows, size_t index,
                                 lw_choices **out, lw_message **error);

// Frees a result.
void lw_result_free(lw_result *result);

// Frees the choices.
void lw_choices_free(lw_choices *choices);

// ---- Questions and answers ----------------------------------------------------------------------
//
// Gives the question that would settle most, or null if none is worth asking.
lw_status lw_result_question(const lw_result *result, lw_question **out, lw_message **error);

// Gives the row that the question is about, and the outputs to choose from.
lw_status lw_question_choices(const lw_question *question, lw_choices **out, lw_message **error);

// Frees a question.
void lw_question_free(lw_question *question);

// Takes an answer, in place of any earlier one for that row. Learn again to see its effect.
//
// A person's answer becomes a confirmed example. A model's answer only shifts the weights. That
// or a skip is ignored if the row has been given an example since.
lw_status lw_session_answer(lw_session *session, const lw_question *question, lw_answer answer,
                            lw_message **error);

// Says how the cell that is being typed in the row at `index` begins, in place of anything known
// about that row. It narrows the hypotheses, and is never taken for an example or a slip.
lw_status lw_session_set_prefix(lw_session *session, const lw_batch *rows, size_t index,
                                lw_text prefix, lw_message **error);

// Takes back the answer, prefix or example for the row with this id, if it has one.
lw_status lw_session_retract(lw_session *session, uint64_t id, lw_message **error);

// Says in plain language what the column should hold. Only prompts use it.
lw_status lw_session_set_instruction(lw_session *session, lw_text instruction, lw_message **error);

// Gives the text that puts `question` to a language model, whose reply is an `LW_ANSWER_MODEL`.
lw_status lw_session_prompt(const lw_session *session, const lw_question *question, lw_string **out,
                            lw_message **error);

// ---- Proposals ----------------------------------------------------------------------------------
//
// Gives the text that asks a language model for proposals, with the instruction and the cells
// of `lw_session_prompt_columns` quoted as data. Pass each reply to `lw_session_add_proposal`.
lw_status lw_session_proposal_prompt(const lw_session *session, lw_request request, lw_string **out,
                                     lw_message **error);

// Sets the input columns that every prompt of the session shows, by index from 0. With a `count`
// of 0, prompts show no input. Learning still reads every column.
//
// An index past the rows' columns gives `LW_INVALID`: here if the session has rows, and otherwise
// from `lw_session_proposal_prompt`.
lw_status lw_session_set_prompt_columns(lw_session *session, const size_t *columns, size_t count,
                                        lw_message **error);

// Restores the default selection of the columns that prompts show.
lw_status lw_session_reset_prompt_columns(lw_session *session, lw_message **error);

// Gives the input columns that `lw_session_proposal_prompt` shows. Unless the host has set them, a
// `sheet` session selects those that may bear on the output, which takes one search within the
// default limits. Other languages show all their inputs. It fails if there is no example.
lw_status lw_session_prompt_columns(const lw_session *session, lw_prompt_columns **out,
                                    lw_message **error);

// Frees the list.
void lw_prompt_columns_free(lw_prompt_columns *columns);

// Reads, repairs and runs each proposal, and reports on them. `poll` may be null.
//
// It fails if there is no example, with `LW_TOO_LARGE` if a limit stops it, or `LW_CANCELLED`.
lw_status lw_session_review_proposals(const lw_session *session, lw_poll poll, void *context,
                                      lw_reviews **out, lw_message **error);

// Frees the reports.
void lw_reviews_free(lw_reviews *reviews);

// Gives the session's fragments that are part of the program in `result`, as text to keep. The
// texts of several sessions can be joined. They may hold constants from the examples.
lw_status lw_session_useful_fragments(const lw_session *session, const lw_result *result,
                                      lw_string **out, lw_message **error);

// Takes fragments that earlier sessions saved, to guide the search even without proposals.
lw_status lw_session_add_fragments(lw_session *session, lw_text saved, lw_message **error);

// Forgets the fragments that the session was given.
lw_status lw_session_clear_fragments(lw_session *session, lw_message **error);

// ---- Programs -----------------------------------------------------------------------------------
//
// Replaces `cells` with one cell for each row: an error cell where the program does not apply.
lw_status lw_program_apply(const lw_program *program, const lw_batch *rows, lw_cells *cells,
                           lw_message **error);

// Says what the program does, and what it needs.
lw_status lw_program_details(const lw_program *program, lw_details **out, lw_message **error);

// Frees the details.
void lw_details_free(lw_details *details);

// Gives the program as readable text, which this and every later release can load.
lw_status lw_program_save(const lw_program *program, lw_string **out, lw_message **error);

// Reads what `lw_program_save` wrote. A null `language` is the one that the text names, with its
// default settings.
lw_status lw_program_load(const lw_language *language, lw_text saved, lw_program **out,
                          lw_message **error);

// Frees a program.
void lw_program_free(lw_program *program);

// ---- Formulas -----------------------------------------------------------------------------------
//
// Gives the program as a formula, checked to give the same text on `rows`. Where there is none,
// the status is `LW_UNSUPPORTED`. A null `spreadsheet` is English Excel.
lw_status lw_program_formula(const lw_program *program, const lw_spreadsheet *spreadsheet,
                             const lw_batch *rows, lw_string **out, lw_message **error);

// ---- Programs that the host runs itself ---------------------------------------------------------
//
// `outputs` has a column for each program, with an error cell where it failed. `weights` has a
// positive prior weight for each program, on any scale, or is empty for equal weights.
lw_status lw_space_new(const lw_batch *outputs, const float *weights, size_t weight_count,
                       lw_space **out, lw_message **error);

// Frees a space.
void lw_space_free(lw_space *space);

// Says how questions are chosen. `seed` is for `LW_POLICY_RANDOM`.
lw_status lw_space_set_policy(lw_space *space, lw_policy policy, uint64_t seed, lw_message **error);

// Eliminates the programs that do not give `output` on the row with this id.
lw_status lw_space_set_example(lw_space *space, uint64_t id, lw_cell output, lw_message **error);

// Gives the question that would settle most, which has no inputs, or null if none is worth asking.
lw_status lw_space_question(const lw_space *space, lw_question **out, lw_message **error);

// Gives the text that puts `question` to a language model. `inputs` has the table's rows in the
// same order, and `instruction` may be empty.
lw_status lw_space_prompt(const lw_space *space, const lw_question *question,
                          const lw_batch *inputs, lw_text instruction, lw_string **out,
                          lw_message **error);

// Takes an answer, in place of any earlier one for that row. A value that no program gives
// eliminates them all. A skip or a model's answer never replaces a person's.
lw_status lw_space_answer(lw_space *space, const lw_question *question, lw_answer answer,
                          lw_message **error);

// Takes back the answer or example for the row with this id, if it has one.
lw_status lw_space_retract(lw_space *space, uint64_t id, lw_message **error);

// Gives the outputs that the remaining programs have on the row with this id.
lw_status lw_space_alternatives(const lw_space *space, uint64_t id, lw_choices **out,
                                lw_message **error);

// Says which programs are left, and which is best.
lw_status lw_space_standing(const lw_space *space, lw_standing **out, lw_message **error);

// Frees a standing.
void lw_standing_free(lw_standing *standing);

// ---- Steps --------------------------------------------------------------------------------------
//
// Gives the program as steps with their values on `rows`, each after the steps that it reads.
lw_status lw_program_explain(const lw_program *program, const lw_batch *rows, lw_steps **out,
                             lw_message **error);

// Frees the steps.
void lw_steps_free(lw_steps *steps);

// Takes each cell of a partly filled column, unless it is blank, as what an intermediate step
// should give on its row. Subgoals are numbered from 0 in the order in which a program would reach
// them. A wrong one costs time and never the answer. The column may end before the rows do.
lw_status lw_session_set_subgoal(lw_session *session, size_t subgoal, const lw_batch *rows,
                                 const lw_column *values, lw_message **error);

// Forgets every subgoal.
lw_status lw_session_clear_subgoals(lw_session *session, lw_message **error);

// Starts a walk on the session's examples and options as they are now.
lw_status lw_walk_new(const lw_session *session, lw_walk **out, lw_message **error);

// Makes a copy that goes its own way.
lw_status lw_walk_clone(const lw_walk *walk, lw_walk **out, lw_message **error);

// Frees a walk.
void lw_walk_free(lw_walk *walk);

// Gives the task that is left, for a model to look at.
lw_status lw_walk_current_task(const lw_walk *walk, lw_walk_task **out, lw_message **error);

// Frees the task.
void lw_walk_task_free(lw_walk_task *task);

// Solves what is left of the task, and gives the first step of each solution, the likeliest
// first. Their values are the subgoals. `poll` may be null.
lw_status lw_walk_subgoals(const lw_walk *walk, lw_poll poll, void *context, lw_steps **out,
                           lw_message **error);

// Gives the steps that reach `subgoal` or else come nearest to it, the best first. It has a cell
// for each row of the task, or an error cell where it says nothing. If it is null, they are the
// single steps that come nearest to the outputs. `poll` may be null.
lw_status lw_walk_suggest_steps(const lw_walk *walk, const lw_column *subgoal, lw_poll poll,
                                void *context, lw_steps **out, lw_message **error);

// Runs a step, written as an s-expression on the task's inputs, and updates the task. If the step
// cannot be read, does not apply to every example or departs from an output, nothing changes.
lw_status lw_walk_take(lw_walk *walk, lw_text step, lw_message **error);

// Gives the whole program once the steps give every output, and `LW_NO_PROGRAM` until then.
lw_status lw_walk_program(const lw_walk *walk, lw_program **out, lw_message **error);

// ---- Votes, margins and audits ------------------------------------------------------------------
//
// Deals the examples into groups, learns a program from each, and has those vote on the rows of
// `table` that have no example. Each group gets the whole of the session's limits, and none of its
// proposals, subgoals, hints or kept rows. `options` and `poll` may be null.
lw_status lw_session_vote(const lw_session *session, const lw_batch *table,
                          const lw_vote_options *options, lw_poll poll, void *context,
                          lw_vote **out, lw_message **error);

// Frees a vote.
void lw_vote_free(lw_vote *vote);

// Fills `table`, and measures how firmly the examples hold the result against its rivals. It fails
// as `lw_session_fill` does, and if no row is left to fill. `poll` may be null.
lw_status lw_session_margins(const lw_session *session, const lw_batch *table, lw_poll poll,
                             void *context, lw_margins **out, lw_message **error);

// Frees the margins.
void lw_margins_free(lw_margins *margins);

// Fills `table`, and looks for the fewest edits to the examples that change the result. It fails
// as `lw_session_margins` does. `options` and `poll` may be null.
lw_status lw_session_audit(const lw_session *session, const lw_batch *table,
                           const lw_audit_options *options, lw_poll poll, void *context,
                           lw_audit **out, lw_message **error);

// Frees an audit.
void lw_audit_free(lw_audit *audit);

// ---- SyGuS problems -----------------------------------------------------------------------------
//
// Reads the text of a problem. It needs the feature `smt`. Another kind of specification is
// `LW_UNSUPPORTED`, and examples that no function could fit are `LW_CONTRADICTION`.
lw_status lw_sygus_new(lw_text text, lw_sygus **out, lw_message **error);

// Frees a problem. The sessions and languages made from it are not affected.
void lw_sygus_free(lw_sygus *problem);

// Makes a session with the problem's examples, all confirmed. Until its options are replaced, it
// may use 256 MiB and the work of about a minute.
lw_status lw_sygus_session(const lw_sygus *problem, lw_session **out, lw_message **error);

// Makes the language of the problem's signature, macros and grammar, for rows of your own.
lw_status lw_sygus_language(const lw_sygus *problem, lw_language **out, lw_message **error);

// Gives what a SyGuS solver prints for a result of that language: the function's `define-fun`
// between brackets, `infeasible` if the whole grammar was tried, and otherwise `fail`.
lw_status lw_sygus_answer(const lw_sygus *problem, const lw_result *result, lw_string **out,
                          lw_message **error);

// ---- A language of your own ---------------------------------------------------------------------
//
// Makes a grammar with nothing in it. It needs the feature `host`.
lw_status lw_grammar_new(lw_grammar **out, lw_message **error);

// Frees a grammar. The languages made from it are not affected.
void lw_grammar_free(lw_grammar *grammar);

// Adds a type. Types are numbered from 0 as they are added, so an enum of yours can name them.
lw_status lw_grammar_add_type(lw_grammar *grammar, lw_representation representation,
                              lw_message **error);

// Lets programs read an input column as a value of a type, under the name `x0`, `x1`, and so on.
lw_status lw_grammar_add_input(lw_grammar *grammar, size_t column, size_t of, lw_message **error);

// Adds a constant of an integer type.
lw_status lw_grammar_add_integer(lw_grammar *grammar, int64_t value, size_t of, lw_message **error);

// Adds a constant of a text type.
lw_status lw_grammar_add_text(lw_grammar *grammar, lw_text value, size_t of, lw_message **error);

// Adds an operator on up to eight arguments of the given types, which programs write as
// `(name arguments...)`, or as `name` if it has none. `out`, if not null, gets its number.
lw_status lw_grammar_add_operator(lw_grammar *grammar, lw_text name, const size_t *arguments,
                                  size_t argument_count, size_t result, lw_callback callback,
                                  void *context, size_t *out, lw_message **error);

// Adds `(name test yes no)`, which is `yes` where `test` is the integer 1 and `no` elsewhere.
// With one on the type of whole programs, the search can split the examples into cases.
lw_status lw_grammar_add_conditional(lw_grammar *grammar, lw_text name, size_t test, size_t of,
                                     lw_message **error);

// Adds `(name left right)`, which joins two texts. The search then spells outputs piece by piece.
lw_status lw_grammar_add_concatenation(lw_grammar *grammar, lw_text name, size_t of,
                                       lw_message **error);

// Says that swapping the two arguments of the operator with this number never changes its value.
lw_status lw_grammar_set_commutative(lw_grammar *grammar, size_t number, lw_message **error);

// Lets the search work back through the operator with this number. The callback gets a result and
// then the other arguments in order, and gives what `argument`, counted from 0, must be. It may
// guess: a program is always checked by running it.
lw_status lw_grammar_add_inverse(lw_grammar *grammar, size_t number, size_t argument,
                                 lw_callback callback, void *context, lw_message **error);

// Makes the language, as declared so far, whose programs give a value of the type `result`.
lw_status lw_grammar_language(const lw_grammar *grammar, size_t result, lw_language **out,
                              lw_message **error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif // LIKEWISE_H
