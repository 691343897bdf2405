#include "gui/charts/rung_ladder.h"

#include "gui/look/display.h"
#include "gui/look/length_text.h"
#include "gui/look/theme.h"

#include <QPainter>

namespace thresher::gui {
namespace {

using Fate = RungLadder::Fate;

Fate fateAt(const Candidate& candidate, std::size_t rung) {
    using enum Candidate::Standing;
    if (rung >= candidate.results.size()) {
        return Fate::Training;
    }
    if (rung + 1 < candidate.results.size() || candidate.standing == Training || candidate.standing == Finished) {
        return Fate::Passed;
    }
    if (candidate.standing == Waiting) {
        return Fate::Waiting;
    }
    return candidate.standing == Stopped ? Fate::Stopped : Fate::Withdrawn;
}

} // namespace

RungLadder::RungLadder(Leaderboard& board) : TrialCanvas(board, tr("Rung ladder")) {}

void RungLadder::arrange() {
    m_rungs.clear();
    m_brackets.clear();
    std::vector<BracketPlan> plans = board().trials().experiment().brackets;
    if (plans.empty()) {
        return;
    }
    const auto rows = board().charted();
    const int byHand = static_cast<int>(plans.size()) - 1;
    if (std::ranges::none_of(rows, [&](const auto* row) { return row->trial.candidate.bracket == byHand; })) {
        plans.pop_back();
    }
    std::size_t most = 1;
    std::ranges::for_each(plans, [&](const BracketPlan& plan) { most = std::max(most, plan.rungs.size()); });
    const int line = fontMetrics().height();
    const int left = std::max(fontMetrics().horizontalAdvance(tr("Bracket %1").arg(88)),
                              fontMetrics().horizontalAdvance(tr("By hand"))) +
                     20;
    setMinimumSize(left + (static_cast<int>(most) * line * 9),
                   (static_cast<int>(plans.size()) * ((line * 6) + 24)) + (line * 2) + 8);
    const QSizeF cell((width() - left - 4.0) / static_cast<double>(most),
                      (height() - (line * 2.0) - 8) / static_cast<double>(plans.size()));
    for (int bracket = 0; bracket < std::ssize(plans); ++bracket) {
        const std::vector<std::int64_t>& lengths = plans[bracket].rungs;
        const double top = 8 + (bracket * cell.height());
        m_brackets.emplace_back(QRectF(10, top, left, cell.height() - 8),
                                bracket == byHand ? tr("By hand") : tr("Bracket %1").arg(bracket + 1));
        for (std::size_t index = 0; index < lengths.size(); ++index) {
            RungBox& rung = m_rungs.emplace_back(rungOf(rows, bracket, index));
            rung.title = lengths[index] == 0
                             ? tr("To their end")
                             : lengthText(valueText(lengths[index]), textOf(board().trials().experiment().unit));
            // Brackets end at the same length, so their rungs line up from the right.
            const QPointF corner(left + (static_cast<double>(most - lengths.size() + index) * cell.width()), top);
            rung.layOut({corner, cell - QSizeF(8, 8)}, fontMetrics());
        }
    }
}

RungBox RungLadder::rungOf(const Leaderboard::Rows& rows, int bracket, std::size_t index) const {
    const bool smallerIsBetter = board().trials().experiment().smallerIsBetter;
    std::vector<std::tuple<bool, double, TrialId, Fate, double>> ranked;
    for (const TrialModel::Row* row : rows) {
        const Candidate& candidate = row->trial.candidate;
        const bool hasResult = index < candidate.results.size();
        const bool isComing = index == candidate.results.size() && candidate.standing == Candidate::Standing::Training;
        if (candidate.bracket == bracket && (hasResult || (isComing && !row->trial.ending))) {
            const double value = hasResult ? candidate.results[index].value : NAN;
            // A script that sets its own length gives the last rung no result.
            const bool isThrough = row->trial.state == TrialState::Completed &&
                                   index + 1 == board().experiment().brackets.at(bracket).rungs.size();
            ranked.emplace_back(!hasResult, rankKey(value, smallerIsBetter), row->trial.id,
                                isThrough ? Fate::Passed : fateAt(candidate, index), value);
        }
    }
    std::ranges::sort(ranked, {},
                      [](const auto& one) { return std::tie(std::get<0>(one), std::get<1>(one), std::get<2>(one)); });
    RungBox rung{.cutOff = cutOffAt(bracket, index), .smallerIsBetter = smallerIsBetter};
    for (const auto& [isComing, key, trial, fate, value] : ranked) {
        rung.marks.push_back({trial, fate, value, board().colourOf(trial)});
    }
    rung.detail =
        tr("%1 of %2 passed")
            .arg(valueText(std::ranges::count(rung.marks, Fate::Passed, &Mark::fate)), valueText(rung.marks.size()));
    if (!ranked.empty() && std::isfinite(std::get<4>(ranked.front()))) {
        rung.detail += " · " + tr("best at this length %1").arg(valueText(std::get<4>(ranked.front())));
    }
    return rung;
}

/// As the search's latest decision at that rung has named it. It moves as more trials arrive.
std::optional<double> RungLadder::cutOffAt(int bracket, std::size_t index) const {
    std::pair<Json, Json> latest;
    for (const TrialModel::Row& row : board().trials().rows()) {
        const Candidate& candidate = row.trial.candidate;
        const Json& args = candidate.reason.args;
        if (candidate.bracket == bracket && args.contains("cutoff") && args.value("rung", Json()) == index + 1 &&
            latest.first < args.value("of", Json())) {
            latest = {args.at("of"), args.at("cutoff")};
        }
    }
    const bool isLast = index + 1 == board().experiment().brackets.at(bracket).rungs.size();
    return latest.second.is_number() && !isLast ? std::optional(latest.second.get<double>()) : std::nullopt;
}

void RungLadder::paint(QPainter& painter) const {
    painter.setPen(theme().muted);
    for (const auto& [area, name] : m_brackets) {
        painter.drawText(area, Qt::AlignVCenter, name);
    }
    std::ranges::for_each(m_rungs, [&](const RungBox& rung) { rung.paint(painter, board().selected()); });
    paintKey(painter);
}

void RungLadder::paintKey(QPainter& painter) const {
    const double line = fontMetrics().height();
    QRectF at(8, height() - (line * 1.6), line, line);
    for (const auto& [fate, name] : {std::pair{Fate::Passed, tr("Passed")},
                                     {Fate::Training, tr("On its way")},
                                     {Fate::Waiting, tr("Waiting")},
                                     {Fate::Stopped, tr("Stopped")},
                                     {Fate::Withdrawn, tr("Failed or left")}}) {
        RungBox::paintFate(painter, at, fate, theme().muted);
        painter.setPen(theme().muted);
        painter.drawText(QRectF(at.right() + 3, at.top(), width(), line), name);
        at.translate(fontMetrics().horizontalAdvance(name) + (line * 2.2), 0);
    }
}

std::optional<TrialId> RungLadder::trialAt(const QPointF& point) const {
    std::pair<double, std::optional<TrialId>> nearest{10, {}};
    for (const RungBox& rung : m_rungs) {
        for (const Mark& mark : rung.marks) {
            nearest = std::min(nearest, {QLineF(mark.area.center(), point).length(), mark.trial});
        }
    }
    return nearest.second;
}

} // namespace thresher::gui
