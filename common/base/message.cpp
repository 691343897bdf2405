#include "common/base/message.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <numeric>

namespace thresher {
namespace {

/// Edit distance that ignores case and counts two swapped neighbours as one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
    };
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    auto above = row;
    auto twoAbove = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

Failure::Failure(Message message, bool badInput)
    : m_message(std::move(message)), m_text(m_message.code + " " + toStrictJson(m_message.args)), m_badInput(badInput) {
}

void refuse(std::string code, Json args) {
    throw Failure({std::move(code), std::move(args)}, true);
}

void fail(std::string code, Json args) {
    throw Failure({std::move(code), std::move(args)}, false);
}

Message messageOf(const std::exception& error) {
    if (const auto* failure = dynamic_cast<const Failure*>(&error)) {
        return failure->message();
    }
    if (const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error)) {
        return {"file.error", {{"path", file->path1().string()}, {"cause", file->code().message()}}};
    }
    return {"general.unexpected", {{"cause", error.what()}}};
}

int exitStatusOf(const std::exception& error) {
    const auto* failure = dynamic_cast<const Failure*>(&error);
    return failure != nullptr && failure->isBadInput() ? 2 : 1;
}

Message suggestion(std::string_view given, const std::vector<std::string>& known) {
    constexpr std::size_t longestCompared = 256;
    given = given.substr(0, longestCompared);
    const std::string* closest = nullptr;
    std::size_t least = std::string::npos;
    for (const std::string& candidate : known) {
        const auto distance = editDistance(given, std::string_view(candidate).substr(0, longestCompared));
        const auto shorter = std::min(given.size(), candidate.size());
        const bool oneHoldsOther =
            shorter >= 3 && (candidate.find(given) != std::string::npos || given.find(candidate) != std::string::npos);
        if (distance < least && (oneHoldsOther || distance <= std::max<std::size_t>(1, (shorter + 2) / 3))) {
            least = distance;
            closest = &candidate;
        }
    }
    return closest != nullptr ? Message{"general.did_you_mean", {{"name", *closest}}} : Message{};
}

} // namespace thresher
