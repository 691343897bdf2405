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
    /// Packed. Its widgets are made anew only when it changes, which would take the focus and a click from them.
    std::string m_shown;
};

} // namespace thresher::gui
