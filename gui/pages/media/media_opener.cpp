#include "gui/pages/media/media_opener.h"

#include "gui/client/download.h"
#include "gui/client/media_files.h"
#include "gui/look/display.h"

#include <QDesktopServices>
#include <QTemporaryDir>
#include <QUrl>

namespace thresher::gui {
namespace {

fs::path openedMediaFolder() {
    static const QTemporaryDir folder;
    if (!folder.isValid()) {
        fail("file.error", {{"path", QDir::tempPath().toStdString()}, {"cause", folder.errorString().toStdString()}});
    }
    return folder.path().toStdString();
}

} // namespace

void openMedia(Session& session, const api::MediaView& media, QObject* context) {
    const auto fetch = [file = filesOfMedia({media}).front()](Client& client) {
        const fs::path folder = openedMediaFolder() / fs::path(file.stored.sha256).filename();
        downloadOutputs(client, {file}, folder, true);
        return folder / file.path;
    };
    session.work(context, fetch, [&session](const fs::path& file) {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(textOf(file.string())))) {
            Q_EMIT session.refused({"media.no_viewer", {{"path", file.string()}}});
        }
    });
}

} // namespace thresher::gui
