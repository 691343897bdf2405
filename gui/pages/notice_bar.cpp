#include "gui/pages/notice_bar.h"

#include "gui/pages/widgets.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace thresher::gui {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent), m_label(makeLabel(TextRole::Body)), m_button(new QPushButton) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 8, 8, 8);
    row->addWidget(m_label, 1);
    row->addWidget(m_button);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        if (const auto remedy = m_onRemedy) {
            remedy();
        }
    });
    hide();
}

void NoticeBar::setNotice(const QString& text, Tone tone, const QString& remedy, std::function<void()> onRemedy) {
    if (std::exchange(m_tone, tone) != tone) {
        // Translucent, so that it suits light and dark palettes.
        setStyleSheet(QString("thresher--gui--NoticeBar { background: rgba(%1, 45); border-left: 3px solid rgb(%1); }")
                          .arg(tone == Tone::Error ? "214, 69, 69" : "217, 146, 26"));
    }
    m_label->setText(text);
    m_button->setText(remedy);
    m_button->setVisible(!remedy.isEmpty());
    m_onRemedy = std::move(onRemedy);
    setVisible(!text.isEmpty());
}

QString NoticeBar::text() const {
    return m_label->text();
}

} // namespace thresher::gui
