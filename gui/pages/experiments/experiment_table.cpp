#include "gui/pages/experiments/experiment_table.h"

#include "gui/client/crashes.h"
#include "gui/look/tables.h"
#include "gui/session/refresher.h"

#include <QHeaderView>
#include <QScrollBar>

#include <numeric>

namespace thresher::gui {
namespace {

/// Only an experiment that has not ended has a bar.
class ProgressDelegate : public BarDelegate {
public:
    using BarDelegate::BarDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.data(shareRole).isValid()) {
            BarDelegate::paint(painter, option, index);
        } else {
            QStyledItemDelegate::paint(painter, option, index); // NOLINT(bugprone-parent-virtual-call)
        }
    }
};

} // namespace

ExperimentTable::ExperimentTable(AppContext& app, ExperimentSearch& found, ViewState& view)
    : m_experiments(app.experiments()), m_found(found), m_view(view),
      m_fitting(new Refresher(app.session(), this, 500, [this] { fitColumns(); })),
      m_crashes(new Refresher(app.session(), this, 1000, [this] { loadCrashes(); })) {
    setUpTable(*this, tr("Experiments"));
    setModel(&found);
    setSelectionMode(QAbstractItemView::ExtendedSelection);
    setSortingEnabled(true);
    setItemDelegateForColumn(ExperimentModel::Trials, new ProgressDelegate(this));
    header()->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (int column = ExperimentModel::Project; column < ExperimentModel::ColumnCount; ++column) {
        QAction* shows = m_switches[column] = new QAction(found.headerData(column, Qt::Horizontal).toString(), this);
        shows->setCheckable(true);
        header()->addAction(shows);
        connect(shows, &QAction::triggered, this, [this, column](bool isShown) {
            m_view.set(std::string("hides_") + ExperimentModel::keys.at(column), isShown ? Json() : Json(true));
            fitColumns();
        });
    }
    takeSetUp();
    connect(&view, &ViewState::replaced, this, &ExperimentTable::takeSetUp);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        m_view.set("sort", ExperimentModel::keys.at(std::max(0, column)));
        m_view.set("rising", order == Qt::AscendingOrder);
    });
    for (Refresher* refresher : {m_fitting, m_crashes}) {
        connect(&found, &ExperimentSearch::dataChanged, refresher, &Refresher::markStale);
        connect(&found, &ExperimentSearch::rowsInserted, refresher, &Refresher::markStale);
        connect(&found, &ExperimentSearch::rowsRemoved, refresher, &Refresher::markStale);
        connect(&found, &ExperimentSearch::layoutChanged, refresher, &Refresher::markStale);
    }
    connect(verticalScrollBar(), &QScrollBar::valueChanged, m_crashes, &Refresher::markStale);
}

std::vector<ExperimentId> ExperimentTable::selected() const {
    QModelIndexList rows = selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, &QModelIndex::row);
    std::vector<ExperimentId> ids;
    std::ranges::transform(rows, std::back_inserter(ids),
                           [this](const QModelIndex& row) { return m_found.at(row).id; });
    return ids;
}

std::vector<ExperimentId> ExperimentTable::listed() const {
    std::vector<ExperimentId> ids(m_found.rowCount());
    for (int row = 0; row < m_found.rowCount(); ++row) {
        ids[row] = m_found.at(m_found.index(row, 0)).id;
    }
    return ids;
}

QList<QAction*> ExperimentTable::columnSwitches() const {
    return header()->actions();
}

void ExperimentTable::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    m_fitting->markStale();
    m_crashes->markStale();
}

void ExperimentTable::takeSetUp() {
    const auto& keys = ExperimentModel::keys;
    const auto column = std::ranges::find(keys, m_view.get<std::string>("sort")) - keys.begin();
    sortByColumn(column < std::ssize(keys) ? static_cast<int>(column) : 0,
                 m_view.get("rising", false) ? Qt::AscendingOrder : Qt::DescendingOrder);
    for (const auto& [index, shows] : m_switches) {
        shows->setChecked(!m_view.get(std::string("hides_") + keys.at(index), false));
    }
    m_fitting->restart();
}

/// Names are whole. A column with nothing in it is hidden, and that of the problems takes what room is left.
void ExperimentTable::fitColumns() {
    constexpr int mostMeasured = 200;
    const int letter = fontMetrics().averageCharWidth();
    std::vector<int> widths(ExperimentModel::ColumnCount);
    for (int column = 0; column < ExperimentModel::ColumnCount; ++column) {
        // Finding the longest texts is cheap, and measuring all is not.
        int longest = 0;
        int widest = 0;
        const bool isSparse = column == ExperimentModel::Project || column == ExperimentModel::Problems ||
                              column >= ExperimentModel::Folder;
        const int rows = column == ExperimentModel::Name || isSparse ? m_found.rowCount()
                                                                     : std::min(m_found.rowCount(), mostMeasured);
        for (int row = 0; row < rows; ++row) {
            const QModelIndex cell = m_found.index(row, column);
            const QString text = cell.data().toString().left(100);
            const bool hasBar = column == ExperimentModel::Trials && cell.data(BarDelegate::shareRole).isValid();
            longest = std::max(longest, static_cast<int>(text.size()));
            if (!text.isEmpty() && (hasBar || 3 * text.size() >= 2 * longest)) {
                widest = std::max(widest, fontMetrics().horizontalAdvance(text) + (hasBar ? BarDelegate::barWidth : 0));
            }
        }
        const bool isWanted = !m_switches.contains(column) || m_switches[column]->isChecked();
        setColumnHidden(column, !isWanted || (isSparse && widest == 0));
        const int most = letter * (column == ExperimentModel::Name || column == ExperimentModel::Problems ? 90 : 30);
        const int padding = column == ExperimentModel::State ? 42 : 20;
        widths[column] =
            isColumnHidden(column) ? 0 : std::max(std::min(widest, most) + padding, header()->sectionSizeHint(column));
    }
    int& problems = widths[ExperimentModel::Problems];
    const int excess = std::reduce(widths.begin(), widths.end()) - viewport()->width();
    problems = std::clamp(problems - excess, std::min(problems, letter * 38), problems);
    for (int column = 0; column < ExperimentModel::ColumnCount; ++column) {
        // A few pixels are not worth a jump.
        if (widths[column] > columnWidth(column) || widths[column] < columnWidth(column) - (3 * letter)) {
            setColumnWidth(column, widths[column]);
        }
    }
}

void ExperimentTable::loadCrashes() {
    // For a larger one, reading all of its trials would cost more than a line in this list is worth.
    constexpr std::int64_t mostTrials = 2000;
    std::vector<api::ExperimentView> wanted;
    for (QModelIndex row = indexAt({0, 0}); row.isValid() && visualRect(row).top() < viewport()->height();
         row = indexBelow(row)) {
        if (const api::ExperimentView& one = m_found.at(row);
            m_experiments.lacksCrashesOf(one) && one.endedTrials() <= mostTrials) {
            wanted.push_back(one);
        }
    }
    if (wanted.empty()) {
        return;
    }
    using Causes = std::vector<std::vector<Message>>;
    m_crashes->fetch(
        [wanted](Client& client) {
            Causes causes;
            for (const api::ExperimentView& one : wanted) {
                std::ranges::transform(
                    crashGroupsOf(one.searched, client.call(api::ListTrials{one.id, 0, 2 * mostTrials}).trials),
                    std::back_inserter(causes.emplace_back()), &CrashGroup::headline);
            }
            return causes;
        },
        [this, wanted](const Causes& causes) {
            for (std::size_t index = 0; index < wanted.size(); ++index) {
                m_experiments.setCrashes(wanted[index], causes[index]);
            }
        });
}

} // namespace thresher::gui
