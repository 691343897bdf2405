#pragma once

#include <QColor>
#include <QFont>
#include <QObject>

namespace thresher::gui {

/// Colours by role. The palette is made from them, and what paints itself reads them.
struct Theme {
    QColor window;
    QColor sidebar;
    QColor surface;
    QColor line;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor bad;
};

enum class Appearance : std::uint8_t { System, Light, Dark };

const Theme& theme();
/// Figures for papers have these colours, whatever the window's are.
const Theme& lightTheme();

/// Gives the application its style and palette, now and when the desktop's scheme changes.
void applyAppearance(Appearance appearance);
/// Calls back when the theme changes, for objects that keep its colours and so need more than a repaint.
void onThemeChange(QObject* context, std::function<void()> follow);
Appearance storedAppearance();
void storeAppearance(Appearance appearance);

/// `share` of `colour` on top of `base`.
QColor blend(const QColor& base, const QColor& colour, double share);

enum class TextRole : std::uint8_t { Title, Heading, Body, Caption, Code };
QFont fontFor(TextRole role);

} // namespace thresher::gui
