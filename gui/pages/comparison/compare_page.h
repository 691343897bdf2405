#pragma once

#include "gui/pages/comparison/compared_trials.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace thresher::gui {

class ComparedList;
class CurvesPane;
class GroupsPane;
class LineLabel;
class MediaBoard;
class Placeholder;

/// Trials of any experiments side by side: their curves, values, media and configs, and how two differ in code and
/// packages.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(AppContext& app);

private:
    QLayout* makeHeader();
    QWidget* makeViews();
    QWidget* makeLists();
    void offerReport();
    void showTrials();
    void showSubject();
    void showLists();
    void showCurves();

    AppContext& m_app;
    ComparedTrials* m_trials;
    LineLabel* m_summary;
    QComboBox* m_grouping;
    ComparedGroups::Choices m_groupings;
    QCheckBox* m_listsTrials;
    CurvesPane* m_curves;
    MediaBoard* m_media;
    ComparedList* m_list;
    GroupsPane* m_groups;
    /// They need a trial.
    std::vector<QAction*> m_actions;
    QWidget* m_remove = nullptr;
    QWidget* m_body = nullptr;
    Placeholder* m_placeholder = nullptr;
};

} // namespace thresher::gui
