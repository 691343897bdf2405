#include "gui/look/placeholder.h"

#include "gui/look/display.h"
#include "gui/session/refresher.h"

#include <QAbstractScrollArea>
#include <QEvent>

namespace thresher::gui {

Placeholder::Placeholder(QWidget* view)
    : QWidget(view), m_icon(new Symbol({}, 32)), m_title(makeLabel(TextRole::Heading)),
      m_text(makeLabel(TextRole::Caption)),
      m_button(makeButton({}, {}, [this] { std::invoke(Callback(m_onRemedy)); })) {
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    setLayout(column({{}, row({{}, m_icon, {}}), m_title, m_text, row({{}, m_button, {}}), {}}, 4));
    layout()->setContentsMargins(16, 0, 16, 0);
    view->installEventFilter(this);
    hide();
}

void Placeholder::showMessage(const QString& iconName, const QString& title, const QString& text, const QString& remedy,
                              Callback onRemedy) {
    m_icon->setIcon(icon(iconName, iconName == "error" ? &Theme::bad : &Theme::muted));
    m_title->setText(title);
    m_text->setText(text);
    m_text->setVisible(!text.isEmpty());
    m_button->setText(remedy);
    m_button->setVisible(!remedy.isEmpty());
    m_onRemedy = std::move(onRemedy);
    fit();
    show();
    raise();
}

void Placeholder::showLoading() {
    showMessage("clock", tr("Loading…"));
}

void Placeholder::showFailure(const QString& why, Callback retry) {
    showMessage("error", tr("This could not be loaded"), why, tr("Try again"), std::move(retry));
}

bool Placeholder::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        // A table places its viewport, below its header, only after this.
        QMetaObject::invokeMethod(this, &Placeholder::fit, Qt::QueuedConnection);
    }
    return false;
}

void Placeholder::fit() {
    const auto* scrolled = qobject_cast<QAbstractScrollArea*>(parentWidget());
    setGeometry(scrolled != nullptr ? scrolled->viewport()->geometry() : parentWidget()->rect());
    m_icon->setVisible(height() > 12 * fontMetrics().height());
}

void showFailuresIn(Placeholder* placeholder, Refresher* refresher) {
    QObject::connect(refresher, &Refresher::failed, placeholder, [placeholder, refresher](const Message& error) {
        placeholder->showFailure(textOf(error), [refresher] { refresher->restart(); });
    });
}

} // namespace thresher::gui
