#pragma once

#include "gui/api/api.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace thresher::gui {

/// All experiments, newest first. Changes are announced by row, so selection and scrolling survive them.
class ExperimentModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Id, Name, State, Progress, Trials, Best, Created, Labels, ColumnCount };

    void apply(const api::Changes& changes);
    /// `everything`, with the experiments that it lacks marked as removed.
    [[nodiscard]] api::Changes withRemovals(api::Changes everything) const;

    [[nodiscard]] const std::vector<api::ExperimentView>& all() const { return m_experiments; }
    /// Null if there is none. Valid until the model changes.
    [[nodiscard]] const api::ExperimentView* find(ExperimentId id) const;
    /// Empty for an experiment that has been deleted.
    [[nodiscard]] QString nameOf(ExperimentId id) const;
    /// The name with the experiment's number, since names repeat.
    [[nodiscard]] QString labelOf(ExperimentId id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] int placeOf(ExperimentId id) const;

    std::vector<api::ExperimentView> m_experiments;
};

/// The experiments that have every word of a search in their name, labels, notes, description, state or number.
class ExperimentSearch : public QSortFilterProxyModel {
    Q_OBJECT

public:
    ExperimentSearch(ExperimentModel& experiments, QObject* parent);

    void setSearch(const QString& text, bool showsArchived);
    [[nodiscard]] const api::ExperimentView& at(const QModelIndex& index) const;

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    ExperimentModel& m_experiments;
    QStringList m_words;
    bool m_showsArchived = false;
};

} // namespace thresher::gui
