#pragma once

#include "gui/pages/comparison/compared_trials.h"

#include <QWidget>

class QComboBox;

namespace thresher::gui {

class GroupsTable;
class Placeholder;

/// The statistics of the comparison's groups, for one metric and at a length that their trials have in common.
class GroupsPane : public QWidget {
    Q_OBJECT

public:
    GroupsPane(AppContext& app, const ComparedTrials& trials);

    /// The choices of metric and length, for the caller to lay out.
    [[nodiscard]] QWidget* controls() const { return m_controls; }
    [[nodiscard]] PlainTable plainTable() const;
    /// "val/loss · At step 16"
    [[nodiscard]] QString caption() const;

private:
    void load();
    SeriesName chooseMetric();
    /// Nothing for each trial's result. `ends` are the last steps of the trials that count alike.
    std::optional<std::int64_t> chooseStep(const std::map<TrialId, std::int64_t>& ends, StepAxis axis);

    ViewState& m_view;
    const Comparison& m_comparison;
    const ComparedTrials& m_trials;
    QComboBox* m_metric;
    QComboBox* m_length;
    std::vector<SeriesName> m_series;
    QWidget* m_controls;
    GroupsTable* m_table;
    Placeholder* m_placeholder;
    Refresher* m_refresher;
};

} // namespace thresher::gui
