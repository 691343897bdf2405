#include "gui/window/language.h"

#include "common/os/places.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QSettings>
#include <QTranslator>

namespace thresher::gui {

std::vector<std::pair<QString, QString>> languages() {
    return {{{}, QCoreApplication::translate("Language", "As the desktop")},
            {"en", "English"},
            {"de", "Deutsch (von einem Modell übersetzt)"},
            {"zh_CN", "简体中文（由模型翻译）"}};
}

void applyLanguage(const QString& code) {
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
    QString chosen = code;
    for (const QString& liked : code.isEmpty() ? QLocale::system().uiLanguages() : QStringList()) {
        const QLocale locale(liked);
        const bool isSimplified = locale.script() == QLocale::SimplifiedChineseScript;
        if (chosen.isEmpty() &&
            (isSimplified || locale.language() == QLocale::German || locale.language() == QLocale::English)) {
            chosen = isSimplified ? "zh_CN" : QLocale::languageToCode(locale.language());
        }
    }
    // English has a file too, for its plurals.
    chosen = chosen.isEmpty() ? "en" : chosen;
    const QString ours = QString::fromStdString(sharedDataFolder() / "translations");
    // An installed bundle has Qt's beside ours.
    for (const auto& [name, folder] : {std::pair{"qtbase_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)},
                                       {"qtbase_", ours},
                                       {"thresher_", ours}}) {
        if (auto* translator = new QTranslator(QCoreApplication::instance());
            translator->load(name + chosen + ".qm", folder, ".")) {
            QCoreApplication::installTranslator(translator);
        }
    }
}

QString storedLanguage() {
    return QSettings().value("language").toString();
}

void storeLanguage(const QString& code) {
    QSettings().setValue("language", code);
}

} // namespace thresher::gui
