#include "gui/pages/experiment/grouping_choice.h"

#include "gui/look/column_chooser.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QAbstractItemView>

namespace thresher::gui {

GroupingChoice::GroupingChoice(Leaderboard& board)
    : m_board(board), m_grouping(makeChoice(tr("Grouping"))), m_length(makeChoice(tr("Length"))) {
    setLayout(row({m_grouping, m_length}));
    m_length->setToolTip(asToolTip(tr("Groups are compared by their trials' values at this length.")));
    m_length->hide();
    connect(&board, &Leaderboard::setUpChanged, this, &GroupingChoice::showGroupings);
    connect(m_grouping, &QComboBox::activated, this, &GroupingChoice::choose);
    connect(m_length, &QComboBox::activated, this, [this](int index) {
        if (auto grouping = m_board.grouping()) {
            grouping->step = m_steps.at(index);
            m_board.setGrouping(grouping);
        }
    });
}

void GroupingChoice::showLengths() {
    m_length->setVisible(m_board.grouping().has_value());
    if (!m_board.grouping() || m_length->view()->isVisible()) {
        return;
    }
    const std::int64_t current = m_board.groupStep();
    m_steps = m_board.lengths().likelySteps();
    if (std::ranges::count(m_steps, current) == 0) {
        m_steps.insert(std::upper_bound(m_steps.begin(), m_steps.end() - 1, current), current);
    }
    m_length->clear();
    std::ranges::for_each(m_steps, [&](std::int64_t step) { m_length->addItem(m_board.lengths().textOfStep(step)); });
    m_length->setCurrentIndex(static_cast<int>(std::ranges::find(m_steps, current) - m_steps.begin()));
}

void GroupingChoice::showGroupings() {
    m_groupings = {std::nullopt};
    for (const bool groupsByOthers : {false, true}) {
        for (const api::TrialColumn& column : m_board.trials().searched()) {
            m_groupings.emplace_back(Grouping{column, groupsByOthers});
        }
    }
    std::optional<Grouping> current = m_board.grouping();
    if (current) {
        current->step.reset();
    }
    if (std::ranges::count(m_groupings, current) == 0) {
        m_groupings.push_back(current);
    }
    m_grouping->clear();
    for (const std::optional<Grouping>& one : m_groupings) {
        const QString pattern = one && one->groupsByOthers ? tr("Average over %1") : tr("Group by %1");
        m_grouping->addItem(one ? pattern.arg(m_board.trials().titleOf(one->column)) : tr("No groups"));
    }
    m_grouping->addItem(tr("Group by another column…"));
    m_grouping->setCurrentIndex(static_cast<int>(std::ranges::find(m_groupings, current) - m_groupings.begin()));
    setVisible(!m_board.experiment().isJob);
    showLengths();
}

void GroupingChoice::choose(int index) {
    const auto take = [this](std::optional<Grouping> grouping) {
        if (grouping && m_board.grouping()) {
            grouping->step = m_board.grouping()->step;
        }
        m_board.setGrouping(std::move(grouping));
    };
    if (index < std::ssize(m_groupings)) {
        take(m_groupings[index]);
        return;
    }
    showGroupings();
    const ColumnTitles& titles = m_board.trials().titles();
    ColumnChooser::pickOne(m_grouping, titles, titles.offered(),
                           [take](const api::TrialColumn& column) { take(Grouping{column}); });
}

} // namespace thresher::gui
