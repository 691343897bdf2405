#pragma once

#include <QPlainTextEdit>

#include <map>

namespace thresher::gui {

/// The differences between two sets of files.
class DiffView : public QPlainTextEdit {
    Q_OBJECT

public:
    using Files = std::map<std::string, std::string>;

    explicit DiffView(const QString& name);

    /// As a unified diff; empty if there are none. It may take a moment, so it is for another thread.
    static QString differences(const Files& before, const Files& after);
};

} // namespace thresher::gui
