#pragma once

#include <QString>

namespace thresher::gui {

/// Names what the window shows, for the sidebar, the history and the next start.
struct Place {
    enum class Kind : std::uint8_t {
        Start,
        Experiments,
        Servers,
        Models,
        Downloads,
        Comparison,
        Experiment,
        Trial,
        Draft
    };

    Kind kind = Kind::Start;
    /// An id, or a draft's file.
    QString subject;

    [[nodiscard]] QString text() const { return QString::number(static_cast<int>(kind)) + ":" + subject; }
    static Place from(const QString& text) {
        return {static_cast<Kind>(std::clamp(text.section(':', 0, 0).toInt(), 0, static_cast<int>(Kind::Draft))),
                text.section(':', 1)};
    }
    bool operator==(const Place&) const = default;
};

} // namespace thresher::gui
