#include "gui/pages/shared/figure_options.h"

#include "gui/look/tables.h"
#include "gui/look/widgets.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSettings>

namespace thresher::gui {
namespace {

/// Okabe and Ito's, which readers with any common kind of colour blindness can tell apart; without their yellow.
constexpr std::array<QRgb, 7> distinctColours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};
constexpr std::array distinctStyles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
constexpr QRgb unnamedColour = 0xc9cdd4;

std::size_t curvesToName(const Figure& figure) {
    const std::size_t highlighted =
        std::ranges::count_if(figure.series, [&](const Series& one) { return figure.isHighlighted(one); });
    return highlighted > 0 ? highlighted : figure.series.size();
}

} // namespace

FigureOptions::FigureOptions(const Figure& figure)
    : m_xTitle(makeField(tr("Title of x"))), m_yTitle(makeField(tr("Title of y"))),
      m_legend(makeListing(tr("Legend"), {tr("Legend")})),
      m_hasRules(makeSwitch(tr("Rung lines"), "export/rungs", true, !figure.rules.empty())),
      m_hasMarks(makeSwitch(tr("Markers"), "export/markers", true, figure.dots.empty())),
      m_hasUnselected(makeSwitch(tr("Unselected trials"), {}, true, figure.hasHighlights())),
      m_hasStyles(makeSwitch(tr("Line styles"), {}, false, figure.dots.empty() && figure.lineNames.isEmpty())),
      m_recolours(makeSwitch(tr("Distinct colours for the ticked curves"), {},
                             figure.dots.empty() && curvesToName(figure) <= distinctColours.size(),
                             figure.dots.empty())) {
    m_xTitle->setText(figure.x.title);
    m_yTitle->setText(figure.y.title);
    setLayout(column({row({makeTag(TextRole::Body, tr("Axes")), m_xTitle, m_yTitle}),
                      row({column({m_hasRules, m_hasMarks}, 4), column({m_hasUnselected, m_hasStyles}, 4)}),
                      m_recolours,
                      {m_legend, 1},
                      makeLabel(TextRole::Caption, tr("Legend: tick the entries, and click to rename"))},
                     6));
    listLegend(figure);
    showColours();
    connect(m_xTitle, &QLineEdit::textChanged, this, &FigureOptions::changed);
    connect(m_yTitle, &QLineEdit::textChanged, this, &FigureOptions::changed);
    connect(m_legend, &QTreeWidget::itemChanged, this, &FigureOptions::changed);
    connect(this, &FigureOptions::changed, this, &FigureOptions::showColours);
}

QCheckBox* FigureOptions::makeSwitch(const QString& text, const QString& key, bool isOn, bool applies) {
    auto* box = new QCheckBox(text);
    box->setEnabled(applies);
    box->setChecked(key.isEmpty() ? isOn : QSettings().value(key, isOn).toBool());
    connect(box, &QCheckBox::toggled, this, [this, key](bool isChecked) {
        if (!key.isEmpty()) {
            QSettings().setValue(key, isChecked);
        }
        Q_EMIT changed();
    });
    return box;
}

void FigureOptions::listLegend(const Figure& figure) {
    constexpr int mostListed = 100;
    constexpr int mostTicked = 10;
    const bool hasHighlights = figure.hasHighlights();
    const auto offer = [&](const QString& name, const QColor& colour, bool isHighlighted) {
        const int place = m_legend->topLevelItemCount();
        if (place < mostListed) {
            QTreeWidgetItem* item = setListingRow(*m_legend, place, {name}, dotIcon(colour));
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setCheckState(0,
                                place < mostTicked && (isHighlighted || !hasHighlights) ? Qt::Checked : Qt::Unchecked);
            m_rows.emplace_back(colour, isHighlighted);
        }
    };
    for (const Series& series : figure.series) {
        offer(series.plainName.isEmpty() ? series.name : series.plainName, series.colour,
              !series.trial || figure.isHighlighted(series));
    }
    for (const Dot& dot : figure.dots) {
        if (figure.highlighted.contains(dot.trial)) {
            offer(dot.shownName(), dot.shownColour(), true);
        }
    }
    m_legend->setHeaderHidden(true);
    m_legend->setEditTriggers(QAbstractItemView::SelectedClicked | QAbstractItemView::DoubleClicked |
                              QAbstractItemView::EditKeyPressed);
}

bool FigureOptions::isTicked(std::size_t place) const {
    return m_legend->topLevelItem(static_cast<int>(place))->checkState(0) == Qt::Checked &&
           (m_rows[place].second || m_hasUnselected->isChecked());
}

std::vector<LegendEntry> FigureOptions::entries() const {
    std::vector<LegendEntry> all;
    std::size_t ticked = 0;
    for (std::size_t place = 0; place < m_rows.size(); ++place) {
        LegendEntry entry{m_recolours->isChecked() ? QColor(unnamedColour) : m_rows[place].first,
                          m_legend->topLevelItem(static_cast<int>(place))->text(0)};
        if (isTicked(place)) {
            entry.colour =
                m_recolours->isChecked() ? distinctColours.at(ticked % distinctColours.size()) : entry.colour;
            entry.style = distinctStyles.at(m_hasStyles->isChecked() ? ticked % distinctStyles.size() : 0);
            ++ticked;
        }
        all.push_back(std::move(entry));
    }
    return all;
}

void FigureOptions::showColours() {
    const QSignalBlocker quiet(m_legend);
    int place = 0;
    for (const LegendEntry& entry : entries()) {
        m_legend->topLevelItem(place++)->setIcon(0, dotIcon(entry.colour));
    }
}

void FigureOptions::applyTo(FigureExport& sheet) const {
    Figure& figure = sheet.figure;
    figure.x.title = m_xTitle->text();
    figure.y.title = m_yTitle->text();
    figure.showsMarks = m_hasMarks->isChecked();
    if (!m_hasRules->isChecked()) {
        figure.rules.clear();
    }
    if (m_recolours->isChecked()) {
        std::ranges::for_each(figure.series, [](Series& one) { one.colour = unnamedColour; });
    }
    const std::vector<LegendEntry> all = entries();
    for (std::size_t place = 0; place < all.size(); ++place) {
        if (place < figure.series.size()) {
            figure.series[place].colour = all[place].colour;
            figure.series[place].style = all[place].style;
        }
        if (isTicked(place)) {
            sheet.legend.push_back(all[place]);
        }
    }
    if (!m_hasUnselected->isChecked()) {
        std::erase_if(figure.series, [&](const Series& one) { return one.trial && !figure.isHighlighted(one); });
        std::erase_if(figure.dots, [&](const Dot& dot) { return !figure.highlighted.contains(dot.trial); });
    }
    if (m_recolours->isChecked() || !m_hasUnselected->isChecked()) {
        figure.highlighted.clear();
    }
    std::ranges::stable_partition(figure.series, [](const Series& one) { return one.colour != QColor(unnamedColour); });
}

} // namespace thresher::gui
