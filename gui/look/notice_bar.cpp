#include "gui/look/notice_bar.h"

#include "gui/look/flat_style.h"

#include <QPainter>

namespace thresher::gui {

NoticeBar::NoticeBar()
    : m_label(makeLabel(TextRole::Body)), m_button(makeButton({}, {}, [this] {
          hide();
          std::invoke(Callback(m_onRemedy));
      })) {
    setLayout(row({{m_label, 1}, m_button, makeIconButton(tr("Dismiss"), "close", [this] {
                       m_isDismissed = true;
                       hide();
                       Q_EMIT dismissed();
                   })}));
    layout()->setContentsMargins(36, 6, 6, 6);
    hide();
}

void NoticeBar::setNotice(const QString& text, Tone tone, const QString& remedy, Callback onRemedy) {
    m_isDismissed = m_isDismissed && text == m_label->text();
    m_tone = tone;
    m_label->setText(text);
    m_button->setText(remedy);
    m_button->setVisible(!remedy.isEmpty());
    m_onRemedy = std::move(onRemedy);
    setVisible(!text.isEmpty() && !m_isDismissed);
    update();
}

void NoticeBar::report(const QString& text, Tone tone, const QString& remedy, Callback onRemedy) {
    m_isDismissed = false;
    setNotice(text, tone, remedy, std::move(onRemedy));
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    static constexpr std::array looks{std::pair{"good", &Theme::good}, std::pair{"warning", &Theme::warning},
                                      std::pair{"error", &Theme::bad}};
    const auto [symbol, colour] = looks.at(static_cast<std::size_t>(m_tone));
    QPainter painter(this);
    paintPanel(painter, rect(), blend(theme().surface, theme().*colour, 0.1),
               blend(theme().surface, theme().*colour, 0.4));
    icon(symbol, colour).paint(&painter, 10, (height() - 18) / 2, 18, 18);
}

} // namespace thresher::gui
