#include "gui/pages/download_folder.h"

#include "gui/look/widgets.h"
#include "gui/models/display.h"
#include "gui/pages/download_dialog.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QStandardPaths>

namespace thresher::gui {

QLineEdit* makeDownloadFolderField() {
    QLineEdit* field = makeField(DownloadDialog::tr("Folder"));
    field->setText(QSettings()
                       .value("download/folder", QStandardPaths::writableLocation(QStandardPaths::DownloadLocation))
                       .toString());
    return field;
}

QLayout* downloadFolderRow(QLineEdit* field) {
    const auto browse = [field] {
        if (const QString folder =
                QFileDialog::getExistingDirectory(field, DownloadDialog::tr("Save in"), field->text());
            !folder.isEmpty()) {
            field->setText(folder);
        }
    };
    return row({makeTag(TextRole::Body, DownloadDialog::tr("Save in")),
                {field, 1},
                makeButton(DownloadDialog::tr("Browse…"), {}, browse)});
}

fs::path useDownloadFolder(const QLineEdit& field) {
    QSettings().setValue("download/folder", field.text());
    return absolutePath(field.text()).toStdString();
}

} // namespace thresher::gui
