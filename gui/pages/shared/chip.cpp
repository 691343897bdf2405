#include "gui/pages/shared/chip.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"

#include <QPainter>

namespace thresher::gui {

Chip::Chip(const Callback& callback, QColor Theme::* tint)
    : m_symbol(new Symbol({}, 14)), m_label(new LineLabel(TextRole::Caption)), m_tint(tint) {
    m_label->setForegroundRole(QPalette::WindowText);
    m_label->setAttribute(Qt::WA_TransparentForMouseEvents);
    setLayout(row({m_symbol, {m_label, 1}}, 4));
    layout()->setContentsMargins(5, 3, 6, 3);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QAbstractButton::clicked, this, callback);
}

void Chip::setContents(const QIcon& symbol, const QString& text, const QString& explanation) {
    m_symbol->setIcon(symbol);
    m_symbol->setVisible(!symbol.isNull());
    m_label->setText(text);
    setText(QString(text).replace('&', "&&"));
    setToolTip(asToolTip(explanation));
}

void Chip::paintEvent(QPaintEvent* /*event*/) {
    const double share = (m_tint != nullptr ? 0.12 : 0) + (underMouse() ? 0.08 : 0);
    QPainter painter(this);
    paintPanel(painter, rect(),
               share > 0 ? blend(theme().window, m_tint != nullptr ? theme().*m_tint : theme().text, share) : QColor(),
               hasFocus() ? theme().accent : QColor());
}

} // namespace thresher::gui
