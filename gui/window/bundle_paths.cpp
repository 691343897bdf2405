#include "gui/window/bundle_paths.h"

#include "common/os/places.h"

#include <QCoreApplication>
#include <QFontDatabase>

namespace thresher::gui {

BundlePaths::BundlePaths() {
    const fs::path plugins = programFolder().parent_path() / "lib/thresher/qt6/plugins";
    if (!fs::exists(plugins)) {
        return;
    }
    QCoreApplication::setLibraryPaths({QString::fromStdString(plugins)});
    for (const auto& [name, path] : {std::pair{"FONTCONFIG_PATH", "/etc/fonts"},
                                     {"FONTCONFIG_FILE", "/etc/fonts/fonts.conf"},
                                     {"XKB_CONFIG_ROOT", "/usr/share/X11/xkb"},
                                     {"XLOCALEDIR", "/usr/share/X11/locale"}}) {
        if (!qEnvironmentVariableIsSet(name) && fs::exists(path)) {
            qputenv(name, path);
            m_variables.push_back(name);
        }
    }
}

BundlePaths::~BundlePaths() {
    if (!m_variables.empty()) {
        // The fonts are listed on first use.
        QFontDatabase::families();
    }
    for (const char* name : m_variables) {
        qunsetenv(name);
    }
}

} // namespace thresher::gui
