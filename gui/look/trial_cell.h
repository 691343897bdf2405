#pragma once

#include "gui/api/values.h"
#include "gui/look/frozen_table.h"

namespace thresher::gui {

/// Paints a table's first column as a trial: an eye and a star to click, its colour, its id and its name.
class TrialCell : public DenseDelegate {
    Q_OBJECT

public:
    struct Face {
        TrialId trial{};
        TrialMarks marks;
        /// Invalid for no dot.
        QColor colour;
    };

    TrialCell(QObject* parent, std::function<Face(int row)> faceOf);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

Q_SIGNALS:
    void hidingWanted(thresher::TrialId trial, bool isHidden);
    void starWanted(thresher::TrialId trial, bool isStarred);

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

private:
    std::function<Face(int row)> m_faceOf;
};

} // namespace thresher::gui
