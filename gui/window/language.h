#pragma once

#include <QStringList>

namespace thresher::gui {

/// The code of each language, and its name in that language. The first has an empty code, and follows the desktop.
std::vector<std::pair<QString, QString>> languages();
/// For widgets that are made from now on. Numbers and dates follow the desktop's locale, whatever the language.
void applyLanguage(const QString& code);
QString storedLanguage();
void storeLanguage(const QString& code);

} // namespace thresher::gui
