#pragma once

#include "gui/look/widgets.h"

namespace thresher::gui {

/// Trouble or news, shown in place. It hides while it has no text.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Good, Warning, Error };

    NoticeBar();

    /// `remedy` labels a button, which hides the bar and calls `onRemedy`. What the user has dismissed stays hidden
    /// until the text has changed.
    void setNotice(const QString& text, Tone tone, const QString& remedy = {}, Callback onRemedy = {});
    /// For the outcome of what the user has just done, which shows again however often it was dismissed.
    void report(const QString& text, Tone tone = Tone::Error, const QString& remedy = {}, Callback onRemedy = {});
    [[nodiscard]] QString text() const { return m_label->text(); }

Q_SIGNALS:
    /// By the user, with the cross.
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_label;
    QPushButton* m_button;
    Callback m_onRemedy;
    Tone m_tone = Tone::Error;
    bool m_isDismissed = false;
};

} // namespace thresher::gui
