#include "gui/pages/experiment_list.h"

#include "gui/models/display.h"

#include <QPainter>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace thresher::gui {
namespace {

class ExperimentDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {120, (2 * option.fontMetrics.height()) + 32};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const auto fill = [&](const QRectF& area, QColor colour, float opacity, double radius) {
            colour.setAlphaF(opacity);
            painter->setPen(Qt::NoPen);
            painter->setBrush(colour);
            painter->drawRoundedRect(area, radius, radius);
        };
        if (option.state.testFlag(QStyle::State_Selected)) {
            fill(option.rect.adjusted(4, 2, -4, -2), option.palette.color(QPalette::Active, QPalette::Highlight), 0.18F,
                 6);
        }
        QRect line = option.rect.adjusted(12, 8, -12, 0);
        line.setHeight(option.fontMetrics.height());
        const auto write = [&](int role, QFont::Weight weight, QPalette::ColorRole ink) {
            QFont font = option.font;
            font.setWeight(weight);
            painter->setFont(font);
            painter->setPen(option.palette.color(ink));
            const QString text = index.data(role).toString().simplified();
            painter->drawText(line, 0, painter->fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
            line.translate(0, line.height() + 3);
        };
        write(Qt::DisplayRole, QFont::DemiBold, QPalette::Text);
        write(ExperimentModel::SummaryRole, QFont::Normal, QPalette::PlaceholderText);

        QRectF bar(line.left(), line.top() + 2, line.width(), 4);
        fill(bar, option.palette.color(QPalette::Text), 0.12F, 2);
        bar.setWidth(bar.width() * index.data(ExperimentModel::ProgressRole).toDouble());
        fill(bar, colourOf(static_cast<ExperimentState>(index.data(ExperimentModel::StateRole).toInt())), 1, 2);
        painter->restore();
    }
};

} // namespace

ExperimentList::ExperimentList(ExperimentModel& experiments)
    : m_experiments(experiments), m_filter(new QSortFilterProxyModel(this)) {
    setAccessibleName(tr("Experiments"));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setMinimumWidth(180);
    setItemDelegate(new ExperimentDelegate(this));
    m_filter->setSourceModel(&experiments);
    m_filter->setFilterRole(ExperimentModel::ArchivedRole);
    setShowsArchived(false);
    setModel(m_filter);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, &ExperimentList::currentExperimentChanged);
}

const api::ExperimentView* ExperimentList::current() const {
    const QModelIndex index = m_filter->mapToSource(currentIndex());
    return index.isValid() ? &m_experiments.at(index.row()) : nullptr;
}

void ExperimentList::select(ExperimentId id) {
    setCurrentIndex(m_filter->mapFromSource(m_experiments.indexOf(id)));
}

void ExperimentList::setShowsArchived(bool showsArchived) {
    m_filter->setFilterFixedString(showsArchived ? "" : "false");
}

} // namespace thresher::gui
