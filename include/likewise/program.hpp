// Languages, and programs with no session behind them.

#ifndef LIKEWISE_PROGRAM_HPP
#define LIKEWISE_PROGRAM_HPP

#include "table.hpp"

namespace likewise {

// How the host reads and writes numbers and dates. Set any field of `lw_conventions`.
struct Conventions : lw_conventions {
    Conventions() : lw_conventions() { size = sizeof(lw_conventions); }
};

// The language that programs are written in, with its settings.
class Language : public detail::Handle<lw_language, lw_language_free> {
public:
    using Handle::Handle;

    // The language of this name, such as `sheet`, with its default settings.
    explicit Language(Text name) : Handle(create(lw_language_new, name)) {}

    // The language of spreadsheet fills.
    explicit Language(const Conventions &conventions)
        : Handle(create(lw_language_new_sheet, &conventions)) {}

    // Its handle. In C a null language is the default, so one that has been moved from throws here.
    const lw_language *checked() const {
        if (!get()) throw Error(LW_INVALID, Message());
        return get();
    }
};

// What a program does, and what it needs. See `lw_details`.
struct Details {
    std::string language;
    std::string expression;
    std::optional<Message> description;
    size_t width;
    std::vector<size_t> columns;
    std::vector<std::string> headers;
    std::string output_header;
    std::string number_format;
};

// A learned or loaded program. Any number of threads may apply it at once.
class Program : public detail::Handle<lw_program, lw_program_free> {
public:
    using Handle::Handle;

    // Reads what `save` wrote.
    static Program load(Text saved) { return Program(create(lw_program_load, nullptr, saved)); }
    static Program load(Text saved, const Language &language) {
        return Program(create(lw_program_load, language.checked(), saved));
    }

    std::string save() const { return detail::make_string(lw_program_save, get()); }

    // The program as a formula that gives the same text on `rows`. It throws if there is none.
    std::string formula(const Rows &rows, lw_spreadsheet spreadsheet = {}) const {
        spreadsheet.size = sizeof spreadsheet;
        return detail::make_string(lw_program_formula, get(), &spreadsheet, rows.get());
    }

    // One cell for each row: an error cell where the program does not apply.
    Cells apply(const Rows &rows) const {
        Cells cells;
        apply(rows, cells);
        return cells;
    }

    // The same into cells that keep their memory from batch to batch.
    void apply(const Rows &rows, Cells &cells) const {
        cells.write(lw_program_apply, get(), rows.get());
    }

    Details details() const {
        const auto it = detail::make<lw_details, lw_details_free>(lw_program_details, get());
        return {detail::string(it->language),
                detail::string(it->expression),
                detail::optional_message(it->description),
                it->width,
                {it->columns, it->columns + it->column_count},
                detail::vector(it->headers, it->header_count, detail::string),
                detail::string(it->output_header),
                detail::string(it->number_format)};
    }
};

} // namespace likewise

#endif
