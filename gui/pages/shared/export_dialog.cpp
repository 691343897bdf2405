#include "gui/pages/shared/export_dialog.h"

#include "common/serial/csv.h"
#include "gui/charts/plot.h"
#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/look/tables.h"

#include <QCheckBox>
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
/// Okabe and Ito's, which readers with any common kind of colour blindness can tell apart; without their yellow.
constexpr std::array<QRgb, 7> distinctColours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};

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
    : QDialog(parent), m_session(session), m_sheet{plot.figure(), plot.view()},
      m_writeCsv(writeCsv ? std::move(writeCsv) : csvOfDots(plot.figure())), m_format(makeChoice(tr("Format"))),
      m_font(makeChoice(tr("Font"), QFontDatabase::families())), m_xTitle(makeField(tr("Title of x"))),
      m_yTitle(makeField(tr("Title of y"))), m_legend(makeListing(tr("Legend"), {tr("Legend")})), m_preview(new QLabel),
      m_path(makeField(tr("File"))), m_notice(new NoticeBar),
      m_saveButton(makePrimaryButton(tr("Export"), {}, [this] { save(false); })) {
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
    listLegend();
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
    m_format->addItem(tr("CSV of every point"), "csv");
    m_width = number(tr("Width"), "export/width", 140, 40, 400, "mm");
    m_height = number(tr("Height"), "export/height", 85, 30, 400, "mm");
    m_points = number(tr("Font size"), "export/points", 9, 5, 24, "pt");
    m_dpi = number(tr("Resolution"), "export/dpi", 300, 72, 600, "dpi");
    m_font->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_font->setMinimumContentsLength(12);
    m_font->setCurrentText(QSettings().value("export/font", fontInfo().family()).toString());
    m_xTitle->setText(m_sheet.figure.x.title);
    m_yTitle->setText(m_sheet.figure.y.title);
    connect(m_font, &QComboBox::currentTextChanged, this, [=](const QString& family) {
        QSettings().setValue("export/font", family);
        changed();
    });
    connect(m_xTitle, &QLineEdit::textChanged, this, changed);
    connect(m_yTitle, &QLineEdit::textChanged, this, changed);
    connect(m_legend, &QTreeWidget::itemChanged, this, changed);
    m_recolours = new QCheckBox(tr("Distinct colours for the ticked curves"));
    m_recolours->setEnabled(m_sheet.figure.dots.empty());
    m_recolours->setChecked(m_recolours->isEnabled() && m_sheet.figure.series.size() <= distinctColours.size());
    connect(m_recolours, &QCheckBox::toggled, this, changed);
    auto* form = new QFormLayout;
    form->addRow(tr("Size"), row({m_width, m_height, m_dpi}, 4));
    form->addRow(tr("Font"), row({{m_font, 1}, m_points}, 4));
    form->addRow(tr("Axes"), column({m_xTitle, m_yTitle}, 4));
    m_figureOptions =
        widgetOf(column({form,
                         m_recolours,
                         {m_legend, 1},
                         makeLabel(TextRole::Caption, tr("Legend: tick the entries, and click to rename"))}));
    return widgetOf(column({row({m_format, {}}), {m_figureOptions, 1}}));
}

void ExportDialog::listLegend() {
    constexpr int mostListed = 100;
    constexpr int mostTicked = 10;
    const Figure& figure = m_sheet.figure;
    const bool hasHighlights = figure.hasHighlights();
    const auto offer = [&](const QString& name, const QColor& colour, bool isHighlighted) {
        const int place = m_legend->topLevelItemCount();
        if (place < mostListed) {
            QTreeWidgetItem* item = setListingRow(*m_legend, place, {name}, dotIcon(colour));
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setCheckState(0,
                                place < mostTicked && (isHighlighted || !hasHighlights) ? Qt::Checked : Qt::Unchecked);
            m_colours.push_back(colour);
        }
    };
    for (const Series& series : figure.series) {
        offer(series.plainName.isEmpty() ? series.name : series.plainName, series.colour,
              !series.trial || figure.isHighlighted(series));
    }
    for (const Dot& dot : figure.dots) {
        if (figure.highlighted.contains(dot.trial)) {
            offer(nameText(dot.trial), colourOf(dot.trial), true);
        }
    }
    m_legend->setHeaderHidden(true);
    m_legend->setEditTriggers(QAbstractItemView::SelectedClicked | QAbstractItemView::DoubleClicked |
                              QAbstractItemView::EditKeyPressed);
}

FigureExport ExportDialog::sheet() const {
    FigureExport sheet = m_sheet;
    sheet.millimetres = QSize(m_width->value(), m_height->value());
    sheet.fontFamily = m_font->currentText();
    sheet.fontPoints = m_points->value();
    sheet.dotsPerInch = m_dpi->value();
    sheet.figure.x.title = m_xTitle->text();
    sheet.figure.y.title = m_yTitle->text();
    std::vector<Series>& series = sheet.figure.series;
    constexpr QRgb unnamed = 0xc9cdd4;
    if (m_recolours->isChecked()) {
        std::ranges::for_each(series, [](Series& one) { one.colour = unnamed; });
        sheet.figure.highlighted.clear();
    }
    for (int place = 0; place < m_legend->topLevelItemCount(); ++place) {
        if (const QTreeWidgetItem* item = m_legend->topLevelItem(place); item->checkState(0) == Qt::Checked) {
            QColor colour = m_colours[place];
            if (m_recolours->isChecked()) {
                colour = series[place].colour = distinctColours.at(sheet.legend.size() % distinctColours.size());
            }
            sheet.legend.emplace_back(colour, item->text(0));
        }
    }
    std::ranges::stable_partition(series, [](const Series& one) { return one.colour != QColor(unnamed); });
    return sheet;
}

void ExportDialog::followFormat() {
    const QString format = m_format->currentData().toString();
    const QString suffix = QFileInfo(m_path->text()).suffix();
    if (suffix.toLower() != format) {
        m_path->setText(m_path->text().chopped(m_format->findData(suffix.toLower()) >= 0 ? suffix.size() + 1 : 0) +
                        "." + format);
    }
    m_figureOptions->setEnabled(format != "csv");
    m_dpi->setEnabled(format == "png");
}

void ExportDialog::showPreview() {
    const FigureExport now = sheet();
    const QSignalBlocker quiet(m_legend);
    for (int place = 0, ticked = 0; place < m_legend->topLevelItemCount(); ++place) {
        QTreeWidgetItem* item = m_legend->topLevelItem(place);
        item->setIcon(0,
                      dotIcon(item->checkState(0) == Qt::Checked ? now.legend.at(ticked++).first : m_colours[place]));
    }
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

} // namespace thresher::gui
