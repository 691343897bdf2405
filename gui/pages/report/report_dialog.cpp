#include "gui/pages/report/report_dialog.h"

#include "gui/charts/figure_export.h"
#include "gui/look/display.h"
#include "gui/look/notice_bar.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace thresher::gui {
namespace {

QString reportPathFor(const QString& title) {
    static const QRegularExpression unfit(R"([^\w]+)", QRegularExpression::UseUnicodePropertiesOption);
    constexpr qsizetype longest = 60;
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    const QDir folder(
        QSettings().value("export/folder", QFileInfo::exists(documents) ? documents : QDir::homePath()).toString());
    const QStringList words = title.left(longest).toLower().split(unfit, Qt::SkipEmptyParts);
    return folder.filePath((words + QStringList{"report.html"}).join('-'));
}

} // namespace

ReportDialog::ReportDialog(Session& session, const QString& explanation, std::function<Report()> gather,
                           QWidget* parent)
    : QDialog(parent), m_session(session), m_gather(std::move(gather)), m_title(makeField(tr("Title"))),
      m_notes(new QPlainTextEdit), m_hasMedia(new QCheckBox(tr("Media"))),
      m_hasConfig(new QCheckBox(tr("Config, without secrets"))), m_path(makeField(tr("File"))), m_notice(new NoticeBar),
      m_save(makePrimaryButton(tr("Save"), {}, [this] { save(false); })) {
    setWindowTitle(tr("Write a report"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_notes->setAccessibleName(tr("Notes"));
    m_notes->setPlaceholderText(tr("What you have found, for the top of the report"));
    m_notes->setTabChangesFocus(true);
    m_save->setDefault(true);
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(makeTag(TextRole::Body, tr("Title")), m_title);
    form->addRow(makeTag(TextRole::Body, tr("Notes")), m_notes);
    form->addRow(makeTag(TextRole::Body, tr("Include")), row({m_hasMedia, m_hasConfig, {}}, 16));
    form->addRow(makeTag(TextRole::Body, tr("File")),
                 row({{m_path, 1}, makeButton(tr("Browse…"), {}, [this] { browse(); })}));
    layOutPage(*this, {makeTag(TextRole::Title, windowTitle()),
                       makeLabel(TextRole::Caption, explanation),
                       {form, 1},
                       m_notice,
                       row({{}, makeButton(tr("Close"), {}, [this] { close(); }), m_save})});
    resize(fontMetrics().averageCharWidth() * 90, fontMetrics().height() * 27);
}

ReportDialog::~ReportDialog() {
    m_progress->isCanceled = true;
}

void ReportDialog::openOn(ViewState& view, const QString& title) {
    m_title->setText(textOf(view.get("report.title", title.toStdString())));
    m_notes->setPlainText(textOf(view.get<std::string>("report.notes")));
    m_hasMedia->setChecked(view.get("report.media", true));
    m_hasConfig->setChecked(view.get("report.config", true));
    m_path->setText(reportPathFor(m_title->text()));
    connect(m_title, &QLineEdit::textChanged, &view,
            [&view](const QString& text) { view.set("report.title", text.toStdString()); });
    connect(m_notes, &QPlainTextEdit::textChanged, &view,
            [this, &view] { view.set("report.notes", m_notes->toPlainText().toStdString()); });
    connect(m_hasMedia, &QCheckBox::toggled, &view, [&view](bool isOn) { view.set("report.media", isOn); });
    connect(m_hasConfig, &QCheckBox::toggled, &view, [&view](bool isOn) { view.set("report.config", isOn); });
    open();
}

void ReportDialog::browse() {
    const QString path = QFileDialog::getSaveFileName(this, windowTitle(), m_path->text(), "HTML (*.html)", nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) {
        m_path->setText(path);
    }
}

void ReportDialog::save(bool overwrites) {
    if (m_path->text().trimmed().isEmpty() || QFileInfo(absolutePath(m_path->text())).isDir()) {
        m_notice->report(tr("Name a file for the report."));
        return;
    }
    if (!QFileInfo(m_path->text().trimmed()).suffix().startsWith("htm", Qt::CaseInsensitive)) {
        m_path->setText(m_path->text().trimmed() + ".html");
    }
    const QString path = absolutePath(m_path->text());
    if (!overwrites && QFileInfo::exists(path)) {
        // Asked again if the field has changed meanwhile.
        m_notice->report(tr("%1 exists already.").arg(path), NoticeBar::Tone::Warning, tr("Replace it"),
                         [this, path] { save(absolutePath(m_path->text()) == path); });
        return;
    }
    Report report = m_gather();
    report.title = m_title->text();
    report.notes = m_notes->toPlainText();
    report.hasMedia = m_hasMedia->isChecked();
    report.hasConfig = m_hasConfig->isChecked();
    m_save->setEnabled(false);
    m_notice->report(tr("Writing %1…").arg(path), NoticeBar::Tone::Good);
    const auto write = [path, report = std::move(report), progress = m_progress](Client& client) {
        const QByteArray page = pageOf(client, report, progress->isCanceled);
        if (!progress->isCanceled) {
            writeExport(path, [&](std::ostream& out) { out.write(page.constData(), page.size()); });
        }
        return page.size();
    };
    m_session.work(
        this, write,
        [this, path](qsizetype size) {
            m_save->setEnabled(true);
            QSettings().setValue("export/folder", QFileInfo(path).path());
            m_notice->report(tr("Saved as %1 (%2).").arg(path, sizeInLocale(size)), NoticeBar::Tone::Good,
                             tr("Open it"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); });
        },
        [this](const Message& error) {
            m_save->setEnabled(true);
            m_notice->report(textOf(error));
        });
}

} // namespace thresher::gui
