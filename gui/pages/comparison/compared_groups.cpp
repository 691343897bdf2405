#include "gui/pages/comparison/compared_groups.h"

#include "gui/look/display.h"

namespace thresher::gui {
namespace {

using GroupingKind = Comparison::Grouping::Kind;

bool cameInGroups(const Comparison& comparison) {
    return std::ranges::any_of(comparison.members(),
                               [](const Comparison::Member& member) { return !member.groups.empty(); });
}

/// A trial that was added later is a group of its own.
std::vector<std::string> givenGroupsOf(const ComparedTrial& one, const Comparison& comparison) {
    const auto member = std::ranges::find(comparison.members(), one.trial.id, &Comparison::Member::trial);
    return member == comparison.members().end() || member->groups.empty() ? std::vector{one.name.toStdString()}
                                                                          : member->groups;
}

} // namespace

ComparedGroups::ComparedGroups(const std::vector<ComparedTrial>& trials, const Comparison& comparison)
    : m_titles(titlesOf(trials)) {
    const Comparison::Grouping grouping = groupingOf(comparison);
    if (grouping.kind == GroupingKind::None) {
        return;
    }
    m_cutsRanges = grouping.kind == GroupingKind::By;
    m_isByName =
        grouping.kind == GroupingKind::Given || (m_cutsRanges && grouping.column.kind == ColumnKind::Experiment);
    if (m_isByName || m_cutsRanges) {
        m_columns.push_back(m_isByName ? api::TrialColumn{ColumnKind::Name} : grouping.column);
    } else if (grouping.kind == GroupingKind::Over) {
        std::ranges::copy_if(m_titles.names.all(), std::back_inserter(m_columns), [&](const api::TrialColumn& column) {
            return column.kind == ColumnKind::Hyperparameter && column != grouping.column && differIn(trials, column);
        });
    }
    for (const ComparedTrial& one : trials) {
        const api::TrialView& trial = one.trial;
        GroupMember member{.trial = trial.id,
                           .hasFailed = trial.state == TrialState::Failed,
                           .endsDiverged = trial.last && !std::isfinite(trial.last->value)};
        if (!m_isByName) {
            std::ranges::for_each(
                m_columns, [&](const auto& column) { member.cells.push_back(api::TrialCells(trial).at(column)); });
            m_members.push_back(std::move(member));
            continue;
        }
        for (const std::string& name : grouping.kind == GroupingKind::Given
                                           ? givenGroupsOf(one, comparison)
                                           : std::vector{labelText(one.experiment).toStdString()}) {
            m_members.emplace_back(member).cells.emplace_back(name);
        }
    }
}

std::vector<TrialGroup> ComparedGroups::groups(const std::map<TrialId, double>& values, bool smallerIsBetter) const {
    std::vector<GroupMember> members = m_members;
    for (GroupMember& member : members) {
        if (const auto value = values.find(member.trial); value != values.end()) {
            member.value = value->second;
        }
    }
    std::vector<TrialGroup> all = groupsOf(members, m_columns, m_titles, smallerIsBetter, m_cutsRanges);
    if (m_isByName) {
        for (TrialGroup& group : all) {
            group.name = group.plainName = group.name.section(" = ", 1);
        }
    }
    return all;
}

ComparedGroups::Choices ComparedGroups::choicesFor(const std::vector<ComparedTrial>& trials,
                                                   const Comparison& comparison) {
    const Comparison::Grouping present = groupingOf(comparison);
    Choices choices{{tr("No groups"), {}}};
    if (cameInGroups(comparison)) {
        choices.push_back({tr("The groups that they came in"), {GroupingKind::Given}});
    }
    choices.push_back({tr("Average all"), {GroupingKind::All}});
    ColumnTitles titles = titlesOf(trials);
    titles.names.add(present.column);
    const auto offer = [&, columns = titles.names.all()](GroupingKind kind, const QString& label,
                                                         const std::set<ColumnKind>& suitable) {
        for (const api::TrialColumn& column : columns) {
            const Comparison::Grouping grouping{kind, column};
            if (suitable.contains(column.kind) && (grouping == present || differIn(trials, column))) {
                choices.emplace_back(label.arg(titles.titleOf(column)), grouping);
            }
        }
    };
    using enum api::TrialColumn::Kind;
    offer(GroupingKind::By, tr("Group by %1"), {Name, Experiment, State, Steps, Server, Starred, Tags, Hyperparameter});
    offer(GroupingKind::Over, tr("Average over %1"), {Hyperparameter});
    offer(GroupingKind::By, tr("Group by %1"), {Option});
    return choices;
}

Comparison::Grouping ComparedGroups::groupingOf(const Comparison& comparison) {
    const Comparison::Grouping stored = comparison.grouping();
    return stored.kind == GroupingKind::Given && !cameInGroups(comparison) ? Comparison::Grouping() : stored;
}

} // namespace thresher::gui
