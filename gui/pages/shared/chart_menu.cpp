#include "gui/pages/shared/chart_menu.h"

#include "gui/charts/figure_export.h"
#include "gui/look/display.h"

#include <QClipboard>
#include <QDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>

namespace thresher::gui {
namespace {

struct ChartMenu {
    Q_DECLARE_TR_FUNCTIONS(ChartMenu)
};

/// Asks for the ends of a chart's y axis.
class LimitsDialog : public QDialog {
public:
    LimitsDialog(const CurveChart& chart, CurveState& state)
        : QDialog(chart.window()), m_state(state), m_key(chart.spec().key()),
          m_high(makeField(ChartMenu::tr("Upper limit"), ChartMenu::tr("automatic"))),
          m_low(makeField(ChartMenu::tr("Lower limit"), ChartMenu::tr("automatic"))),
          m_problem(makeLabel(TextRole::Caption)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(ChartMenu::tr("Limits of %1").arg(chart.spec().title));
        QLocale locale;
        locale.setNumberOptions(QLocale::OmitGroupSeparator);
        const ChartScale scale = state.settings().scaleOf(m_key);
        auto* form = new QFormLayout;
        for (const auto& [field, limit] : {std::pair(m_high, scale.high), std::pair(m_low, scale.low)}) {
            field->setText(limit ? locale.toString(*limit, 'g', QLocale::FloatingPointShortest) : QString());
            form->addRow(field->accessibleName(), field);
        }
        QPushButton* apply = makePrimaryButton(ChartMenu::tr("Apply"), {}, [this] { this->apply(); });
        apply->setDefault(true);
        layOutPage(*this, {new LineLabel(TextRole::Heading, windowTitle()), form, m_problem,
                           row({{}, makeButton(ChartMenu::tr("Cancel"), {}, [this] { reject(); }), apply})});
        setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    }

private:
    void apply() {
        const auto low = numberIn(m_low->text().trimmed());
        const auto high = numberIn(m_high->text().trimmed());
        if ((!low && !m_low->text().trimmed().isEmpty()) || (!high && !m_high->text().trimmed().isEmpty())) {
            m_problem->setText(ChartMenu::tr("Type a number, or leave the field empty."));
        } else if (low && high && *low >= *high) {
            m_problem->setText(ChartMenu::tr("The upper limit must lie above the lower."));
        } else if (m_state.settings().scaleOf(m_key).isLog && std::min(low.value_or(1), high.value_or(1)) <= 0) {
            m_problem->setText(ChartMenu::tr("On a log scale, a limit must lie above 0."));
        } else {
            m_state.changeScale(m_key,
                                [&](ChartScale& scale) { std::tie(scale.low, scale.high) = std::tie(low, high); });
            accept();
        }
    }

    CurveState& m_state;
    std::string m_key;
    QLineEdit* m_high;
    QLineEdit* m_low;
    QLabel* m_problem;
};

void copyAsImage(const Plot& plot) {
    constexpr double dotsPerInch = 200;
    constexpr std::size_t mostNamed = 10;
    FigureExport sheet{.figure = plot.figure(), .view = plot.view(), .fontFamily = plot.fontInfo().family()};
    for (const Series& series : sheet.figure.series) {
        if (sheet.legend.size() < mostNamed && (sheet.figure.isHighlighted(series) || !sheet.figure.hasHighlights())) {
            sheet.legend.push_back({series.colour, series.name});
        }
    }
    QGuiApplication::clipboard()->setImage(sheet.toImage(dotsPerInch));
}

} // namespace

void addChartActions(QMenu& menu, CurveChart& chart, CurveState& state) {
    const std::string key = chart.spec().key();
    const auto addSwitch = [&](const QString& text, bool ChartScale::* member) {
        QAction* action = menu.addAction(text, &state, [&state, key, member](bool isOn) {
            state.changeScale(key, [&](ChartScale& scale) { scale.*member = isOn; });
        });
        action->setCheckable(true);
        action->setChecked(state.settings().scaleOf(key).*member);
    };
    addSwitch(ChartMenu::tr("Log scale"), &ChartScale::isLog);
    addSwitch(ChartMenu::tr("Fit outliers too"), &ChartScale::fitsAll);
    menu.addAction(ChartMenu::tr("Limits…"), &chart, [&chart, &state] { (new LimitsDialog(chart, state))->open(); });
    menu.addAction(ChartMenu::tr("Use as x of all charts"), &state, [&state, series = chart.spec().series.front()] {
        state.change([&](CurveSettings& settings) { settings.x = {Abscissa::Kind::Metric, series}; });
    });
    menu.addSeparator();
    menu.addAction(chart.isFullSize() ? CurveChart::tr("Back to all charts") : CurveChart::tr("Full size"), &chart,
                   &CurveChart::toggleFullSize);
    const bool hasCurves = !chart.plot().figure().isEmpty();
    menu.addAction(ChartMenu::tr("Copy as an image"), &chart, [&chart] { copyAsImage(chart.plot()); })
        ->setEnabled(hasCurves);
    menu.addAction(ChartMenu::tr("Export…"), &chart, &CurveChart::openExport)->setEnabled(hasCurves);
}

} // namespace thresher::gui
