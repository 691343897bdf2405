#include "gui/look/theme.h"

#include "gui/look/flat_style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QSettings>
#include <QStyleHints>
#include <QToolTip>

#include <cmath>

namespace thresher::gui {
namespace {

const Theme& darkTheme() {
    static const Theme dark{0x17191e, 0x111317, 0x1f2229, 0x343944, 0xe6e8ec, 0x9aa2b1,
                            0x6ea8fe, 0x0d1526, 0x56c288, 0xe3b341, 0xf47c7c};
    return dark;
}

/// Its name changes with the theme. The application's own signal for that is deprecated.
QObject& themeBeacon() {
    static QObject beacon;
    return beacon;
}

bool isDark = false;
Appearance chosenAppearance = Appearance::System;

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.surface, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, blend(colours.surface, colours.muted, 0.65));
    }
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::AlternateBase, blend(colours.surface, colours.text, 0.025));
    palette.setColor(QPalette::ToolTipBase, colours.surface);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, blend(colours.surface, colours.accent, 0.2));
    palette.setColor(QPalette::Accent, colours.accent);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::Mid, colours.line);
    return palette;
}

void followScheme() {
    isDark = chosenAppearance == Appearance::System ? QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark
                                                    : chosenAppearance == Appearance::Dark;
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(paletteOf(theme()));
    themeBeacon().setObjectName(isDark ? "dark" : "light");
}

} // namespace

const Theme& theme() {
    return isDark ? darkTheme() : lightTheme();
}

const Theme& lightTheme() {
    static const Theme light{0xf6f7f9, 0xeceef2, 0xffffff, 0xdadee5, 0x1c2230, 0x5f6878,
                             0x2563d9, 0xffffff, 0x1a7f4b, 0x9a6400, 0xc53030};
    return light;
}

void applyAppearance(Appearance appearance) {
    static bool isSetUp = false;
    if (!std::exchange(isSetUp, true)) {
        QApplication::setStyle(new FlatStyle);
        QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, followScheme);
    }
    chosenAppearance = appearance;
    followScheme();
}

void onThemeChange(QObject* context, std::function<void()> follow) {
    QObject::connect(&themeBeacon(), &QObject::objectNameChanged, context, std::move(follow));
}

Appearance storedAppearance() {
    return static_cast<Appearance>(std::clamp(QSettings().value("appearance").toInt(), 0, 2));
}

void storeAppearance(Appearance appearance) {
    QSettings().setValue("appearance", static_cast<int>(appearance));
}

QColor blend(const QColor& base, const QColor& colour, double share) {
    const auto mix = [&](int from, int to) { return static_cast<int>(std::lround(std::lerp(from, to, share))); };
    return {mix(base.red(), colour.red()), mix(base.green(), colour.green()), mix(base.blue(), colour.blue())};
}

QFont fontFor(TextRole role) {
    QFont font = QApplication::font();
    const double size = font.pointSizeF();
    if (role == TextRole::Code) {
        font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        font.setPointSizeF(size);
    } else if (role == TextRole::Title || role == TextRole::Heading) {
        font.setPointSizeF(size * (role == TextRole::Title ? 1.5 : 1.05));
        font.setWeight(QFont::DemiBold);
    }
    return font;
}

} // namespace thresher::gui
