#pragma once

#include "gui/look/plain_table.h"
#include "gui/models/catalog_model.h"
#include "gui/models/trial_groups.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace thresher::gui {

class ColumnBox;
class GroupsTable;
class Placeholder;

/// The shown trials of many experiments in groups, compared by one metric at one length.
class CatalogGroups : public QWidget {
    Q_OBJECT

public:
    CatalogGroups(Session& session, CatalogModel& model, ViewState& view);

    /// Chooses the grouping. It belongs among the page's controls, since this widget is hidden without one.
    [[nodiscard]] QComboBox* choice() const { return m_choice; }
    [[nodiscard]] bool isOn() const;
    /// It names the metric and the length.
    [[nodiscard]] PlainTable plainTable() const;
    /// The groups that the user has selected, or else all.
    [[nodiscard]] std::vector<std::pair<QString, std::vector<TrialId>>> chosenGroups() const;

Q_SIGNALS:
    void changed();

private:
    enum class By : std::uint8_t { Nothing, Setting, Experiment, ExperimentName, All, Column };

    [[nodiscard]] By by() const;
    [[nodiscard]] std::vector<api::TrialColumn> keyColumns() const;
    [[nodiscard]] std::vector<api::TrialColumn> metrics() const;
    /// Of the kind Metric. Its name is empty while there is none.
    [[nodiscard]] api::TrialColumn metric() const;

    void choose(int index);
    void set(const char* key, Json value);
    void showSetUp();
    void load();
    void showLength(int step, StepAxis axis);
    void clearGroups();
    void showGroups(std::vector<GroupMember> members, std::vector<api::TrialColumn> columns);

    CatalogModel& m_model;
    ViewState& m_view;
    QComboBox* m_choice;
    ColumnBox* m_metric;
    QSpinBox* m_step;
    QCheckBox* m_isLargerBetter;
    GroupsTable* m_table;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
    std::vector<TrialGroup> m_groups;
    std::set<TrialId> m_picked;
};

} // namespace thresher::gui
