#pragma once

#include "gui/models/experiment_model.h"

#include <QSortFilterProxyModel>

namespace thresher::gui {

/// The experiments that pass a filter.
class ExperimentSearch : public QSortFilterProxyModel {
    Q_OBJECT

public:
    struct Filter {
        /// Each word must be in the name, project, folder, labels, notes, description, state or number.
        QString text;
        std::optional<ExperimentState> state;
        bool needsProblem = false;
        /// Empty for those without one.
        std::optional<std::string> project;
        bool showsArchived = false;
    };

    ExperimentSearch(ExperimentModel& experiments, QObject* parent);

    void setFilter(Filter filter);
    [[nodiscard]] const api::ExperimentView& at(const QModelIndex& index) const;

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    ExperimentModel& m_experiments;
    Filter m_filter;
};

} // namespace thresher::gui
