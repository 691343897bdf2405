#pragma once

#include <QProxyStyle>

namespace thresher::gui {

/// Fusion's behaviour with flat, rounded surfaces in the theme's colours. A style sheet would do the same, but would
/// cut widgets off from the palette, and slow the start.
class FlatStyle : public QProxyStyle {
public:
    /// A button with this property set is the main action of its view. So is the one that accepts a button box.
    static constexpr const char* primaryProperty = "isPrimary";
    /// A button with this property set does what cannot be undone.
    static constexpr const char* destructiveProperty = "isDestructive";

    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override;
};

/// An invalid colour leaves out the fill, or the border.
void paintPanel(QPainter& painter, const QRectF& area, const QColor& fill, const QColor& border = {},
                double radius = 6);

} // namespace thresher::gui
