#pragma once

#include "common/wire/run_question.h"
#include "gui/look/widgets.h"

namespace thresher::gui {

/// An experiment's open question, with the evidence and a button for each choice. It hides while there is none.
class QuestionCard : public Card {
    Q_OBJECT

public:
    QuestionCard();

    void setQuestion(const std::optional<RunQuestion>& question);

Q_SIGNALS:
    /// As `key=value`.
    void answered(const std::string& assignment);

private:
    QLayout* makeObjectives(const RunQuestion& question);
    QLayout* makeLengths(const RunQuestion& question);
    QPushButton* makeAnswer(const QString& text, const std::string& assignment);

    QLabel* m_text;
    QScrollArea* m_choices;
    /// The question on screen, packed. The widgets are remade only when it changes, or they would lose focus and
    /// clicks.
    std::string m_shown;
};

} // namespace thresher::gui
