#pragma once

#include "gui/master/api.h"

#include <QAbstractTableModel>

namespace thresher::gui {

/// One experiment's trials, with a column for each hyperparameter that varies, and the reason last.
class TrialModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { IdColumn, StateColumn, MetricColumn, StepsColumn, FirstHyperparameterColumn };
    /// Raw values. The metric sorts best first, with NaN last.
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// Empties the table, and takes its columns from the experiment.
    void reset(const api::ExperimentView& experiment);
    /// Ignores the trials of other experiments.
    void apply(const std::vector<Trial>& trials);

    [[nodiscard]] const Trial& at(int row) const { return m_trials.at(row); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// The cell's value; null for an empty cell.
    [[nodiscard]] Json cell(const Trial& trial, int column) const;
    [[nodiscard]] int reasonColumn() const { return columnCount() - 1; }

    api::ExperimentView m_experiment;
    std::vector<Trial> m_trials;
    std::map<TrialId, int> m_rows;
};

} // namespace thresher::gui
