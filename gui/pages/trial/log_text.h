#pragma once

#include "gui/pages/trial/log_lines.h"

#include <QPlainTextEdit>

#include <span>

namespace thresher::gui {

/// Lines of a log in their colours, with their times in a margin, so that copying takes the text alone.
class LogText : public QPlainTextEdit {
    Q_OBJECT

public:
    static constexpr int mostLines = 20'000;

    LogText();

    /// Where `marked` occurs in them, it is highlighted. The view follows only while the reader is at the bottom.
    void appendLines(std::span<const LogLine> lines, const QString& marked);
    /// Keeps the reader's place.
    void replaceLines(std::span<const LogLine> lines, const QString& marked);
    /// What is still being written, such as a progress bar. It stays below the lines.
    void setLiveLines(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void removeLiveLines();
    void appendLiveLines();
    void paintTimes();

    QWidget* m_margin;
    QString m_liveLines;
    /// How many characters at the end of the text are live lines.
    int m_liveLength = 0;
};

} // namespace thresher::gui
