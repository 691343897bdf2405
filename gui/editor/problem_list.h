#pragma once

#include "gui/editor/config_problems.h"

#include <QScrollArea>

namespace thresher::gui {

/// A config's problems in full, the worst first, each with its line and its remedy. It hides while there are none.
class ProblemList : public QScrollArea {
    Q_OBJECT

public:
    explicit ProblemList(ConfigDocument& config);

    void setProblems(std::vector<ConfigProblem> problems);

Q_SIGNALS:
    void placeWanted(const thresher::Location& place);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeRow(const ConfigProblem& problem);
    void fitHeight();

    ConfigDocument& m_config;
    /// The rows are remade only when their words change, or a button would lose its focus and its click.
    QStringList m_shown;
};

} // namespace thresher::gui
