#include "gui/pages/shared/download_folder.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QStandardPaths>

namespace thresher::gui {
namespace {

struct DownloadFolder {
    Q_DECLARE_TR_FUNCTIONS(DownloadFolder)
};

} // namespace

QLineEdit* makeDownloadFolderField() {
    QLineEdit* field = makeField(DownloadFolder::tr("Folder"));
    field->setText(QSettings()
                       .value("download/folder", QStandardPaths::writableLocation(QStandardPaths::DownloadLocation))
                       .toString());
    return field;
}

QLayout* downloadFolderRow(QLineEdit* field) {
    const auto browse = [field] {
        if (const QString folder =
                QFileDialog::getExistingDirectory(field, DownloadFolder::tr("Save in"), field->text());
            !folder.isEmpty()) {
            field->setText(folder);
        }
    };
    return row({makeTag(TextRole::Body, DownloadFolder::tr("Save in")),
                {field, 1},
                makeButton(DownloadFolder::tr("Browse…"), {}, browse)});
}

fs::path useDownloadFolder(const QLineEdit& field) {
    QSettings().setValue("download/folder", field.text());
    return absolutePath(field.text()).toStdString();
}

} // namespace thresher::gui
