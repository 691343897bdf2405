#pragma once

#include "common/config/experiment_config.h"
#include "gui/api/api.h"

#include <QAbstractTableModel>

namespace thresher::gui {

/// One experiment's trials, with a column for each hyperparameter that varies, three for the seeds if it has `repeats`,
/// and the reason last.
class TrialModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Id, State, Metric, Sparkline, Steps, FirstHyperparameter };

    struct Row {
        api::TrialView trial;
        /// The searched hyperparameters, taken out of their nesting once, and then what the seeds show.
        std::vector<Json> values;
        TrialRank rank;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Empties the table, and takes its columns from the experiment.
    void reset(const api::ExperimentView& experiment);
    /// For a change that leaves the columns as they are.
    void update(const api::ExperimentView& experiment);
    /// Ignores the trials of other experiments.
    void apply(const std::vector<api::TrialView>& trials);

    [[nodiscard]] const api::ExperimentView& experiment() const { return m_experiment; }
    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    /// -1 if it has no such trial.
    [[nodiscard]] int rowOf(TrialId trial) const;
    /// Null for an empty cell.
    [[nodiscard]] Json value(const Row& row, int column) const;
    [[nodiscard]] int reasonColumn() const { return columnCount() - 1; }
    [[nodiscard]] QString titleOf(int column) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;

private:
    [[nodiscard]] int seedsColumn() const {
        return FirstHyperparameter + static_cast<int>(m_experiment.searched.size());
    }
    [[nodiscard]] Row rowFor(api::TrialView trial) const;

    api::ExperimentView m_experiment;
    std::vector<Row> m_rows;
    std::map<TrialId, int> m_places;
};

} // namespace thresher::gui
