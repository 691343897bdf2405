#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace thresher::gui {

class ExperimentActions;
class ExperimentNotices;
class ExperimentStatus;
class ExperimentTabs;
class LeaderboardView;
class QuestionCard;

/// One experiment: its state, its views, and its leaderboard.
class ExperimentPage : public QWidget {
    Q_OBJECT

public:
    ExperimentPage(AppContext& app, ExperimentActions& actions);

    void setExperiment(ExperimentId id);
    [[nodiscard]] Leaderboard& board() const { return *m_board; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    void load();
    void steer();
    void showExperiment();
    void showSelection();

    AppContext& m_app;
    ExperimentActions& m_actions;
    ExperimentId m_id{};
    Leaderboard* m_board;
    QLabel* m_title;
    QLabel* m_summary;
    QLabel* m_progressText;
    QProgressBar* m_progress;
    QPushButton* m_pause = nullptr;
    QPushButton* m_resume = nullptr;
    /// The buttons for each kind of experiment.
    QWidget* m_ofSearches = nullptr;
    QWidget* m_ofJobs = nullptr;
    ExperimentStatus* m_status;
    ExperimentNotices* m_notices;
    QuestionCard* m_question;
    ExperimentTabs* m_views;
    LeaderboardView* m_trials;
};

} // namespace thresher::gui
