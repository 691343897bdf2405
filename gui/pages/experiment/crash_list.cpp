#include "gui/pages/experiment/crash_list.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

namespace thresher::gui {

std::vector<TrialFate> fatesOf(Leaderboard& board) {
    const auto& rows = board.trials().rows();
    const auto hasCrashed = [](const TrialModel::Row& row) {
        return row.trial.state == TrialState::Failed || row.trial.restarts > 0;
    };
    std::vector<TrialFate> fates;
    if (std::ranges::any_of(rows, hasCrashed)) {
        for (const TrialModel::Row& row : rows) {
            if (auto fate = fateOf(row.trial)) {
                fates.push_back(std::move(*fate));
            }
        }
    }
    return fates;
}

void showOnly(Leaderboard& board, const CrashGroup& group) {
    QStringList ids;
    std::ranges::transform(group.trials, std::back_inserter(ids), idText);
    board.setBrushes({});
    board.setFilterText("trial=" + ids.join(','));
}

CrashList::CrashList(Leaderboard& board, bool offersLogs)
    : m_board(board), m_offersLogs(offersLogs), m_rest(makeLabel(TextRole::Caption)) {
    constexpr std::size_t mostShown = 5;
    setLayout(column({}, 12));
    for (std::size_t index = 0; index < mostShown; ++index) {
        layout()->addWidget(m_entries.emplace_back(makeEntry(index)).whole);
    }
    layout()->addWidget(m_rest);
    setGroups({});
}

void CrashList::setGroups(const std::vector<CrashGroup>& groups) {
    constexpr qsizetype longest = 240;
    m_groups = groups;
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        const Entry& entry = m_entries[index];
        entry.whole->setVisible(index < groups.size());
        if (index < groups.size()) {
            const QString headline = textOf(groups[index].headline()).simplified();
            entry.headline->setText(headline.size() > longest ? headline.first(longest) + "…" : headline);
            entry.headline->setToolTip(asToolTip(textOf(groups[index].cause)));
            entry.remarks->setText(textOf(groups[index].remarks()));
            entry.remarks->setVisible(!entry.remarks->text().isEmpty());
        }
    }
    const auto more = static_cast<int>(std::ssize(groups) - std::ssize(m_entries));
    m_rest->setText(more > 0 ? tr("%n more cause(s)", nullptr, more) : QString());
    m_rest->setVisible(more > 0);
}

CrashList::Entry CrashList::makeEntry(std::size_t index) {
    Entry entry{nullptr, makeLabel(TextRole::Body), makeLabel(TextRole::Caption)};
    QHBoxLayout* buttons = row({makeButton(tr("Show these trials"), {}, [this, index] {
        showOnly(m_board, m_groups.at(index));
        Q_EMIT filtered();
    })});
    if (m_offersLogs) {
        buttons->addWidget(
            makeButton(tr("Open a log"), {}, [this, index] { Q_EMIT logWanted(m_groups.at(index).trials.front()); }));
    }
    buttons->addStretch();
    entry.whole = widgetOf(row({column({new Symbol(icon("error", &Theme::bad), 16), {}}),
                                {column({entry.headline, entry.remarks, buttons}, 4), 1}}));
    return entry;
}

} // namespace thresher::gui
