#include "gui/editor/problem_list.h"

#include "gui/look/widgets.h"

namespace thresher::gui {
namespace {

QString sentenceOf(const ConfigProblem& problem) {
    return problem.place.line > 0 ? ProblemList::tr("Line %1: %2").arg(problem.place.line).arg(problem.text)
                                  : problem.text;
}

} // namespace

ProblemList::ProblemList(ConfigDocument& config) : m_config(config) {
    setAccessibleName(tr("Problems"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
}

void ProblemList::setProblems(std::vector<ConfigProblem> problems) {
    constexpr std::size_t mostProblems = 30;
    std::ranges::stable_sort(problems, std::greater{}, &ConfigProblem::weight);
    problems.resize(std::min(problems.size(), mostProblems));
    QStringList sentences;
    std::ranges::transform(problems, std::back_inserter(sentences), sentenceOf);
    if (std::exchange(m_shown, sentences) == sentences) {
        return;
    }
    QVBoxLayout* rows = column({}, 2);
    std::ranges::for_each(problems, [&](const ConfigProblem& problem) { rows->addLayout(makeRow(problem)); });
    if (widget() != nullptr) {
        // One of its buttons may have caused this.
        takeWidget()->deleteLater();
    }
    setWidget(new Card(rows, 6));
    setVisible(!problems.empty());
    fitHeight();
}

void ProblemList::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    fitHeight();
}

QLayout* ProblemList::makeRow(const ConfigProblem& problem) {
    const bool isError = problem.weight == ConfigProblem::Weight::Error;
    QHBoxLayout* line = row({new Symbol(isError ? icon("error", &Theme::bad) : icon("warning", &Theme::warning), 18),
                             {makeLabel(TextRole::Body, sentenceOf(problem)), 1}});
    line->setContentsMargins(4, 2, 0, 2);
    if (!problem.remedy.isEmpty()) {
        line->addWidget(makeButton(problem.remedy, {}, [this, mend = problem.mend] { m_config.edit(mend); }));
    }
    if (problem.place.line > 0) {
        line->addWidget(makeIconButton(tr("Go to line %1").arg(problem.place.line), "right",
                                       [this, place = problem.place] { Q_EMIT placeWanted(place); }));
    }
    return line;
}

void ProblemList::fitHeight() {
    constexpr int mostLines = 8;
    if (widget() != nullptr) {
        setFixedHeight(std::clamp(widget()->heightForWidth(width()), 0, mostLines * fontMetrics().height()));
    }
}

} // namespace thresher::gui
