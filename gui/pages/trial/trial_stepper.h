#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace thresher::gui {

/// A trial's rank in its experiment, with buttons to the trials before and after it.
class TrialStepper : public QWidget {
    Q_OBJECT

public:
    /// It follows the ranks while `page` is on screen.
    TrialStepper(AppContext& app, QWidget* page);

    /// Without an experiment, that of the last trial is taken to go on, so that the buttons do not flicker.
    void setTrial(TrialId trial, std::optional<ExperimentId> experiment);

private:
    struct Ranked {
        TrialRank rank;
        TrialId trial{};
        auto operator<=>(const Ranked&) const = default;
    };

    void load();
    void showRank();
    void step(int direction);
    /// -1 if the ranks do not have the trial.
    [[nodiscard]] std::ptrdiff_t place() const;

    AppContext& m_app;
    TrialId m_trial{};
    ExperimentId m_experiment{};
    /// Best first.
    std::vector<Ranked> m_ranking;
    QToolButton* m_previous;
    QLabel* m_rank;
    QToolButton* m_next;
    Refresher* m_refresher;
};

} // namespace thresher::gui
