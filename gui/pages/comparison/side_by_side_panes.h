#pragma once

#include "gui/pages/comparison/compared_trials.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QLineEdit;

namespace thresher::gui {

class FrozenTable;
class LineLabel;
class Placeholder;
class SideBySideModel;

/// What the user has chosen for one of the panes below.
struct SideBySideChoices {
    QString search;
    bool onlyDiffering = false;
    api::TrialColumn::Kind statistic = api::TrialColumn::Kind::Metric;

    static SideBySideChoices ofValues(const ViewState& view);
    static SideBySideChoices ofConfigs(const ViewState& view);
};

/// A SideBySide, with a search and a switch for what differs.
class SideBySidePane : public QWidget {
    Q_OBJECT

public:
    /// Such as "Last values".
    static QString titleOf(api::TrialColumn::Kind statistic);
    /// Empty unless the trials have trained for different lengths.
    static QString lengthWarning(const std::vector<ComparedTrial>& trials);

protected:
    using ReadChoices = SideBySideChoices (*)(const ViewState&);
    /// Its keys in the view begin with `key`.
    SideBySidePane(ViewState& view, const std::string& key, ReadChoices readChoices, const QString& name);

    void setSheet(SideBySide sheet, std::vector<ComparedTrial> trials, const QString& caption);
    void addControl(QWidget* control);
    [[nodiscard]] Placeholder* placeholder() const { return m_placeholder; }

private:
    void showRows();
    void fitColumns();

    SideBySide m_sheet;
    std::vector<ComparedTrial> m_trials;
    QLineEdit* m_search;
    QCheckBox* m_onlyDiffering;
    LineLabel* m_caption;
    QHBoxLayout* m_controls;
    SideBySideModel* m_model;
    FrozenTable* m_table;
    Placeholder* m_placeholder;
};

/// The compared trials' hyperparameters, metrics and options.
class ComparedValuesPane : public SideBySidePane {
public:
    ComparedValuesPane(AppContext& app, const ComparedTrials& trials);
};

/// The compared trials' configs, key by key.
class ConfigsPane : public SideBySidePane {
public:
    ConfigsPane(AppContext& app, const ComparedTrials& trials);

private:
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
