// Text, messages and errors, and the one way in which the wrapper calls C.

#ifndef LIKEWISE_CALL_HPP
#define LIKEWISE_CALL_HPP

#include <likewise.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace likewise {

// A parameter that takes any string of UTF-8 or UTF-16, without a copy.
class Text : public lw_text {
public:
    template <class String,
              std::enable_if_t<std::is_convertible_v<const String &, std::string_view>, int> = 0>
    Text(const String &string) : lw_text(of(std::string_view(string))) {}

    template <class String,
              std::enable_if_t<std::is_convertible_v<const String &, std::u16string_view>, int> = 0>
    Text(const String &string) : lw_text(of(std::u16string_view(string))) {}

private:
    static lw_text of(std::string_view text) { return {text.data(), text.size(), LW_UTF8}; }
    static lw_text of(std::u16string_view text) {
        return {reinterpret_cast<const char *>(text.data()), text.size(), LW_UTF16};
    }
};

namespace detail {

inline std::string string(const lw_text &text) { return {text.data, text.length}; }

template <class Item, class Convert>
auto vector(const Item *items, size_t count, Convert convert) {
    std::vector<decltype(convert(*items))> converted;
    converted.reserve(count);
    for (size_t at = 0; at < count; at++) converted.push_back(convert(items[at]));
    return converted;
}

template <auto release>
struct Free {
    template <class T>
    void operator()(T *pointer) const {
        release(pointer);
    }
};

template <class T, void (*release)(T *)>
using Owned = std::unique_ptr<T, Free<release>>;

} // namespace detail

// An error, a reason for doubt or a description. Show `text`, or translate by `code`.
struct Message {
    std::string text;
    // Empty in an argument that needs no translation.
    std::string code;
    // The English wording, with `{}` where each argument goes.
    std::string wording;
    std::vector<Message> arguments;
};

// What every failing call throws.
class Error : public std::runtime_error {
public:
    Error(lw_status status, Message message)
        : std::runtime_error(message.text), status_(status),
          message_(std::make_shared<Message>(std::move(message))) {}

    lw_status status() const noexcept { return status_; }
    const Message &message() const noexcept { return *message_; }

private:
    lw_status status_;
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const Message> message_;
};

namespace detail {

inline Message message(const lw_message *source) {
    return {string(source->text), string(source->code), string(source->wording),
            vector(source->arguments, source->argument_count, message)};
}

inline std::optional<Message> optional_message(const lw_message *source) {
    return source ? std::optional(message(source)) : std::nullopt;
}

// Calls a function with all its arguments but `error`, and throws if it fails.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
    lw_message *error = nullptr;
    const lw_status status = function(arguments..., &error);
    const Owned<lw_message, lw_message_free> owned(error);
    if (status != LW_OK) throw Error(status, error ? message(error) : Message());
}

// The same, for a function whose `out` the caller must free.
template <class T, void (*release)(T *), class Function, class... Arguments>
Owned<T, release> make(Function function, Arguments... arguments) {
    T *out = nullptr;
    call(function, arguments..., &out);
    return Owned<T, release>(out);
}

template <class Function, class... Arguments>
std::string make_string(Function function, Arguments... arguments) {
    return string(make<lw_string, lw_string_free>(function, arguments...)->text);
}

// Owns a C handle. One that has been moved from throws from every call.
template <class T, void (*release)(T *)>
class Handle {
public:
    // Takes over a handle that a C call gave.
    explicit Handle(T *handle) noexcept : handle_(handle) {}

    T *get() noexcept { return handle_.get(); }
    const T *get() const noexcept { return handle_.get(); }

protected:
    template <class Function, class... Arguments>
    static T *create(Function function, Arguments... arguments) {
        return make<T, release>(function, arguments...).release();
    }

private:
    Owned<T, release> handle_;
};

// The class for the handle that a function gives, if it gives one.
template <class Class, class Function, class... Arguments>
std::optional<Class> adopt(Function function, Arguments... arguments) {
    decltype(std::declval<Class &>().get()) out = nullptr;
    call(function, arguments..., &out);
    return out ? std::optional<Class>(std::in_place, out) : std::nullopt;
}

} // namespace detail

inline std::string to_utf8(Text text) { return detail::make_string(lw_string_new, text, LW_UTF8); }

inline std::u16string to_utf16(Text text) {
    const auto wide = detail::make<lw_string, lw_string_free>(lw_string_new, text, LW_UTF16);
    return {reinterpret_cast<const char16_t *>(wide->text.data), wide->text.length};
}

} // namespace likewise

#endif
