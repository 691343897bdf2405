#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QWidget>

namespace thresher::gui {

class Chip;
class NoticeBar;

/// An experiment's reason and warnings, in a bar that floats over its page. What the user dismisses is kept in the
/// experiment's view.
class ExperimentNotices : public QObject {
    Q_OBJECT

public:
    ExperimentNotices(AppContext& app, Leaderboard& board, QWidget* page);

    /// For the header: it counts the dismissed notices that still hold, and brings them back.
    [[nodiscard]] QWidget* reminder() const;
    void refresh();

private:
    struct Notice {
        /// Stays the same while the notice says the same.
        std::string key;
        QString text;
    };

    [[nodiscard]] std::vector<Notice> present() const;
    void showInBar(const QString& text);

    AppContext& m_app;
    Leaderboard& m_board;
    NoticeBar* m_bar;
    Chip* m_reminder;
};

} // namespace thresher::gui
