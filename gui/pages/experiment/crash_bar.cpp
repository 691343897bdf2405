#include "gui/pages/experiment/crash_bar.h"

#include "gui/look/display.h"
#include "gui/pages/experiment/crash_list.h"
#include "gui/pages/shared/chip.h"
#include "gui/session/refresher.h"

namespace thresher::gui {

CrashBar::CrashBar(AppContext& app, Leaderboard& board)
    : m_board(board), m_refresher(new Refresher(app.session(), this, 500, [this] { load(); })),
      m_first(new Chip([this] { showOnly(m_board, m_groups.front()); }, &Theme::bad)),
      m_all(new Chip([this] { showCauses(); }, &Theme::bad)), m_list(new CrashList(board, true)),
      m_popup(new Card(column({m_list}))) {
    m_popup->setParent(this, Qt::Popup);
    m_all->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setLayout(row({m_first, m_all, {}}, 2));
    setGroups({});
    connect(m_list, &CrashList::filtered, m_popup, &QWidget::hide);
    connect(m_list, &CrashList::logWanted, this, [this, &app](TrialId trial) {
        m_popup->hide();
        Q_EMIT app.trialWanted(trial);
    });
    connect(&board, &Leaderboard::changed, m_refresher, &Refresher::markStale);
    connect(&board.trials(), &TrialModel::modelReset, this, [this] {
        if (m_board.trials().rows().empty()) {
            setGroups({});
        }
        m_refresher->restart();
    });
}

void CrashBar::load() {
    std::vector<TrialFate> fates = fatesOf(m_board);
    std::erase_if(m_restarting, [&](const auto& entry) {
        const int row = m_board.trials().rowOf(entry.first);
        return row < 0 || m_board.trials().rows()[row].trial.state != TrialState::Queued;
    });
    std::erase_if(fates, [&](const TrialFate& fate) { return m_restarting.contains(fate.id); });
    std::ranges::transform(m_restarting, std::back_inserter(fates), [](const auto& entry) { return entry.second; });
    std::ranges::sort(fates, {}, &TrialFate::id);
    for (const TrialFate& fate : fates) {
        if (fate.isRestarting) {
            m_restarting[fate.id] = fate;
        }
    }
    if (fates.empty()) {
        setGroups({});
        return;
    }
    m_refresher->fetch([searched = m_board.experiment().searched,
                        fates = std::move(fates)](Client& /*client*/) { return crashGroupsOf(searched, fates); },
                       [this](std::vector<CrashGroup> groups) { setGroups(std::move(groups)); });
}

void CrashBar::setGroups(std::vector<CrashGroup> groups) {
    m_groups = std::move(groups);
    m_first->setVisible(!m_groups.empty());
    m_all->setVisible(!m_groups.empty());
    if (m_groups.empty()) {
        m_popup->hide();
        return;
    }
    const QString headline = textOf(m_groups.front().headline()).simplified();
    m_first->setContents(icon("error", &Theme::bad), headline, headline + '\n' + tr("A click shows these trials."));
    const auto more = static_cast<int>(m_groups.size() - 1);
    m_all->setContents(icon("down"), more > 0 ? tr("%n more cause(s)", nullptr, more) : tr("Details"), {});
}

/// As they are now: the list does not change under the pointer.
void CrashBar::showCauses() {
    m_list->setGroups(m_groups);
    const int wide = fontMetrics().averageCharWidth() * 70;
    m_popup->setFixedWidth(wide);
    m_popup->move(m_all->mapToGlobal(QPoint(m_all->width() - wide, m_all->height() + 4)));
    m_popup->show();
    m_popup->resize(wide, std::max(1, m_popup->heightForWidth(wide)));
}

} // namespace thresher::gui
