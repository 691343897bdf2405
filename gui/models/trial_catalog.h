#pragma once

#include "gui/api/cells.h"
#include "gui/look/column_text.h"
#include "gui/session/session.h"

#include <unordered_map>

namespace thresher::gui {

/// The trials of many experiments, by column. It holds only the columns that are wanted, and keeps them up to date.
class TrialCatalog : public QObject {
    Q_OBJECT

public:
    TrialCatalog(Session& session, QObject* parent);

    void setExperiments(const std::vector<const api::ExperimentView*>& experiments);
    /// The other columns are dropped.
    void want(std::set<api::TrialColumn> columns);
    /// Starts afresh.
    void reload();

    /// Whether all that is wanted has come.
    [[nodiscard]] bool isComplete() const { return !m_isLoading && !m_failure; }
    [[nodiscard]] const Message& failure() const { return m_failure; }
    [[nodiscard]] const ColumnTitles& titles() const { return m_titles; }
    /// Nothing unless all experiments have one objective and agree on its direction.
    [[nodiscard]] std::optional<bool> smallerIsBetter() const { return m_smallerIsBetter; }
    /// How many of the experiments have that metric for their objective.
    [[nodiscard]] int experimentsJudgedBy(const api::TrialColumn& metric) const;

    [[nodiscard]] const std::vector<TrialId>& trials() const { return m_trials; }
    /// Null until it has come.
    [[nodiscard]] const api::Cells* cellsOf(const api::TrialColumn& column) const;
    [[nodiscard]] Json at(std::size_t row, const api::TrialColumn& column) const;

Q_SIGNALS:
    /// The rows that were there are gone.
    void emptied();
    /// An answer has come, or has failed to.
    void loaded();
    void trialsChanged();

private:
    struct Answer {
        api::Cells trials;
        std::vector<api::Cells> columns;
        std::vector<api::TrialColumn> known;
    };

    void loadNext();
    void takeIn(const api::GetTrialColumns& request, Answer answer);
    void apply(const api::TrialView& trial);
    void showResultsAsObjectives(std::size_t firstRow, std::size_t endRow);
    std::size_t rowFor(TrialId trial);

    Session& m_session;
    ColumnTitles m_titles;
    std::optional<bool> m_smallerIsBetter;
    /// By the name of their objective.
    std::map<std::string, std::set<ExperimentId>> m_judgedBy;
    std::set<ExperimentId> m_wantedExperiments;
    std::set<api::TrialColumn> m_wantedColumns;
    std::set<ExperimentId> m_experiments;
    std::vector<TrialId> m_trials;
    std::unordered_map<TrialId, std::size_t> m_rows;
    std::map<api::TrialColumn, api::Cells> m_columns;
    /// What has changed since the request under way was sent. Its answer may be older.
    std::map<TrialId, api::TrialView> m_meanwhile;
    bool m_isLoading = false;
    Message m_failure;
    /// Counts the reloads, so that an answer from before one is dropped.
    int m_round = 0;
};

} // namespace thresher::gui
