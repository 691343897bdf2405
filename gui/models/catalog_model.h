#pragma once

#include "gui/models/catalog_order.h"
#include "gui/models/view_state.h"

#include <QAbstractTableModel>

namespace thresher::gui {

/// The trials of many experiments as a table. Its columns, filter and order are those of a view.
class CatalogModel : public QAbstractTableModel {
    Q_OBJECT

public:
    CatalogModel(TrialCatalog& catalog, const ExperimentModel& experiments, ViewState& view, QObject* parent);

    [[nodiscard]] const TrialCatalog& catalog() const { return m_catalog; }
    [[nodiscard]] const std::vector<api::TrialColumn>& columns() const { return m_columns; }
    /// None for the usual ones. The trial always comes first.
    void chooseColumns(const std::vector<api::TrialColumn>& columns);
    /// Columns that are needed besides those that are shown.
    void alsoLoad(const std::set<api::TrialColumn>& columns);
    [[nodiscard]] QString filterText() const;
    void setFilterText(const QString& text);
    [[nodiscard]] const QString& filterProblem() const { return m_filter.problem(); }
    /// -1 if the column that it is sorted by is not shown.
    [[nodiscard]] std::pair<int, Qt::SortOrder> order() const;

    /// Takes up the catalog's changes.
    void refresh();
    /// The catalog's rows, as they are shown.
    [[nodiscard]] const std::vector<std::size_t>& rows() const { return m_rows; }
    [[nodiscard]] TrialId trialAt(int row) const { return m_catalog.trials().at(m_rows.at(row)); }
    /// As the catalog has it, but an experiment is its name and number.
    [[nodiscard]] Json valueAt(int row, const api::TrialColumn& column) const;
    [[nodiscard]] std::string experimentNameAt(int row) const;

    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// Rows change their places without a signal of Qt's, which would cost a view time for each selected cell.
    void aboutToRefresh();
    void refreshed(bool hasOtherColumns);

private:
    struct Look {
        NumberFormat format;
        bool isNumeric = false;
    };

    [[nodiscard]] std::vector<api::TrialColumn> usualColumns() const;
    [[nodiscard]] Look lookOf(const api::TrialColumn& column) const;
    void setRows(std::vector<std::size_t> rows);

    TrialCatalog& m_catalog;
    const ExperimentModel& m_experiments;
    ViewState& m_view;
    TrialFilter m_filter;
    std::set<api::TrialColumn> m_alsoLoaded;
    std::vector<api::TrialColumn> m_columns;
    std::vector<Look> m_looks;
    std::vector<std::size_t> m_rows;
};

} // namespace thresher::gui
