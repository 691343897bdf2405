#include "gui/charts/rung_ladder.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"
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

void paintFate(QPainter& painter, const QRectF& cell, Fate fate, const QColor& colour) {
    if (cell.width() < 8) {
        painter.fillRect(cell.adjusted(0, 0, -0.6, -0.6),
                         fate == Fate::Passed ? colour : blend(theme().surface, colour, 0.3));
        return;
    }
    const double inset = cell.width() * 0.2;
    const QRectF disc = cell.adjusted(inset, inset, -inset, -inset);
    painter.setPen(QPen(colour, 1.5, fate == Fate::Training ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(fate == Fate::Passed ? QBrush(colour) : Qt::NoBrush);
    if (fate == Fate::Withdrawn) {
        painter.drawLines({QLineF(disc.topLeft(), disc.bottomRight()), QLineF(disc.topRight(), disc.bottomLeft())});
        return;
    }
    painter.drawEllipse(disc);
    if (fate == Fate::Waiting) {
        painter.setBrush(colour);
        painter.drawPie(disc, 90 * 16, 180 * 16);
    }
}

void placeMarks(std::vector<RungLadder::Mark>& marks, const QRectF& room) {
    double side = 22;
    while (side > 0.5 &&
           std::floor(room.width() / side) * std::floor(room.height() / side) < static_cast<double>(marks.size())) {
        side *= 0.92;
    }
    const int across = std::max(1, static_cast<int>(room.width() / side));
    for (int index = 0; index < std::ssize(marks); ++index) {
        const auto [down, along] = std::div(index, across);
        marks[index].area = {room.left() + (along * side), room.top() + (down * side), side, side};
    }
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
    const auto rows = board().shown();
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
                   (static_cast<int>(plans.size()) * ((line * 4) + 24)) + (line * 2) + 8);
    const QSizeF cell((width() - left - 4.0) / static_cast<double>(most),
                      (height() - (line * 2.0) - 8) / static_cast<double>(plans.size()));
    for (int bracket = 0; bracket < std::ssize(plans); ++bracket) {
        const std::vector<std::int64_t>& lengths = plans[bracket].rungs;
        const double top = 8 + (bracket * cell.height());
        m_brackets.emplace_back(QRectF(10, top, left, cell.height() - 8),
                                bracket == byHand ? tr("By hand") : tr("Bracket %1").arg(bracket + 1));
        for (std::size_t index = 0; index < lengths.size(); ++index) {
            Rung& rung = m_rungs.emplace_back(rungOf(rows, bracket, index));
            // Brackets end at the same length, so their rungs line up from the right.
            rung.area = {QPointF(left + (static_cast<double>(most - lengths.size() + index) * cell.width()), top),
                         cell - QSizeF(8, 8)};
            rung.title = lengths[index] == 0
                             ? tr("To their end")
                             : lengthText(valueText(lengths[index]), textOf(board().trials().experiment().unit));
            placeMarks(rung.marks, rung.area.adjusted(6, (2 * line) + 10, -6, -4));
        }
    }
}

RungLadder::Rung RungLadder::rungOf(const std::vector<const TrialModel::Row*>& rows, int bracket,
                                    std::size_t index) const {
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
    Rung rung;
    for (const auto& [isComing, key, trial, fate, value] : ranked) {
        rung.marks.push_back({trial, fate});
    }
    rung.detail =
        tr("%1 of %2 passed")
            .arg(valueText(std::ranges::count(rung.marks, Fate::Passed, &Mark::fate)), valueText(rung.marks.size()));
    if (!ranked.empty() && std::isfinite(std::get<4>(ranked.front()))) {
        rung.detail += " · " + tr("best %1").arg(valueText(std::get<4>(ranked.front())));
    }
    return rung;
}

void RungLadder::paint(QPainter& painter) const {
    const QFontMetrics metrics = fontMetrics();
    const std::set<TrialId>& selected = board().selected();
    painter.setPen(theme().muted);
    for (const auto& [area, name] : m_brackets) {
        painter.drawText(area, Qt::AlignVCenter, name);
    }
    for (const Rung& rung : m_rungs) {
        paintPanel(painter, rung.area, theme().window, theme().line);
        QRectF text(rung.area.left() + 10, rung.area.top() + 6, rung.area.width() - 16, metrics.height());
        for (const auto& [words, ink] : {std::pair{rung.title, theme().text}, {rung.detail, theme().muted}}) {
            painter.setPen(ink);
            painter.drawText(text, metrics.elidedText(words, Qt::ElideRight, static_cast<int>(text.width())));
            text.translate(0, metrics.height());
        }
        for (const Mark& mark : rung.marks) {
            if (selected.contains(mark.trial)) {
                paintPanel(painter, mark.area, palette().highlight().color(), theme().accent, 4);
            }
            paintFate(painter, mark.area, mark.fate, colourOf(mark.trial));
        }
    }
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
        paintFate(painter, at, fate, theme().muted);
        painter.setPen(theme().muted);
        painter.drawText(QRectF(at.right() + 3, at.top(), width(), line), name);
        at.translate(fontMetrics().horizontalAdvance(name) + (line * 2.2), 0);
    }
}

std::optional<TrialId> RungLadder::trialAt(const QPointF& point) const {
    for (const Rung& rung : m_rungs) {
        const auto mark = std::ranges::find_if(rung.marks, [&](const Mark& one) { return one.area.contains(point); });
        if (mark != rung.marks.end()) {
            return mark->trial;
        }
    }
    return std::nullopt;
}

} // namespace thresher::gui
