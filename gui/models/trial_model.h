#pragma once

#include "common/config/experiment_config.h"
#include "gui/api/api.h"
#include "gui/look/column_text.h"

#include <QAbstractTableModel>

namespace thresher::gui {

/// One experiment's trials, in the columns that are shown. Cells are read from the trials when they are needed, so
/// thousands of other columns cost nothing.
class TrialModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Row {
        api::TrialView trial;
        TrialRank rank;
        /// Its cell in the column by which the rows are sorted.
        Json sortKey;
        /// Parsed when one of them is first needed.
        mutable std::optional<Json> options;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Empties the table.
    void reset(const api::ExperimentView& experiment);
    /// For a change that leaves the ranking and the searched hyperparameters as they are.
    void update(const api::ExperimentView& experiment);
    /// Ignores the trials of other experiments.
    void apply(const std::vector<api::TrialView>& trials);

    [[nodiscard]] const api::ExperimentView& experiment() const { return m_experiment; }
    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    /// -1 if it has no such trial.
    [[nodiscard]] int rowOf(TrialId trial) const;
    /// Null for an empty cell.
    [[nodiscard]] Json value(const Row& row, const api::TrialColumn& column) const;

    [[nodiscard]] const ColumnTitles& titles() const { return m_titles; }
    [[nodiscard]] QString titleOf(const api::TrialColumn& column) const { return m_titles.titleOf(column); }
    /// The hyperparameters that vary.
    [[nodiscard]] std::vector<api::TrialColumn> searched() const;
    /// A few, to show unasked: those of validation, or without any such the others.
    [[nodiscard]] std::vector<api::TrialColumn> mainMetrics() const;
    /// The trial's own column is always the first.
    [[nodiscard]] const std::vector<api::TrialColumn>& columns() const { return m_columns; }
    /// None means the usual ones, which follow what the trials report.
    void chooseColumns(std::vector<api::TrialColumn> columns);
    void keySortingBy(const api::TrialColumn& column);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;

Q_SIGNALS:
    /// A trial has brought a column that none had.
    void namesGrew();
    void columnsAboutToChange();
    void columnsChanged();

private:
    struct Look {
        NumberFormat format;
        bool isNumeric = false;
    };

    [[nodiscard]] std::vector<api::TrialColumn> usualColumns() const;
    void showColumns();
    [[nodiscard]] Row rowFor(api::TrialView trial) const;
    [[nodiscard]] Json sortKeyOf(const Row& row) const;
    [[nodiscard]] const Look& lookOf(int column) const;
    [[nodiscard]] QString textIn(const Row& row, int column, bool isExact) const;

    api::ExperimentView m_experiment;
    std::vector<Row> m_rows;
    std::map<TrialId, int> m_places;
    ColumnTitles m_titles;
    std::vector<api::TrialColumn> m_chosen;
    std::vector<api::TrialColumn> m_columns;
    api::TrialColumn m_sortedBy{ColumnKind::Result};
    bool m_hasTags = false;
    /// By shown column, until the trials change.
    mutable std::map<int, Look> m_looks;
};

} // namespace thresher::gui
