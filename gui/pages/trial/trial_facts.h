#pragma once

#include "gui/look/widgets.h"
#include "gui/session/session.h"

class QTreeWidget;

namespace thresher::gui {

/// What a trial was given, what it ran on, and the command that trains it again.
class TrialFacts : public Card {
    Q_OBJECT

public:
    explicit TrialFacts(Workspace workspace);

    /// Empties it, but for the command.
    void setTrial(TrialId trial);
    void setFacts(const api::TrialDetail& detail, const GitState& git);

private:
    Workspace m_workspace;
    QTreeWidget* m_hyperparameters;
    QTreeWidget* m_options;
    QLabel* m_optionsTitle;
    QTreeWidget* m_facts;
    QLineEdit* m_command;
};

} // namespace thresher::gui
