#include "gui/pages/shared/curve_controls.h"

#include "gui/look/display.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QSlider>

namespace thresher::gui {

CurveControls::CurveControls(CurveState& state, const ChartGrid& grid)
    : m_state(state), m_search(makeSearchField(tr("Search the charts"), tr("Search the charts"))),
      m_across(makeChoice(tr("Horizontal axis"))), m_names(new QStringListModel(this)),
      m_smoothing(new QSlider(Qt::Horizontal)), m_others(row({})) {
    // Ctrl+F stays with the filter of the trials.
    m_search->setObjectName({});
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumWidth(fontMetrics().horizontalAdvance(m_search->placeholderText()) + 44);
    m_search->setMaximumWidth(fontMetrics().averageCharWidth() * 32);
    // There may be thousands of names, so none is measured.
    m_across->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_across->setMinimumContentsLength(11);
    static_cast<QListView*>(m_across->view())->setUniformItemSizes(true);
    m_across->view()->setMinimumWidth(fontMetrics().averageCharWidth() * 36);
    m_across->setModel(m_names);
    m_smoothing->setAccessibleName(tr("Smoothing"));
    m_smoothing->setRange(0, 100);
    m_smoothing->setFixedWidth(80);
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, &grid] { fillMenu(*menu, grid); });
    setLayout(row({{m_search, 100},
                   m_across,
                   makeTag(TextRole::Caption, m_smoothing->accessibleName()),
                   m_smoothing,
                   {},
                   m_others,
                   makeMenuButton(tr("Layout of the charts"), menu)}));
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.toStdString() != m_state.settings().search) {
            m_state.change([&](CurveSettings& settings) {
                settings.search = text.toStdString();
                settings.fullSize.clear();
            });
        }
    });
    connect(m_across, &QComboBox::activated, this, [this](int index) {
        m_state.change([&](CurveSettings& settings) { settings.x = m_abscissas.at(index); });
    });
    connect(m_smoothing, &QSlider::valueChanged, this,
            [this](int value) { m_state.change([&](CurveSettings& settings) { settings.smoothing = value; }); });
    connect(&state, &CurveState::settingsChanged, this, &CurveControls::showSettings);
    setSeries({});
}

void CurveControls::setSeries(const std::set<SeriesName>& series) {
    using enum Abscissa::Kind;
    std::vector<Abscissa> abscissas{{Own}, {Step}, {Epoch}, {Time}};
    std::ranges::for_each(series, [&](const SeriesName& one) { abscissas.push_back({Metric, one}); });
    if (abscissas == m_abscissas) {
        return;
    }
    m_abscissas = std::move(abscissas);
    QStringList names{tr("Automatic x"), tr("By step"), tr("By epoch"), tr("By time")};
    std::ranges::for_each(series, [&](const SeriesName& one) { names << nameText(one); });
    m_names->setStringList(names);
    showSettings();
}

void CurveControls::fillMenu(QMenu& menu, const ChartGrid& grid) {
    menu.clear();
    const auto offer = [&](const QString& text, const std::function<void(CurveSettings&)>& changing,
                           std::optional<bool> isChecked = {}) {
        QAction* action = menu.addAction(text, this, [this, changing] { m_state.change(changing); });
        action->setCheckable(isChecked.has_value());
        action->setChecked(isChecked.value_or(false));
    };
    const CurveSettings& now = m_state.settings();
    offer(tr("Training and validation in one chart"), [](CurveSettings& next) { next.pairs = !next.pairs; }, now.pairs);
    menu.addSeparator();
    for (const auto& [text, width] : {std::pair(tr("Small charts"), CurveSettings().chartWidth),
                                      std::pair(tr("Medium charts"), 380), std::pair(tr("Large charts"), 520)}) {
        offer(text, [width](CurveSettings& next) { next.chartWidth = width; }, now.chartWidth == width);
    }
    menu.addSeparator();
    offer(tr("Open all sections"), [](CurveSettings& next) { next.collapsed.clear(); });
    offer(tr("Close all sections"), [&grid](CurveSettings& next) {
        std::ranges::for_each(grid.catalog(), [&](const ChartSection& section) { next.collapsed.insert(section.key); });
    });
}

void CurveControls::showSettings() {
    const CurveSettings& settings = m_state.settings();
    if (m_search->text() != textOf(settings.search)) {
        m_search->setText(textOf(settings.search));
    }
    const auto chosen = std::ranges::find(m_abscissas, settings.x);
    // A stored view may name a metric that these trials lack.
    m_across->setPlaceholderText(textOf(settings.x.series.name));
    m_across->setCurrentIndex(chosen != m_abscissas.end() ? static_cast<int>(chosen - m_abscissas.begin()) : -1);
    m_smoothing->setValue(settings.smoothing);
    m_smoothing->setToolTip(tr("A moving average over %1% of each curve's points")
                                .arg(QLocale().toString(100 * settings.smoothingShare(), 'g', 2)));
}

} // namespace thresher::gui
