#pragma once

#include "gui/master/api.h"

#include <QAbstractListModel>

namespace thresher::gui {

/// All experiments, newest first. Changes are announced by row, so selection and scrolling survive them.
class ExperimentModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role : std::uint16_t { ArchivedRole = Qt::UserRole, StateRole, ProgressRole, SummaryRole };

    using QAbstractListModel::QAbstractListModel;

    void apply(const api::Changes& changes);
    /// Also drops the experiments that `everything` lacks.
    void replaceWith(const api::Changes& everything);

    [[nodiscard]] const api::ExperimentView& at(int row) const { return m_experiments.at(row); }
    [[nodiscard]] QModelIndex indexOf(ExperimentId id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] int placeOf(ExperimentId id) const;

    std::vector<api::ExperimentView> m_experiments;
};

} // namespace thresher::gui
