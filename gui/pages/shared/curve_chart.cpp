#include "gui/pages/shared/curve_chart.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/shared/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QListView>

namespace thresher::gui {

CurveChart::CurveChart(Session& session, const CurveContent& content, QAbstractItemModel& metrics)
    : m_content(content), m_plot(new Plot(tr("Learning curves"))), m_metric(makeChoice(tr("Metric"))),
      m_isLog(new QCheckBox(tr("Log scale"))),
      m_remove(makeIconButton(tr("Remove this chart"), "close", [this] { Q_EMIT removalWanted(); })),
      m_losses(new LineLabel(TextRole::Caption)), m_placeholder(new Placeholder(m_plot)),
      m_refresher(new Refresher(session, this, 120, [this] { load(); })) {
    // There may be thousands of names: none is measured, and typing any part of one finds it.
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_metric->setMinimumContentsLength(10);
    static_cast<QListView*>(m_metric->view())->setUniformItemSizes(true);
    m_metric->setModel(&metrics);
    m_metric->setEditable(true);
    m_metric->setInsertPolicy(QComboBox::NoInsert);
    m_metric->lineEdit()->setAccessibleName(tr("Metric"));
    m_metric->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_metric->completer()->setFilterMode(Qt::MatchContains);
    const auto csv = [this]() -> ExportDialog::WriteCsv {
        std::vector<TrialId> trials;
        for (const CurveContent::Source& source : m_content.sources) {
            if (fitsAxis(source)) {
                trials.insert(trials.end(), source.trials.begin(), source.trials.end());
            }
        }
        return [trials, series = m_series](Client& client, std::ostream& out) {
            writePoints(client, trials, series, out);
        };
    };
    QToolButton* showAll = makeIconButton(tr("Show all"), "fit", [this] { m_plot->showAll(); });
    showAll->setToolTip(asToolTip(showAll->text() + "\n" + m_plot->accessibleDescription()));
    setLayout(column({row({{m_metric, 100}, {}, m_isLog, showAll, makeExportButton(session, m_plot, csv), m_remove}, 4),
                      m_losses,
                      {m_plot, 1}},
                     2));
    layout()->setContentsMargins(8, 8, 6, 4);
    m_losses->hide();
    m_placeholder->showLoading();
    showFailuresIn(m_placeholder, m_refresher);
    connect(m_metric, &QComboBox::activated, this, &CurveChart::metricChosen);
    connect(m_isLog, &QCheckBox::toggled, m_refresher, &Refresher::markStale);
    connect(m_plot, &Plot::zoomChanged, m_refresher, &Refresher::markStale);
    // What a failed load was to bring is no longer known, and nor is what came while there was no master.
    connect(m_refresher, &Refresher::failed, this, [this] { m_query.columns = 0; });
    connect(&session, &Session::attached, this, [this] { m_query.columns = 0; });
}

void CurveChart::setSeries(const SeriesName& series, int row) {
    // Not needlessly, which would take away what the user is typing there.
    if (row != m_metric->currentIndex()) {
        m_metric->setCurrentIndex(row);
        m_metric->lineEdit()->setCursorPosition(0);
    }
    if (std::exchange(m_series, series) != series) {
        m_refresher->markStale();
    }
}

void CurveChart::startOver() {
    m_slots.clear();
    m_plot->showAll();
    m_refresher->restart();
}

void CurveChart::contentChanged() {
    draw();
    m_refresher->markStale();
}

void CurveChart::trialsChanged(const std::set<TrialId>& trials) {
    m_stale.insert(trials.begin(), trials.end());
    m_refresher->markStale();
}

void CurveChart::resizeEvent(QResizeEvent* /*event*/) {
    m_refresher->markStale();
}

TraceQuery CurveChart::wantedQuery() const {
    // In steps, so that resizing does not load everything anew at each pixel. Hundreds of curves hide one another, and
    // get fewer columns each.
    constexpr int step = 200;
    constexpr int columnsInAll = 200'000;
    const int pixels = static_cast<int>(m_plot->width() * devicePixelRatioF());
    const int share = columnsInAll / std::max(1, static_cast<int>(m_content.sources.size()));
    return {m_series, m_content.isByTime, m_content.smoothing, m_isLog->isChecked(),
            (std::min(pixels, share) + step - 1) / step * step};
}

void CurveChart::load() {
    const TraceQuery query = wantedQuery();
    const std::optional<Extent> zoom = m_plot->zoom();
    std::vector<TraceSlot> wanted;
    std::map<Key, TraceSlot> inUse;
    for (const CurveContent::Source& source : m_content.sources) {
        const auto known = m_slots.find({source.isGroup, source.trials});
        const bool isStale = known == m_slots.end() || query != m_query ||
                             std::ranges::any_of(source.trials, [&](TrialId trial) { return m_stale.contains(trial); });
        if (isStale || zoom != m_zoom) {
            wanted.push_back({source.trials, source.isGroup, isStale ? nullptr : known->second.whole});
        }
        if (known != m_slots.end()) {
            inUse.insert(*known);
        }
    }
    m_slots = std::move(inUse);
    if (wanted.empty()) {
        draw();
        return;
    }
    m_stale.clear();
    const auto fetch = [query, zoom, wanted](Client& client) {
        auto slots = wanted;
        loadTraces(client, query, zoom, slots);
        return slots;
    };
    m_refresher->fetch(fetch, [this, query, zoom](std::vector<TraceSlot> slots) {
        m_query = query;
        m_zoom = zoom;
        for (TraceSlot& slot : slots) {
            const Key key{slot.isGroup, slot.trials};
            m_slots[key] = std::move(slot);
        }
        draw();
    });
}

/// Takes the axis of the most important curve.
void CurveChart::chooseAxis() {
    const auto first = std::ranges::find_if(m_content.sources, [&](const CurveContent::Source& source) {
        const auto slot = m_slots.find({source.isGroup, source.trials});
        return slot != m_slots.end() && !slot->second.whole->x.isEmpty();
    });
    const StepAxis axis =
        first == m_content.sources.end() ? m_axis : axisOf(first->axes, m_query.series.group, m_query.series.name);
    if (std::exchange(m_axis, axis) != axis && !m_query.isByTime && m_plot->zoom()) {
        m_plot->setZoom(std::nullopt);
    }
}

bool CurveChart::fitsAxis(const CurveContent::Source& source) const {
    return m_query.isByTime || axisOf(source.axes, m_query.series.group, m_query.series.name) == m_axis;
}

void CurveChart::showLosses() {
    QStringList sentences;
    for (const auto& [key, slot] : m_slots) {
        for (const Message& loss : slot.shown->losses) {
            sentences.append(textOf(loss));
        }
    }
    m_losses->setText(sentences.join(' '));
    m_losses->setVisible(!sentences.isEmpty());
}

void CurveChart::draw() {
    chooseAxis();
    showLosses();
    const QString counted = QStringList{tr("Step"), tr("Epoch"), tr("Report")}.at(static_cast<int>(m_axis));
    const auto& [group, name] = m_query.series;
    // As `val_loss` does.
    const std::string firstWord = name.substr(0, name.find_first_of("_/"));
    const bool namesItsGroup = firstWord.size() >= 3 && group.starts_with(firstWord);
    const QString title = textOf(namesItsGroup ? name : group + " " + name);
    Figure figure{.x = {m_query.isByTime ? tr("Training time") : counted,
                        m_query.isByTime ? Axis::Kind::Milliseconds : Axis::Kind::Whole},
                  .y = {.title = m_query.smoothing > 0 ? tr("%1, smoothed").arg(title) : title, .isLog = m_query.isLog},
                  .rules = m_query.isByTime || m_axis != m_content.rungAxis ? std::vector<Tick>() : m_content.rungs,
                  .highlighted = m_content.highlighted};
    bool isLoaded = true;
    for (const CurveContent::Source& source : m_content.sources) {
        const auto slot = m_slots.find({source.isGroup, source.trials});
        isLoaded = isLoaded && slot != m_slots.end();
        if (slot != m_slots.end() && !slot->second.shown->x.isEmpty() && fitsAxis(source)) {
            figure.series.push_back({source.isGroup ? std::nullopt : std::optional(source.trials.front()), source.name,
                                     source.plainName, source.colour, slot->second.shown});
        }
    }
    if (!figure.isEmpty()) {
        m_placeholder->hide();
    } else if (isLoaded) {
        m_placeholder->showMessage("chart", tr("No points yet"), tr("Curves appear here as trials report metrics."));
    } else {
        m_placeholder->showLoading();
    }
    m_plot->setFigure(std::move(figure));
}

} // namespace thresher::gui
