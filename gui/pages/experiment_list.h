#pragma once

#include "gui/models/experiment_model.h"

#include <QListView>

class QSortFilterProxyModel;

namespace thresher::gui {

/// The experiments, each with its state and a bar of progress.
class ExperimentList : public QListView {
    Q_OBJECT

public:
    explicit ExperimentList(ExperimentModel& experiments);

    /// Null if none is selected. Valid until the model changes.
    [[nodiscard]] const api::ExperimentView* current() const;
    void select(ExperimentId id);
    void setShowsArchived(bool showsArchived);

Q_SIGNALS:
    void currentExperimentChanged();

private:
    ExperimentModel& m_experiments;
    QSortFilterProxyModel* m_filter;
};

} // namespace thresher::gui
