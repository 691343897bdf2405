#include "gui/look/question_card.h"

#include "common/serial/packing.h"
#include "gui/look/display.h"
#include "searcher/engine/questions.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace thresher::gui {
namespace {

void addScriptLines(const std::vector<std::string>& lines, QVBoxLayout& into) {
    for (const std::string& line : lines) {
        into.addWidget(new LineLabel(TextRole::Code, logText(line + "\n").simplified()));
    }
}

} // namespace

QuestionCard::QuestionCard() : m_text(makeLabel(TextRole::Heading)), m_choices(makeScrollArea(new QWidget)) {
    setLayout(column({m_text, m_choices}));
    layout()->setContentsMargins(12, 10, 12, 10);
    hide();
}

void QuestionCard::setQuestion(const std::optional<RunQuestion>& question) {
    setVisible(question.has_value());
    if (const std::string now = pack(question); std::exchange(m_shown, now) == now || !question) {
        return;
    }
    const bool isAboutObjective = question->isAboutObjective();
    m_text->setText(isAboutObjective
                        ? tr("Several quantities fit %1. Which is the objective?").arg(textOf(question->metric))
                        : textOf(matterOf(*question)));
    QWidget* choices = widgetOf(isAboutObjective ? makeObjectives(*question) : makeLengths(*question));
    m_choices->setWidget(choices);
    choices->setAutoFillBackground(false);
    m_choices->viewport()->setAutoFillBackground(false);
    m_choices->setFixedHeight(std::min(choices->sizeHint().height(), 13 * fontMetrics().height()));
}

QLayout* QuestionCard::makeObjectives(const RunQuestion& question) {
    auto* grid = new QGridLayout;
    grid->setSpacing(10);
    grid->setColumnStretch(1, 1);
    for (int place = 0; place < std::ssize(question.choices); ++place) {
        const RunQuestion::Choice& choice = question.choices[place];
        QStringList values;
        std::ranges::transform(choice.values, std::back_inserter(values),
                               [](double value) { return valueText(value); });
        QVBoxLayout* evidence = column({new LineLabel(TextRole::Body, values.join("  ·  "))}, 2);
        addScriptLines(choice.lines, *evidence);
        grid->addWidget(makeAnswer(textOf(choice.name), assignmentOf(question, choice)), place, 0, Qt::AlignTop);
        grid->addLayout(evidence, place, 1);
    }
    return grid;
}

QLayout* QuestionCard::makeLengths(const RunQuestion& question) {
    QHBoxLayout* answers = row({});
    for (const RunQuestion::Choice& choice : question.choices) {
        answers->addWidget(
            makeAnswer(tr("A result every %1").arg(valueText(choice.every)), assignmentOf(question, choice)));
    }
    QLineEdit* other = makeField(tr("Another number"), tr("Another number"));
    connect(other, &QLineEdit::returnPressed, this, [this, other, question] {
        Q_EMIT answered(assignmentOf(question, {.every = numberIn(other->text()).value_or(0)}));
    });
    answers->addWidget(other);
    answers->addStretch(1);
    QVBoxLayout* all = column({}, 2);
    addScriptLines(question.lines, *all);
    all->addSpacing(6);
    all->addLayout(answers);
    return all;
}

QPushButton* QuestionCard::makeAnswer(const QString& text, const std::string& assignment) {
    QString shown = fontMetrics().elidedText(text.simplified(), Qt::ElideMiddle, 45 * fontMetrics().averageCharWidth());
    // A lone ampersand would mark a shortcut.
    QPushButton* button =
        makeButton(shown.replace('&', "&&"), "check", [this, assignment] { Q_EMIT answered(assignment); });
    button->setAccessibleName(text);
    button->setToolTip(asToolTip(text));
    return button;
}

} // namespace thresher::gui
