#pragma once

#include "gui/look/placeholder.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QAccessible>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTabBar>

namespace thresher::test {

/// What is wrong with a window as it stands: text that is cut off or lies under something, and inputs without a name or
/// out of the keyboard's reach. Tables and `LineLabel`s end users' long text with "…" on purpose.
class LayoutCheck {
public:
    explicit LayoutCheck(QWidget& window) {
        if (window.width() > 1280 || window.height() > 720) {
            note(window, QString("is %1 by %2").arg(window.width()).arg(window.height()));
        }
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->isVisible() && widget->window() == &window) {
                checkText(*widget);
                checkPlace(*widget);
                checkReach(*widget);
            }
        }
    }

    QStringList flaws;

private:
    void note(const QWidget& widget, const QString& flaw) {
        flaws << QString("%1 “%2%3” in %4 %5")
                     .arg(widget.metaObject()->className(), widget.accessibleName(), widget.property("text").toString(),
                          widget.parentWidget() != nullptr ? widget.parentWidget()->metaObject()->className() : "",
                          flaw);
    }

    void checkText(QWidget& widget) {
        const auto* label = qobject_cast<QLabel*>(&widget);
        const auto* header = qobject_cast<QHeaderView*>(&widget);
        const auto* box = qobject_cast<QComboBox*>(&widget);
        const auto* area = qobject_cast<QScrollArea*>(&widget);
        const auto* field = qobject_cast<QLineEdit*>(&widget);
        constexpr qsizetype longestWhole = 17;
        QSize needed;
        if (qobject_cast<gui::LineLabel*>(&widget) != nullptr) {
            needed = widget.minimumSizeHint();
        } else if (label != nullptr && label->wordWrap()) {
            needed = {0, label->text().isEmpty() ? 0 : label->heightForWidth(label->width())};
        } else if (label != nullptr || qobject_cast<QPushButton*>(&widget) != nullptr || widget.inherits("QCheckBox") ||
                   widget.inherits("QTabBar")) {
            needed = widget.sizeHint();
        } else if (box != nullptr && !box->isEditable()) {
            needed = {box->fontMetrics().horizontalAdvance(box->currentText()) + 24, box->fontMetrics().height()};
        } else if (field != nullptr && field->hasFrame() && field->text().size() <= longestWhole) {
            // Longer text scrolls within its field.
            needed = {field->fontMetrics().horizontalAdvance(field->text()) + 14, field->fontMetrics().height()};
        } else if (area != nullptr && area->horizontalScrollBar()->maximum() > 0) {
            note(widget, QString("scrolls sideways by %1").arg(area->horizontalScrollBar()->maximum()));
        }
        for (int section = 0; header != nullptr && section < header->count(); ++section) {
            if (!header->isSectionHidden(section) && header->sectionSize(section) < header->sectionSizeHint(section)) {
                note(widget, "cuts off " + header->model()->headerData(section, Qt::Horizontal).toString());
            }
        }
        if (needed.width() > widget.width() || needed.height() > widget.height()) {
            note(widget, QString("needs %1 by %2, and has %3 by %4")
                             .arg(needed.width())
                             .arg(needed.height())
                             .arg(widget.width())
                             .arg(widget.height()));
        }
    }

    void checkPlace(QWidget& widget) {
        const QWidget* parent = widget.parentWidget();
        const auto floats = [](const QWidget& one) {
            return one.inherits("thresher::gui::Placeholder") || one.inherits("thresher::gui::FloatingNotices");
        };
        // Those lie over their view on purpose, and what scrolls may be larger than its frame.
        if (parent->layout() == nullptr || floats(widget) || widget.size().isEmpty()) {
            return;
        }
        if (!parent->rect().contains(widget.geometry())) {
            note(widget, "sticks out");
        }
        for (const QWidget* other : parent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (other < &widget && other->isVisible() && !other->isWindow() && !floats(*other) &&
                other->geometry().intersects(widget.geometry())) {
                note(widget, QString("overlaps ") + other->metaObject()->className());
            }
        }
    }

    void checkReach(QWidget& widget) {
        const bool isInput = qobject_cast<QAbstractButton*>(&widget) != nullptr ||
                             qobject_cast<QAbstractItemView*>(&widget) != nullptr || widget.inherits("QLineEdit") ||
                             widget.inherits("QPlainTextEdit") || widget.inherits("QComboBox");
        const QWidget* parent = widget.parentWidget();
        if (widget.inherits("QHeaderView") || parent->inherits("QLineEdit") || parent->inherits("QAbstractSpinBox") ||
            parent->inherits("QComboBox")) {
            return;
        }
        const bool takesTab = (widget.focusPolicy() & Qt::TabFocus) != 0;
        if (isInput && !takesTab) {
            note(widget, "is out of the keyboard's reach");
        }
        if (takesTab && widget.accessibleName().isEmpty() &&
            QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty()) {
            note(widget, "has no name");
        }
    }
};

} // namespace thresher::test
