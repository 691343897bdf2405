#include "gui/look/flat_style.h"

#include "gui/look/icons.h"
#include "gui/look/theme.h"

#include <QAbstractItemView>
#include <QDialogButtonBox>
#include <QPainter>
#include <QPushButton>
#include <QStyleOption>
#include <QWidget>

namespace thresher::gui {
namespace {

bool isIn(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state);
}

bool acceptsItsDialog(const QWidget& widget) {
    const auto* box = qobject_cast<const QDialogButtonBox*>(widget.parentWidget());
    return box != nullptr && std::ranges::any_of(box->buttons(), [&](QAbstractButton* button) {
               return button == &widget && box->buttonRole(button) == QDialogButtonBox::AcceptRole;
           });
}

/// The colour that fills a button which stands out; invalid for any other.
QColor emphasisOf(const QStyleOption& option, const QWidget* widget) {
    if (widget == nullptr || !isIn(option, QStyle::State_Enabled)) {
        return {};
    }
    if (widget->property(FlatStyle::destructiveProperty).toBool()) {
        return theme().bad;
    }
    return widget->property(FlatStyle::primaryProperty).toBool() || acceptsItsDialog(*widget) ? theme().accent
                                                                                              : QColor();
}

QColor touched(const QColor& colour, const QStyleOption& option) {
    if (isIn(option, QStyle::State_Sunken)) {
        return blend(colour, theme().text, 0.14);
    }
    const bool isHovered = isIn(option, QStyle::State_MouseOver) && isIn(option, QStyle::State_Enabled);
    return blend(colour, theme().text, isHovered ? 0.06 : 0);
}

QColor borderOf(const QStyleOption& option) {
    return isIn(option, QStyle::State_HasFocus) ? theme().accent : theme().line;
}

void paintButton(const QStyleOption& option, QPainter& painter, const QWidget* widget) {
    if (const QColor emphasis = emphasisOf(option, widget); emphasis.isValid()) {
        paintPanel(painter, option.rect, touched(emphasis, option));
    } else if (isIn(option, QStyle::State_On)) {
        paintPanel(painter, option.rect, touched(option.palette.highlight().color(), option), theme().accent);
    } else {
        paintPanel(painter, option.rect, touched(theme().surface, option), theme().line);
    }
}

void paintCheckBox(const QStyleOption& option, QPainter& painter) {
    const bool isOn = !isIn(option, QStyle::State_Off);
    const QColor accent = isIn(option, QStyle::State_Enabled) ? theme().accent : theme().muted;
    paintPanel(painter, option.rect, isOn ? accent : theme().surface, isOn ? accent : theme().muted, 3);
    if (isOn) {
        icon(isIn(option, QStyle::State_On) ? "check" : "minus", &Theme::onAccent).paint(&painter, option.rect);
    }
}

void paintProgress(const QStyleOptionProgressBar& bar, QPainter& painter) {
    QRectF groove(bar.rect.left(), bar.rect.center().y() - 2, bar.rect.width(), 6);
    paintPanel(painter, groove, theme().line, {}, 3);
    groove.setWidth(groove.width() * std::max(0, bar.progress - bar.minimum) / (bar.maximum - bar.minimum));
    paintPanel(painter, groove, theme().accent, {}, 3);
}

} // namespace

void paintPanel(QPainter& painter, const QRectF& area, const QColor& fill, const QColor& border, double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill.isValid() ? QBrush(fill) : Qt::NoBrush);
    painter.setPen(border.isValid() ? QPen(border) : Qt::NoPen);
    painter.drawRoundedRect(border.isValid() ? area.adjusted(0.5, 0.5, -0.5, -0.5) : area, radius, radius);
    painter.restore();
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    switch (element) {
    case PE_PanelButtonCommand:
        paintButton(*option, *painter, widget);
        break;
    case PE_PanelButtonTool:
        paintPanel(*painter, option->rect,
                   isIn(*option, State_On) ? option->palette.highlight().color() : touched(theme().window, *option));
        break;
    case PE_PanelLineEdit:
        if (frame != nullptr && frame->lineWidth > 0) {
            paintPanel(*painter, option->rect, theme().surface, borderOf(*option), 5);
        }
        break;
    case PE_Frame:
        paintPanel(*painter, option->rect, {}, theme().line, 0);
        break;
    case PE_FrameFocusRect:
        if (isIn(*option, State_KeyboardFocusChange)) {
            paintPanel(*painter, option->rect, {},
                       emphasisOf(*option, widget).isValid() ? theme().onAccent : theme().accent, 4);
        }
        break;
    case PE_FrameTabWidget:
        painter->fillRect(option->rect.left(), option->rect.top(), option->rect.width(), 1, theme().line);
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        paintCheckBox(*option, *painter);
        break;
    case PE_FrameStatusBarItem:
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QRect& area = option->rect;
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
    const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
    if (element == CE_PushButtonLabel && button != nullptr) {
        QStyleOptionButton label = *button;
        // Fusion sets the words tight against the icon.
        label.text.prepend(label.icon.isNull() ? "" : " ");
        if (emphasisOf(*option, widget).isValid()) {
            label.palette.setColor(QPalette::ButtonText, theme().onAccent);
        }
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_TabBarTabShape) {
        if (isIn(*option, State_Selected)) {
            painter->fillRect(area.left() + 4, area.bottom() - 2, area.width() - 8, 2, theme().accent);
        }
    } else if (element == CE_TabBarTabLabel && tab != nullptr) {
        QStyleOptionTab label = *tab;
        const bool standsOut = isIn(*option, State_Selected) || isIn(*option, State_MouseOver);
        label.palette.setColor(QPalette::WindowText, standsOut ? theme().text : theme().muted);
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(area, theme().surface);
        painter->fillRect(area.left(), area.bottom(), area.width(), 1, theme().line);
    } else if (element == CE_HeaderLabel) {
        QStyleOptionHeader label = *qstyleoption_cast<const QStyleOptionHeader*>(option);
        label.palette.setColor(QPalette::ButtonText, theme().muted);
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_ProgressBar && bar != nullptr && bar->maximum > bar->minimum) {
        paintProgress(*bar, *painter);
    } else if (element != CE_Splitter) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto partOf = [&](SubControl part) { return subControlRect(control, option, part, widget); };
    if (control == CC_ComboBox) {
        paintPanel(*painter, option->rect, theme().surface, borderOf(*option), 5);
        icon("down", &Theme::muted).paint(painter, partOf(SC_ComboBoxArrow).adjusted(1, 0, -4, 0));
    } else if (control == CC_SpinBox) {
        paintPanel(*painter, option->rect, theme().surface, borderOf(*option), 5);
    } else if (control == CC_ScrollBar) {
        // The bar's parent is a container, whose own is the area that scrolls.
        const QWidget* container = widget != nullptr ? widget->parentWidget() : nullptr;
        const auto* area =
            qobject_cast<QAbstractScrollArea*>(container != nullptr ? container->parentWidget() : nullptr);
        painter->fillRect(option->rect, area != nullptr
                                            ? area->viewport()->palette().color(area->viewport()->backgroundRole())
                                            : theme().surface);
        paintPanel(*painter, partOf(SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                   blend(theme().surface, theme().muted, isIn(*option, State_MouseOver) ? 0.7 : 0.4), {}, 3);
    } else if (control == CC_Slider) {
        const QRectF handle = partOf(SC_SliderHandle);
        QRectF groove(option->rect.left(), handle.center().y() - 2, option->rect.width(), 4);
        paintPanel(*painter, groove, theme().line, {}, 2);
        groove.setRight(handle.center().x());
        paintPanel(*painter, groove, theme().accent, {}, 2);
        paintPanel(*painter, handle, theme().surface, isIn(*option, State_HasFocus) ? theme().accent : theme().muted,
                   handle.height() / 2);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const QRect area = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? area.adjusted(3, 0, 0, 0) : area;
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    QRect area = QProxyStyle::subElementRect(element, option, widget);
    if (element == SE_HeaderArrow) {
        area.moveCenter({area.center().x(), option->rect.center().y()});
    }
    return area;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int height = std::max(usual.height(), option->fontMetrics.height() + 12);
    switch (type) {
    case CT_PushButton:
        return {size.width() + 24, height + 2};
    case CT_TabBarTab:
        return {usual.width(), height + 4};
    case CT_LineEdit:
    case CT_SpinBox:
    case CT_ComboBox:
    case CT_HeaderSection:
    case CT_ItemViewItem:
        return {usual.width() + 8, height};
    default:
        return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_ScrollBarExtent:
    case PM_SplitterWidth:
        return 10;
    case PM_TabBarTabShiftVertical:
        return 0;
    case PM_HeaderMargin:
        return 6;
    case PM_FocusFrameHMargin:
        // Item views take their cells' padding from this metric.
        return qobject_cast<const QAbstractItemView*>(widget) != nullptr
                   ? 5
                   : QProxyStyle::pixelMetric(metric, option, widget);
    case PM_ButtonIconSize:
        return 16;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    // On every desktop the main action is last, as in the dialogs that line up their buttons themselves.
    if (hint == SH_DialogButtonLayout) {
        return QDialogButtonBox::GnomeLayout;
    }
    // The popup that Fusion prefers measures every item, which takes long with thousands of metrics.
    if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText) {
        return 0;
    }
    return QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace thresher::gui
