#include "gui/models/comparison.h"

namespace thresher::gui {
namespace {

constexpr const char* comparedTrialsKey = "comparison.trials";
constexpr const char* comparedGroupingKey = "comparison.grouping";

/// Adds members in colours that no other has.
class MemberList {
public:
    explicit MemberList(Comparison::Members members = {}) : m_members(std::move(members)) {
        for (const Comparison::Member& member : m_members) {
            m_places.emplace(member.trial, m_places.size());
            m_colours.insert(member.colour);
        }
    }

    Comparison::Member& add(TrialId trial) {
        const auto [place, isNew] = m_places.try_emplace(trial, m_members.size());
        if (isNew) {
            while (!m_colours.insert(m_nextColour).second) {
                ++m_nextColour;
            }
            m_members.push_back({trial, m_nextColour});
        }
        return m_members[place->second];
    }

    [[nodiscard]] const Comparison::Members& members() const { return m_members; }

private:
    Comparison::Members m_members;
    std::map<TrialId, std::size_t> m_places;
    std::set<int> m_colours;
    int m_nextColour = 0;
};

} // namespace

Comparison::Comparison(Session& session, QObject* parent) : QObject(parent), m_view(session, nullptr) {
    connect(&m_view, &ViewState::replaced, this, [this] { adopt(m_view.get<Members>(comparedTrialsKey)); });
    reopen();
}

void Comparison::reopen() {
    m_view.open({});
    m_view.open({"comparison"});
}

std::vector<TrialId> Comparison::trials() const {
    std::vector<TrialId> present;
    for (const Member& member : m_members) {
        if (!m_missing.contains(member.trial)) {
            present.push_back(member.trial);
        }
    }
    return present;
}

void Comparison::setMissing(std::set<TrialId> trials) {
    if (trials != m_missing) {
        m_missing = std::move(trials);
        Q_EMIT changed();
    }
}

Comparison::Grouping Comparison::grouping() const {
    return m_view.get<Grouping>(comparedGroupingKey);
}

void Comparison::setGrouping(const Grouping& grouping) {
    m_view.set(comparedGroupingKey, grouping);
    Q_EMIT changed();
}

void Comparison::add(const std::vector<TrialId>& trials) {
    if (postpones([this, trials] { add(trials); })) {
        return;
    }
    MemberList all(m_members);
    MemberList alone;
    for (const TrialId trial : trials) {
        all.add(trial);
        alone.add(trial);
    }
    if (std::ssize(all.members()) > mostTrials) {
        Q_EMIT refused(alone.members());
    } else {
        setMembers(all.members());
    }
}

void Comparison::setGroups(const std::vector<std::pair<QString, std::vector<TrialId>>>& groups) {
    if (postpones([this, groups] { setGroups(groups); })) {
        return;
    }
    MemberList all;
    for (const auto& [name, trials] : groups) {
        for (const TrialId trial : trials) {
            all.add(trial).groups.push_back(name.toStdString());
        }
    }
    if (std::ssize(all.members()) > mostTrials) {
        Q_EMIT refused(all.members());
    } else {
        setMembers(all.members());
        setGrouping({Grouping::Kind::Given});
    }
}

void Comparison::setMembers(Members members) {
    m_view.set(comparedTrialsKey, members);
    adopt(std::move(members));
}

void Comparison::remove(const std::set<TrialId>& trials) {
    Members kept = m_members;
    std::erase_if(kept, [&](const Member& member) { return trials.contains(member.trial); });
    setMembers(std::move(kept));
}

void Comparison::moveToFront(TrialId trial) {
    Members members = m_members;
    std::ranges::stable_partition(members, [&](const Member& member) { return member.trial == trial; });
    setMembers(std::move(members));
}

void Comparison::adopt(Members members) {
    const Members before = std::exchange(m_members, std::move(members));
    const auto hasLeft = [this](TrialId trial) { return std::ranges::count(m_members, trial, &Member::trial) == 0; };
    const auto count = std::ranges::count_if(before, hasLeft, &Member::trial);
    std::erase_if(m_missing, hasLeft);
    Q_EMIT changed();
    // A view that is not loaded is that of another master, where the earlier ids mean other trials.
    if (count > 0 && m_view.isLoaded()) {
        Q_EMIT displaced(static_cast<int>(count), before);
    }
}

bool Comparison::postpones(std::function<void()> change) {
    if (!m_view.isLoaded()) {
        // Queued, because a view takes no change while it announces itself.
        connect(&m_view, &ViewState::replaced, this, std::move(change),
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    }
    return !m_view.isLoaded();
}

} // namespace thresher::gui
