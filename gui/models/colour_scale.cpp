#include "gui/models/colour_scale.h"

#include "gui/look/display.h"
#include "gui/look/trial_colours.h"

namespace thresher::gui {
namespace {

constexpr std::size_t mostInLegend = 20;

} // namespace

ColourScale::ColourScale(const TrialModel& trials, const api::TrialColumn& column)
    : m_legend{trials.titleOf(column)}, m_isByTrial(column.kind == ColumnKind::Id) {
    if (column.kind == ColumnKind::Result) {
        colourByResult(trials);
    } else if (!m_isByTrial) {
        colourByCells(trials, column);
    }
}

ColourScale::ColourScale(const std::vector<TrialGroup>& groups) : m_legend{tr("Groups")} {
    for (const TrialGroup& group : groups) {
        std::ranges::for_each(group.trials, [&](TrialId trial) { m_colours[trial] = group.colour; });
        if (m_legend.entries.size() < mostInLegend) {
            m_legend.entries.emplace_back(group.colour, group.name);
        }
    }
}

QColor ColourScale::of(TrialId trial) const {
    if (m_isByTrial) {
        return colourOf(trial);
    }
    const auto found = m_colours.find(trial);
    return found == m_colours.end() ? noValueColour : found->second;
}

void ColourScale::colourByResult(const TrialModel& trials) {
    std::vector<std::pair<TrialRank, TrialId>> ranked;
    for (const TrialModel::Row& row : trials.rows()) {
        if (row.trial.state == TrialState::Failed) {
            m_colours[row.trial.id] = failedColour;
        } else if (row.rank.isRanked()) {
            ranked.emplace_back(row.rank, row.trial.id);
        }
    }
    if (!m_colours.empty()) {
        m_legend.entries.emplace_back(failedColour, textOf(TrialState::Failed));
    }
    if (m_colours.size() + ranked.size() < trials.rows().size()) {
        m_legend.entries.emplace_back(noValueColour, tr("No result"));
    }
    std::ranges::sort(ranked);
    for (std::size_t place = 0; place < ranked.size(); ++place) {
        // The best get more of the ramp, being those that one wants to tell apart.
        const double share = static_cast<double>(place) / std::max(1.0, static_cast<double>(ranked.size()) - 1);
        m_colours[ranked[place].second] = colourOnRamp(std::pow(share, 0.7));
    }
    if (!ranked.empty()) {
        m_legend.rampStart = tr("Best");
        m_legend.rampEnd = tr("Worst");
    }
}

void ColourScale::colourByCells(const TrialModel& trials, const api::TrialColumn& column) {
    constexpr std::size_t mostNumbersApart = 6;
    std::map<Json, std::vector<TrialId>> byCell;
    bool areNumbers = true;
    for (const TrialModel::Row& row : trials.rows()) {
        Json cell = trials.value(row, column);
        if (!cell.is_null() && (!cell.is_number() || std::isfinite(cell.get<double>()))) {
            areNumbers = areNumbers && cell.is_number();
            byCell[std::move(cell)].push_back(row.trial.id);
        }
    }
    const bool isRamp = areNumbers && byCell.size() > mostNumbersApart;
    std::size_t place = 0;
    for (const auto& [cell, own] : byCell) {
        const QColor colour =
            isRamp ? colourOnRamp(1 - (static_cast<double>(place) / static_cast<double>(byCell.size() - 1)))
                   : colourOfCategory(place);
        std::ranges::for_each(own, [&](TrialId trial) { m_colours[trial] = colour; });
        if (++place <= mostInLegend && !isRamp) {
            m_legend.entries.emplace_back(colour, cellText(column, cell));
        }
    }
    if (isRamp) {
        m_legend.rampStart = cellText(column, byCell.rbegin()->first);
        m_legend.rampEnd = cellText(column, byCell.begin()->first);
    }
    if (m_colours.size() < trials.rows().size()) {
        m_legend.entries.emplace_back(noValueColour, tr("No value"));
    }
}

} // namespace thresher::gui
