#pragma once

#include "common/base/fields.h"

#include <exception>
#include <functional>

namespace thresher {

/// A reason, warning or error: a code with arguments, worded only where it is shown. An argument may be a Message,
/// a list of words, or a list of Messages, which get a line each.
struct Message {
    std::string code;
    Json args;

    bool operator==(const Message&) const = default;
    explicit operator bool() const { return !code.empty(); }
    THRESHER_FIELDS(Message, code, args)
};

/// An expected failure on its way to the user. `what()` is the raw code and arguments: show `wording(message())`.
class Failure : public std::exception {
public:
    Failure(Message message, bool badInput);

    [[nodiscard]] const char* what() const noexcept override { return m_text.c_str(); }
    [[nodiscard]] const Message& message() const { return m_message; }
    [[nodiscard]] bool isBadInput() const { return m_badInput; }

private:
    Message m_message;
    std::string m_text;
    bool m_badInput;
};

/// The user asked for something that cannot be right (exit status 2).
[[noreturn]] void refuse(std::string code, Json args = {});
/// The work failed (exit status 1).
[[noreturn]] void fail(std::string code, Json args = {});

Message messageOf(const std::exception& error);
/// What `work` throws; empty if it does not.
template <std::invocable Work>
Message errorOf(Work&& work) {
    try {
        work();
        return {};
    } catch (const std::exception& error) {
        return messageOf(error);
    }
}
int exitStatusOf(const std::exception& error);

/// "Did you mean …?" for the closest of `known`, or an empty message when none is close.
Message suggestion(std::string_view given, const std::vector<std::string>& known);

} // namespace thresher
