#include "gui/pages/report/experiment_report.h"

#include "gui/charts/board_curves.h"
#include "gui/look/display.h"
#include "gui/models/leaderboard.h"
#include "gui/pages/report/report_dialog.h"
#include "gui/pages/shared/groups_table.h"

#include <ranges>

namespace thresher::gui {
namespace {

/// Loads an experiment into a leaderboard of its own, which takes the page's stored view, and then opens the dialog.
class ExperimentReport : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ExperimentReport)

public:
    ExperimentReport(AppContext& app, const api::ExperimentView& experiment, QWidget* window)
        : m_board(app.session(), nullptr), m_typed(app.session(), nullptr),
          m_dialog(new ReportDialog(
              app.session(),
              tr("One HTML file that needs no network, with the filter, columns, colours and charts of the "
                 "experiment's page."),
              [this] { return gather(); }, window)) {
        setParent(m_dialog);
        m_board.reset(experiment);
        m_typed.open({"report", experiment.id});
        connect(&m_typed, &ViewState::replaced, this, &ExperimentReport::openIfReady);
        connect(&m_board, &Leaderboard::changed, this, &ExperimentReport::openIfReady);
        Session& session = app.session();
        session.request(
            api::ListTrials{experiment.id}, this,
            [this](const api::Trials& list) {
                m_board.apply(list.trials);
                m_hasTrials = true;
                openIfReady();
            },
            [this, &session](const Message& error) {
                Q_EMIT session.refused(error);
                m_dialog->deleteLater();
            });
        connect(&session, &Session::changed, this, [this](const api::Changes& changes) {
            m_board.apply(changes.trials);
            const auto own = std::ranges::find(changes.experiments, m_board.experiment().id, &api::ExperimentView::id);
            if (own != changes.experiments.end()) {
                m_board.trials().update(*own);
            }
        });
    }

private:
    void openIfReady() {
        if (!m_hasTrials || !m_board.view().isLoaded() || !m_typed.isLoaded()) {
            return;
        }
        // Asking for the groups has their values fetched.
        std::ignore = m_board.groups();
        if (!m_board.lengths().isLoading() && !std::exchange(m_isOpen, true)) {
            m_dialog->openOn(m_typed, textOf(m_board.experiment().name));
        }
    }

    [[nodiscard]] ComparedTrial shownAs(const api::TrialView& trial) const {
        return {trial, m_board.experiment(), m_board.nameOf(trial.id), m_board.colourOf(trial.id)};
    }

    Report gather() {
        const api::ExperimentView& experiment = m_board.experiment();
        Report report;
        report.experiments = {experiment};
        for (const TrialModel::Row& row : m_board.trials().rows()) {
            report.trials.push_back(row.trial);
            if (row.trial.id == experiment.bestTrial) {
                report.best = shownAs(row.trial);
            }
        }
        for (const TrialModel::Row* row : m_board.shown()) {
            if (!row->trial.marks.notes.empty()) {
                report.annotated.push_back(shownAs(row->trial));
            }
        }
        gatherCurves(report);
        gatherTables(report);
        return report;
    }

    void gatherCurves(Report& report) {
        const Leaderboard::Rows charted = m_board.charted();
        for (const TrialModel::Row* row : charted | std::views::take(Report::mostCurves)) {
            report.charted.push_back(shownAs(row->trial));
        }
        report.seriesLists = {{m_board.experiment().id}};
        report.legend = m_board.grouping() ? ColourScale::Legend() : m_board.colours().legend();
        report.curves.content = curvesOf(m_board);
        auto& sources = report.curves.content.sources;
        const std::size_t wanted = m_board.grouping() ? m_board.groups().size() : charted.size();
        sources.resize(std::min(sources.size(), Report::mostCurves));
        const auto hidden = static_cast<int>(m_board.shown().size() - charted.size());
        report.curves.remark =
            remarkOf({m_board.grouping() ? tr("Median and spread") : QString(), filterRemark(),
                      hidden > 0 ? tr("%n hidden trial(s) left out", nullptr, hidden) : QString(),
                      sources.size() < wanted ? tr("The best %1 of %2").arg(sources.size()).arg(wanted) : QString()});
    }

    void gatherTables(Report& report) const {
        ReportTable& table = report.table.content;
        table.plain = m_board.plainTable();
        const bool isCut = table.plain.rows.size() > Report::mostRows;
        table.plain.rows.resize(std::min(table.plain.rows.size(), Report::mostRows));
        for (int row = 0; row < std::ssize(table.plain.rows); ++row) {
            table.colours.push_back(m_board.colourOf(m_board.at(row).trial.id));
        }
        report.table.remark =
            remarkOf({filterRemark(),
                      isCut ? tr("The first %1 of %2").arg(Report::mostRows).arg(m_board.rowCount()) : QString()});
        if (m_board.grouping()) {
            GroupsTable groups;
            groups.setGroups(m_board.groups());
            report.groups = {
                {groups.plainTable()},
                remarkOf({textOf(m_board.experiment().metric), m_board.lengths().textOfStep(m_board.groupStep())})};
            report.groups.content.takeColoursFrom(m_board.groups());
        }
    }

    [[nodiscard]] QString filterRemark() const {
        const auto all = static_cast<int>(m_board.trials().rows().size());
        if (m_board.rowCount() == all) {
            return {};
        }
        return remarkOf({tr("%1 of %n trial(s)", nullptr, all).arg(m_board.rowCount()),
                         m_board.filterText().isEmpty() ? QString() : tr("Filter: %1").arg(m_board.filterText()),
                         m_board.brushes().empty() ? QString() : tr("Within brushed ranges")});
    }

    Leaderboard m_board;
    /// The title and notes. They have a view of their own, since the page stores all of its view at each change.
    ViewState m_typed;
    ReportDialog* m_dialog;
    bool m_hasTrials = false;
    bool m_isOpen = false;
};

} // namespace

void offerReport(AppContext& app, ExperimentId id, QWidget* window) {
    if (const api::ExperimentView* experiment = app.experiments().find(id)) {
        new ExperimentReport(app, *experiment, window);
    }
}

} // namespace thresher::gui
