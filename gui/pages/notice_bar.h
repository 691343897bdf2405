#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace thresher::gui {

/// Trouble, shown in place. It hides while it has no text.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Warning, Error };

    explicit NoticeBar(QWidget* parent = nullptr);

    /// `remedy` labels a button, which hides the bar and calls `onRemedy`.
    void setNotice(const QString& text, Tone tone, const QString& remedy = {}, std::function<void()> onRemedy = {});
    [[nodiscard]] QString text() const;

private:
    QLabel* m_label;
    QPushButton* m_button;
    std::function<void()> m_onRemedy;
    std::optional<Tone> m_tone;
};

} // namespace thresher::gui
