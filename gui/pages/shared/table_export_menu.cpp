#include "gui/pages/shared/table_export_menu.h"

#include "gui/charts/figure_export.h"
#include "gui/look/widgets.h"
#include "gui/session/session.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QSettings>

#include <ostream>

namespace thresher::gui {

TableExportMenu::TableExportMenu(Session& session, QWidget* parent, std::function<PlainTable()> table)
    : QMenu(parent), m_session(session), m_table(std::move(table)) {
    const std::array<std::tuple<QString, QString, Writer>, 3> formats{{{"LaTeX", "tex", &PlainTable::toLatex},
                                                                       {"Markdown", "md", &PlainTable::toMarkdown},
                                                                       {"CSV", "csv", &PlainTable::toCsv}}};
    for (const auto& [format, suffix, write] : formats) {
        addAction(gui::icon("copy"), tr("Copy as %1").arg(format), this,
                  [this, write] { QApplication::clipboard()->setText((m_table().*write)()); });
    }
    addSeparator();
    for (const auto& [format, suffix, write] : formats) {
        addAction(gui::icon("save"), tr("Save as %1…").arg(format), this,
                  [this, format, suffix, write] { save(format, suffix, write); });
    }
}

QWidget* TableExportMenu::makeButton() {
    QToolButton* button = makeMenuButton(tr("Export the table"), this);
    button->setIcon(gui::icon("export", &Theme::muted));
    return button;
}

void TableExportMenu::save(const QString& format, const QString& suffix, Writer write) {
    const QString folder = QSettings().value("export/folder", QDir::homePath()).toString();
    auto* dialog = new QFileDialog(parentWidget(), tr("Export the table"), folder, format + " (*." + suffix + ")");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile("table." + suffix);
    connect(dialog, &QFileDialog::fileSelected, this, [this, table = m_table(), write](const QString& path) {
        QSettings().setValue("export/folder", QFileInfo(path).path());
        runInBackground(
            this,
            [table, write, path] {
                writeExport(path, [&](std::ostream& out) { out << (table.*write)().toStdString(); });
            },
            [this](const Message& error) {
                if (error) {
                    Q_EMIT m_session.refused(error);
                }
            });
    });
    dialog->open();
}

} // namespace thresher::gui
