#include "gui/pages/shared/curve_chart.h"

#include "gui/look/placeholder.h"
#include "gui/pages/shared/chart_heading.h"
#include "gui/pages/shared/export_dialog.h"

#include <QContextMenuEvent>
#include <QScopedValueRollback>

namespace thresher::gui {

CurveChart::CurveChart(Session& session, CurveState& state)
    : m_state(state), m_plot(new Plot(tr("Learning curves"))), m_heading(new ChartHeading),
      m_remarks(new LineLabel(TextRole::Caption)), m_placeholder(new Placeholder(m_plot)),
      m_refresher(new Refresher(session, this, 120, [this] { load(); })) {
    m_plot->setCompact();
    m_plot->setDetails([this](TrialId trial) {
        const auto& sources = m_state.content().sources;
        const auto source = std::ranges::find(sources, std::vector{trial}, &CurveContent::Source::trials);
        return source != sources.end() ? source->details : QString();
    });
    m_remarks->setFont(m_plot->font());
    setLayout(column({makeHeader(session), m_remarks, {m_plot, 1}}, 0));
    layout()->setContentsMargins(6, 3, 4, 4);
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, m_placeholder, &Placeholder::showLoading);
    showFailuresIn(m_placeholder, m_refresher);
    connect(&state, &CurveState::changed, this, &CurveChart::followState);
    connect(&state, &CurveState::zoomChanged, this, &CurveChart::followZoom);
    connect(&state, &CurveState::trialsChanged, this, [this](const std::set<TrialId>& trials) {
        if (!isIdle()) {
            m_traces.markStale(trials);
            m_refresher->markStale();
        }
    });
    connect(&state, &CurveState::cursorMoved, this, [this](const std::string& key, std::optional<double> x) {
        if (key == m_traces.x().key()) {
            m_plot->setCursorAt(x);
        }
    });
    connect(m_plot, &Plot::cursorMoved, this,
            [this](std::optional<double> x) { Q_EMIT m_state.cursorMoved(m_traces.x().key(), x); });
    connect(m_plot, &Plot::viewChanged, this, [this] { m_showAll->setVisible(m_plot->isZoomed()); });
    connect(m_plot, &Plot::zoomChanged, this, [this] {
        m_refresher->markStale();
        if (!m_isFollowingZoom && !isIdle()) {
            m_state.setZoom(m_traces.wantedX(m_state.content(), m_spec), m_plot->zoom());
        }
    });
    // What a failed load was to bring is no longer known, and nor is what came while there was no master.
    connect(m_refresher, &Refresher::failed, this, [this] {
        m_patience.stop();
        m_traces.markAllStale();
    });
    connect(&session, &Session::attached, this, [this] { m_traces.markAllStale(); });
}

QLayout* CurveChart::makeHeader(Session& session) {
    m_export = makeExportButton(session, m_plot, [this]() -> ExportDialog::WriteCsv {
        std::vector<TrialId> trials;
        for (const CurveContent::Source& source : m_state.content().sources) {
            trials.insert(trials.end(), source.trials.begin(), source.trials.end());
        }
        return [trials, series = m_spec.series](Client& client, std::ostream& out) {
            writePoints(client, trials, series, out);
        };
    });
    m_showAll = makeIconButton(tr("Undo the zoom"), "back", [this] { m_plot->showAll(); });
    m_enlarge = makeIconButton(tr("Full size"), "fit", [this] { toggleFullSize(); });
    m_more = makeIconButton(tr("Chart options"), "more",
                            [this] { Q_EMIT menuWanted(m_more->mapToGlobal(m_more->rect().bottomLeft()), {}); });
    for (QToolButton* button : {m_showAll, m_export, m_enlarge, m_more}) {
        button->setIconSize({14, 14});
        button->setFixedSize(22, 22);
    }
    return row({{m_heading, 1}, m_showAll, m_export, m_enlarge, m_more}, 0);
}

void CurveChart::setSpec(const ChartSpec& spec) {
    if (spec == m_spec) {
        return;
    }
    const bool isAnother = isIdle() || spec.series.empty() || spec.key() != m_spec.key();
    m_spec = spec;
    if (isAnother) {
        const QScopedValueRollback following(m_isFollowingZoom, true);
        m_traces = {};
        m_refresher->restart();
        m_plot->setFigure({});
        m_plot->showAll();
        m_plot->setCursorAt({});
        m_placeholder->hide();
        m_patience.stop();
    }
    if (!isIdle()) {
        m_heading->setChart(spec);
        followState();
    }
}

bool CurveChart::isFullSize() const {
    return !isIdle() && m_state.settings().fullSize == m_spec.key();
}

void CurveChart::toggleFullSize() {
    m_plot->setFocus();
    m_state.change([this](CurveSettings& settings) { settings.fullSize = isFullSize() ? "" : m_spec.key(); });
}

void CurveChart::resizeEvent(QResizeEvent* /*event*/) {
    m_refresher->markStale();
}

void CurveChart::contextMenuEvent(QContextMenuEvent* event) {
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    Q_EMIT menuWanted(event->globalPos(),
                      isByMouse ? m_plot->trialAt(m_plot->mapFrom(this, event->pos())) : std::nullopt);
}

void CurveChart::followState() {
    if (isIdle()) {
        return;
    }
    m_plot->setWheelScrolls(!isFullSize());
    if (const QString text = isFullSize() ? tr("Back to all charts") : tr("Full size"); text != m_enlarge->text()) {
        m_enlarge->setText(text);
        m_enlarge->setToolTip(text);
        m_enlarge->setIcon(icon(isFullSize() ? "close" : "fit", &Theme::muted));
    }
    followZoom();
    draw();
    m_refresher->markStale();
}

void CurveChart::followZoom() {
    if (!isIdle()) {
        const QScopedValueRollback following(m_isFollowingZoom, true);
        m_plot->setZoom(m_state.settings().zoomOf(m_traces.wantedX(m_state.content(), m_spec)));
    }
}

void CurveChart::load() {
    if (isIdle()) {
        return;
    }
    const int pixels = static_cast<int>(m_plot->width() * devicePixelRatioF());
    const auto wanted = m_traces.plan(m_state.content(), m_spec, pixels, m_plot->zoom());
    if (!wanted) {
        return;
    }
    const auto fetch = [wanted = *wanted](Client& client) {
        ChartTraces::Load done = wanted;
        done.run(client);
        return done;
    };
    m_refresher->fetch(fetch, [this](ChartTraces::Load done) {
        if (m_traces.take(std::move(done))) {
            followState();
        } else {
            draw();
        }
    });
}

void CurveChart::draw() {
    Figure figure = m_traces.figure(m_state.content());
    const QString remarks = m_traces.remarks(m_state.content());
    m_remarks->setText(remarks);
    m_remarks->setVisible(!remarks.isEmpty());
    if (!figure.isEmpty()) {
        m_patience.stop();
        m_placeholder->hide();
    } else if (m_traces.hasAll(m_state.content())) {
        m_patience.stop();
        m_placeholder->showMessage("chart", remarks.isEmpty() ? tr("No points yet") : tr("Nothing to draw"));
    } else if (!m_patience.isActive()) {
        m_patience.start(400);
    }
    m_plot->setFigure(std::move(figure));
}

} // namespace thresher::gui
