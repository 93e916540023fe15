// Cells, columns and rows going in, and a column of outputs coming back.

#ifndef LIKEWISE_TABLE_HPP
#define LIKEWISE_TABLE_HPP

#include "call.hpp"

#include <cstddef>
#include <initializer_list>
#include <iterator>

namespace likewise {

enum class Kind : uint8_t {
    Blank = LW_KIND_BLANK,
    Text = LW_KIND_TEXT,
    Number = LW_KIND_NUMBER,
    DateTime = LW_KIND_DATE_TIME,
    Duration = LW_KIND_DURATION,
    Boolean = LW_KIND_BOOLEAN,
    // As an input, a cell that cannot be read. As an output, the program does not apply.
    Error = LW_KIND_ERROR,
};

template <class String>
struct BasicCell {
    // What it displays.
    String text;
    Kind kind = Kind::Text;
    // Its value, for the kinds that have one.
    double number = 0;
};

using Cell = BasicCell<std::string>;
using CellView = BasicCell<std::string_view>;

// A parameter that takes a cell, or any string for a cell of text.
class Value : public lw_cell {
public:
    template <class String, std::enable_if_t<std::is_convertible_v<const String &, Text>, int> = 0>
    Value(const String &string) : Value(Text(string), Kind::Text, 0) {}

    template <class String>
    Value(const BasicCell<String> &cell) : Value(Text(cell.text), cell.kind, cell.number) {}

private:
    Value(const Text &shown, Kind of_kind, double value) : lw_cell() {
        text = shown;
        kind = static_cast<lw_kind>(of_kind);
        number = value;
    }
};

// A column of inputs or examples.
class Column {
public:
    // Copies any range of cells, or of UTF-8 or UTF-16 strings.
    template <class Range, class = decltype(Value(*std::begin(std::declval<const Range &>()))),
              class = decltype(std::end(std::declval<const Range &>()))>
    Column(const Range &cells) {
        for (const auto &cell : cells) append(Value(cell));
    }

    Column(std::initializer_list<std::string_view> cells) {
        for (const auto &cell : cells) append(Value(cell));
    }

    // Reads the host's own storage, which must outlive this, in place.
    explicit Column(const lw_column &borrowed) : borrowed_(borrowed) {}

    lw_column get() const noexcept {
        if (borrowed_) return *borrowed_;
        lw_column column{};
        column.length = kinds_.size();
        column.buffer = utf16_.empty() ? Text(utf8_) : Text(utf16_);
        column.wide_offsets = offsets_.data();
        column.kinds = kinds_.data();
        column.numbers = numbers_.data();
        return column;
    }

private:
    // A range has one type of item, so a column uses one of the two buffers.
    void append(const lw_cell &cell) {
        const lw_text &text = cell.text;
        if (text.encoding == LW_UTF8)
            utf8_.append(text.data, text.length);
        else
            utf16_.append(reinterpret_cast<const char16_t *>(text.data), text.length);
        offsets_.push_back(offsets_.back() + text.length);
        kinds_.push_back(static_cast<uint8_t>(cell.kind));
        numbers_.push_back(cell.number);
    }

    std::optional<lw_column> borrowed_;
    std::string utf8_;
    std::u16string utf16_;
    std::vector<uint64_t> offsets_{0};
    std::vector<uint8_t> kinds_;
    std::vector<double> numbers_;
};

// Some rows of a table, as columns of one length. It can be moved, but not copied.
class Rows {
public:
    Rows(std::initializer_list<Column> columns) : Rows(std::vector<Column>(columns)) {}

    explicit Rows(std::vector<Column> columns)
        : columns_(std::move(columns)), views_(detail::vector(columns_.data(), columns_.size(),
                                                              [](auto &it) { return it.get(); })) {
        batch_.size = sizeof batch_;
        batch_.length = views_.empty() ? 0 : views_.front().length;
        batch_.columns = views_.data();
        batch_.column_count = views_.size();
    }

    // Rows with no input column, for a series.
    static Rows without_inputs(size_t length) {
        Rows rows(std::vector<Column>{});
        rows.batch_.length = length;
        return rows;
    }

    Rows(Rows &&other) noexcept { *this = std::move(other); }

    // A moved vector keeps its buffer, so the pointers in `batch_` stay good.
    Rows &operator=(Rows &&other) noexcept {
        std::swap(columns_, other.columns_);
        std::swap(views_, other.views_);
        std::swap(ids_, other.ids_);
        std::swap(positions_, other.positions_);
        std::swap(batch_, other.batch_);
        return *this;
    }

    // Says how many rows of the table come before these.
    void set_first_position(uint64_t position) noexcept { batch_.first_position = position; }

    // Gives each row its own position, for rows picked from here and there.
    void set_positions(std::vector<uint64_t> positions) {
        positions_ = one_for_each_row(std::move(positions));
        batch_.positions = positions_.data();
    }

    // Gives each row the id by which examples and results name it. Without, that is its position.
    void set_ids(std::vector<uint64_t> ids) {
        ids_ = one_for_each_row(std::move(ids));
        batch_.ids = ids_.data();
    }

    size_t size() const noexcept { return batch_.length; }
    const lw_batch *get() const noexcept { return &batch_; }

private:
    std::vector<uint64_t> one_for_each_row(std::vector<uint64_t> numbers) const {
        if (numbers.size() == size()) return numbers;
        const char *english = "give one id or position for each row";
        throw Error(LW_INVALID, {english, "uneven-ids", english, {}});
    }

    std::vector<Column> columns_;
    std::vector<lw_column> views_;
    std::vector<uint64_t> ids_, positions_;
    lw_batch batch_{};
};

enum class Doubt : uint8_t {
    None = LW_DOUBT_NONE,
    NoValue = LW_DOUBT_NO_VALUE,
    Rivals = LW_DOUBT_RIVALS,
    Unusual = LW_DOUBT_UNUSUAL,
    ThinEvidence = LW_DOUBT_THIN_EVIDENCE,
    Cancelled = LW_DOUBT_CANCELLED,
};

// A reason for doubt in words.
inline Message to_message(Doubt doubt) {
    const auto code = static_cast<lw_doubt>(doubt);
    return detail::message(detail::make<lw_message, lw_message_free>(lw_doubt_message, code).get());
}

// A column of outputs. Views of its cells last until it is next written.
class Cells : public detail::Handle<lw_cells, lw_cells_free> {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = CellView;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = CellView;

        iterator(const lw_column &column, size_t row) : column_(column), row_(row) {}

        CellView operator*() const {
            const uint32_t start = column_.offsets[row_], end = column_.offsets[row_ + 1];
            return {{column_.buffer.data + start, end - start},
                    static_cast<Kind>(column_.kinds[row_]),
                    column_.numbers ? column_.numbers[row_] : 0};
        }
        iterator &operator++() { return ++row_, *this; }
        iterator operator++(int) { return {column_, row_++}; }
        bool operator==(const iterator &other) const { return row_ == other.row_; }
        bool operator!=(const iterator &other) const { return row_ != other.row_; }

    private:
        lw_column column_;
        size_t row_;
    };

    Cells() : Handle(create(lw_cells_new)) {}

    size_t size() const noexcept { return get() ? column_.length : 0; }
    iterator begin() const { return {column_, 0}; }
    iterator end() const { return {column_, size()}; }
    CellView operator[](size_t row) const { return *iterator(column_, within(row)); }

    // All the cells at once, in Arrow's layout.
    lw_column column(lw_encoding encoding = LW_UTF8) {
        lw_column column{};
        detail::call(lw_cells_column, get(), encoding, &column);
        return column;
    }

    // The rest is for cells from `Session::fill` or `Result::check`.

    // The chance that the cell is right, from 0 to 1.
    float confidence(size_t row) const { return marks().confidences[within(row)]; }
    // Why the cell should be marked, if it should.
    Doubt doubt(size_t row) const { return static_cast<Doubt>(marks().doubts[within(row)]); }

    // A few doubtful rows of kinds that the sample lacks, for `Session::keep_row`.
    std::vector<size_t> rows_to_keep() const {
        const lw_marks found = marks();
        return {found.rows_to_keep, found.rows_to_keep + found.rows_to_keep_count};
    }

private:
    friend class Program;
    friend class Result;
    friend class Session;

    // Runs a C call that writes the cells. Its last argument before `error` is their handle.
    template <class Function, class... Arguments>
    void write(Function function, Arguments... arguments) {
        detail::call(function, arguments..., get());
        column_ = {};
        detail::call(lw_cells_column, get(), LW_UTF8, &column_);
    }

    lw_marks marks() const {
        lw_marks marks{};
        marks.size = sizeof marks;
        detail::call(lw_cells_marks, get(), &marks);
        return marks;
    }

    size_t within(size_t row) const {
        if (row >= size()) throw std::out_of_range("likewise::Cells has no such row");
        return row;
    }

    lw_column column_{};
};

namespace detail {

inline Cell cell(const lw_cell &cell) {
    return {string(cell.text), static_cast<Kind>(cell.kind), cell.number};
}

} // namespace detail
} // namespace likewise

#endif
