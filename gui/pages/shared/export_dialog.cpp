#include "gui/pages/shared/export_dialog.h"

#include "common/serial/csv.h"
#include "gui/charts/plot.h"
#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/pages/shared/figure_options.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>
#include <QStandardPaths>

#include <ostream>

namespace thresher::gui {
namespace {

constexpr QSize previewSize{520, 380};

/// The highlighted curves lead the legend.
FigureExport sheetOf(const Plot& plot) {
    FigureExport sheet{plot.figure(), plot.view()};
    std::ranges::stable_partition(sheet.figure.series,
                                  [&](const Series& one) { return plot.figure().isHighlighted(one); });
    return sheet;
}

ExportDialog::WriteCsv csvOfDots(const Figure& figure) {
    return [figure](Client& /*client*/, std::ostream& out) {
        const auto cell = [](const Axis& axis, double position) {
            if (axis.kind != Axis::Kind::Category) {
                return exactText(axis.isLog ? QString::number(std::pow(10, position), 'g', 13).toDouble() : position);
            }
            const Json& value = axis.categories.at(std::lround(position));
            return value.is_number() ? toStrictJson(value) : csvText(displayText(value));
        };
        out << "trial," << csvText(figure.x.title.toStdString()) << ',' << csvText(figure.y.title.toStdString())
            << '\n';
        for (const Dot& dot : figure.dots) {
            out << std::to_string(numberOf(dot.trial)) << ',' << cell(figure.x, dot.position.x()) << ','
                << cell(figure.y, dot.position.y()) << '\n';
        }
    };
}

} // namespace

ExportDialog::ExportDialog(Session& session, const Plot& plot, WriteCsv writeCsv, QWidget* parent)
    : ExportDialog(session, sheetOf(plot), writeCsv ? std::move(writeCsv) : csvOfDots(plot.figure()), parent) {}

ExportDialog::ExportDialog(Session& session, const Drawing& drawing, QWidget* parent)
    : ExportDialog(session, FigureExport{.figure = {.y = {drawing.title}}, .drawing = drawing}, {}, parent) {}

ExportDialog::ExportDialog(Session& session, FigureExport sheet, WriteCsv writeCsv, QWidget* parent)
    : QDialog(parent), m_session(session), m_sheet(std::move(sheet)), m_writeCsv(std::move(writeCsv)),
      m_format(makeChoice(tr("Format"))), m_font(makeChoice(tr("Font"), QFontDatabase::families())),
      m_figure(new FigureOptions(m_sheet.figure)), m_preview(new QLabel), m_path(makeField(tr("File"))),
      m_notice(new NoticeBar), m_saveButton(makePrimaryButton(tr("Export"), {}, [this] { save(false); })) {
    setWindowTitle(tr("Export the chart"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_saveButton->setDefault(true);
    layOutPage(
        *this,
        {makeTag(TextRole::Title, windowTitle()),
         {row({{makeOptions(), 1}, new Card(column({m_preview}), 8)}, 16), 1},
         row({makeTag(TextRole::Body, tr("File")), {m_path, 1}, makeButton(tr("Browse…"), {}, [this] { browse(); })}),
         m_notice,
         row({{}, makeButton(tr("Close"), {}, [this] { reject(); }), m_saveButton})});
    const QString folder =
        QSettings().value("export/folder", QStandardPaths::writableLocation(QStandardPaths::HomeLocation)).toString();
    m_path->setText(folder + "/" +
                    QString(m_sheet.figure.y.title).replace(QRegularExpression(R"([^\w-]+)"), "-").left(80) + ".pdf");
    m_changes.setSingleShot(true);
    connect(&m_changes, &QTimer::timeout, this, &ExportDialog::showPreview);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_path, &QLineEdit::textChanged, this, [this](const QString& path) {
        // The notice's offer to replace a file was for the old name.
        m_notice->hide();
        if (const int typed = m_format->findData(QFileInfo(path).suffix().toLower()); typed >= 0) {
            m_format->setCurrentIndex(typed);
        }
    });
    followFormat();
    showPreview();
}

QWidget* ExportDialog::makeOptions() {
    const auto changed = [this] { m_changes.start(120); };
    const auto number = [&](const QString& name, const char* key, int usual, int least, int most, const QString& unit) {
        auto* box = new QSpinBox;
        box->setAccessibleName(name);
        box->setButtonSymbols(QSpinBox::NoButtons);
        box->setRange(least, most);
        box->setSuffix(" " + unit);
        box->setValue(QSettings().value(key, usual).toInt());
        connect(box, &QSpinBox::valueChanged, this, [=](int value) {
            QSettings().setValue(key, value);
            changed();
        });
        return box;
    };
    m_format->addItem(tr("PDF, as vectors"), "pdf");
    m_format->addItem(tr("SVG, as vectors"), "svg");
    m_format->addItem("PNG", "png");
    if (m_writeCsv) {
        m_format->addItem(tr("CSV of every point"), "csv");
    }
    m_width = number(tr("Width"), "export/width", 140, 40, 400, "mm");
    m_height = number(tr("Height"), "export/height", 85, 30, 400, "mm");
    m_points = number(tr("Font size"), "export/points", 9, 5, 24, "pt");
    m_dpi = number(tr("Resolution"), "export/dpi", 300, 72, 600, "dpi");
    m_font->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_font->setMinimumContentsLength(12);
    m_font->setCurrentText(QSettings().value("export/font", fontInfo().family()).toString());
    connect(m_font, &QComboBox::currentTextChanged, this, [=](const QString& family) {
        QSettings().setValue("export/font", family);
        changed();
    });
    connect(m_figure, &FigureOptions::changed, this, changed);
    auto* form = new QFormLayout;
    form->addRow(tr("Size"), row({m_width, m_height, m_dpi}, 4));
    form->addRow(tr("Font"), row({{m_font, 1}, m_points}, 4));
    m_pictureOptions = widgetOf(column({form, {m_figure, 100}, {}}));
    if (m_sheet.drawing.paint) {
        m_figure->hide();
    }
    return widgetOf(column({row({m_format, {}}), {m_pictureOptions, 1}}));
}

FigureExport ExportDialog::sheet() const {
    FigureExport sheet = m_sheet;
    sheet.millimetres = QSize(m_width->value(), m_height->value());
    sheet.fontFamily = m_font->currentText();
    sheet.fontPoints = m_points->value();
    sheet.dotsPerInch = m_dpi->value();
    m_figure->applyTo(sheet);
    return sheet;
}

void ExportDialog::followFormat() {
    const QString format = m_format->currentData().toString();
    const QString suffix = QFileInfo(m_path->text()).suffix();
    if (suffix.toLower() != format) {
        m_path->setText(m_path->text().chopped(m_format->findData(suffix.toLower()) >= 0 ? suffix.size() + 1 : 0) +
                        "." + format);
    }
    m_pictureOptions->setEnabled(format != "csv");
    m_dpi->setEnabled(format == "png");
}

void ExportDialog::showPreview() {
    const FigureExport now = sheet();
    const double dpi =
        25.4 * now.millimetres.scaled(previewSize, Qt::KeepAspectRatio).width() / now.millimetres.width();
    const int turn = ++m_previews;
    computeInBackground(
        this, [now, dpi = dpi * devicePixelRatioF()] { return now.toImage(dpi); },
        [this, turn](QImage image) {
            if (turn == m_previews) {
                image.setDevicePixelRatio(devicePixelRatioF());
                m_preview->setPixmap(QPixmap::fromImage(std::move(image)));
            }
        },
        [this](const Message& error) { m_notice->report(textOf(error)); });
}

void ExportDialog::browse() {
    const QString path = QFileDialog::getSaveFileName(this, windowTitle(), m_path->text(), {}, nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) {
        m_path->setText(path);
    }
}

void ExportDialog::save(bool overwrites) {
    followFormat();
    const QString path = absolutePath(m_path->text());
    if (!overwrites && QFileInfo::exists(path)) {
        m_notice->report(tr("%1 exists already.").arg(path), NoticeBar::Tone::Warning, tr("Replace it"),
                         [this] { save(true); });
        return;
    }
    m_saveButton->setEnabled(false);
    m_notice->report(tr("Writing %1…").arg(path), NoticeBar::Tone::Good);
    auto write = [path, sheet = sheet(), format = m_format->currentData().toString(), csv = m_writeCsv,
                  workspace = m_session.workspace()] {
        writeExport(path, [&](std::ostream& out) {
            if (format == "csv") {
                Client client(workspace, Client::IfAbsent::Fail);
                csv(client, out);
            } else {
                out << sheet.toBytes(format).toStdString();
            }
        });
    };
    runInBackground(this, std::move(write), [this, path](const Message& error) {
        m_saveButton->setEnabled(true);
        if (error) {
            m_notice->report(textOf(error));
            return;
        }
        const QFileInfo file(path);
        QSettings().setValue("export/folder", file.path());
        m_notice->report(tr("Saved as %1 (%2).").arg(path, sizeInLocale(file.size())), NoticeBar::Tone::Good,
                         tr("Open it"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); });
    });
}

QToolButton* makeExportButton(Session& session, Plot* plot, const std::function<ExportDialog::WriteCsv()>& csv) {
    return makeIconButton(ExportDialog::tr("Export the chart"), "export", [&session, plot, csv] {
        if (!plot->figure().isEmpty()) {
            (new ExportDialog(session, *plot, csv ? csv() : ExportDialog::WriteCsv(), plot->window()))->open();
        }
    });
}

QToolButton* makeExportButton(Session& session, QWidget* chart, const std::function<Drawing()>& drawing) {
    return makeIconButton(ExportDialog::tr("Export the chart"), "export", [&session, chart, drawing] {
        (new ExportDialog(session, drawing(), chart->window()))->open();
    });
}

} // namespace thresher::gui
