#pragma once

#include "gui/pages/comparison/side_by_side.h"

#include <QAbstractTableModel>

namespace thresher::gui {

/// A SideBySide for a table view: the rows' names, and then a column for each trial.
class SideBySideModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// It is reset only if its shape changes, so that live values leave selection and scrolling alone.
    void setSheet(SideBySide sheet, const std::vector<ComparedTrial>& trials);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    SideBySide m_sheet;
    std::vector<std::pair<QString, QColor>> m_heads;
};

} // namespace thresher::gui
