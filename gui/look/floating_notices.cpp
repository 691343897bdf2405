#include "gui/look/floating_notices.h"

#include <QEvent>

namespace thresher::gui {

FloatingNotices::FloatingNotices(QWidget* page, std::initializer_list<NoticeBar*> bars) : QWidget(page), m_bars(bars) {
    setLayout(column({}, 6));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
    for (NoticeBar* bar : bars) {
        layout()->addWidget(bar);
        bar->installEventFilter(this);
    }
    page->installEventFilter(this);
    hide();
}

bool FloatingNotices::eventFilter(QObject* /*watched*/, QEvent* event) {
    static constexpr std::array changes{QEvent::Resize, QEvent::ShowToParent, QEvent::HideToParent};
    if (std::ranges::count(changes, event->type()) > 0) {
        place();
    }
    return false;
}

bool FloatingNotices::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest) {
        place();
    }
    return QWidget::event(event);
}

void FloatingNotices::place() {
    constexpr int gap = 16;
    const QWidget& page = *parentWidget();
    int bottom = page.height() - gap;
    for (const QWidget* around = page.parentWidget(); around != nullptr; around = around->parentWidget()) {
        if (const auto* outer = around->findChild<FloatingNotices*>(Qt::FindDirectChildrenOnly);
            outer != nullptr && !outer->isHidden()) {
            bottom = std::min(bottom, page.mapFrom(around, outer->pos()).y() - layout()->spacing());
        }
    }
    const int width = std::min(page.width() - (2 * gap), fontMetrics().averageCharWidth() * 100);
    const int height = std::max(0, layout()->totalHeightForWidth(width));
    setGeometry(page.width() - gap - width, bottom - height, width, height);
    setHidden(std::ranges::all_of(m_bars, &QWidget::isHidden));
    raise();
    for (FloatingNotices* inner : page.findChildren<FloatingNotices*>()) {
        if (inner->parentWidget() != &page) {
            inner->place();
        }
    }
}

} // namespace thresher::gui
