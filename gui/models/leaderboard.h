#pragma once

#include "common/series/statistics.h"
#include "gui/models/dimension.h"
#include "gui/models/trial_filter.h"
#include "gui/models/view_state.h"

#include <QColor>
#include <QSortFilterProxyModel>

namespace thresher::gui {

struct TrialGroup {
    QString name;
    std::vector<TrialId> trials;
    /// Of the trials' best results.
    Spread spread;
    /// The name with numbers as files have them.
    QString plainName;
    QColor colour;
};

/// The trials as all views of an experiment share them: filtered, brushed, sorted, selected and grouped.
class Leaderboard : public QSortFilterProxyModel {
    Q_OBJECT

public:
    struct Brush {
        Dimension dimension;
        Extent range;
    };
    struct Grouping {
        /// Among the searched hyperparameters.
        std::size_t index = 0;
        /// Groups trials that differ only in that hyperparameter, as seeds do. If false, groups those that share it.
        bool groupsByOthers = false;
    };

    Leaderboard(Session& session, QObject* parent);

    /// Of the experiment's page.
    [[nodiscard]] ViewState& view() { return m_view; }

    void reset(const api::ExperimentView& experiment);
    /// Ignores the trials of other experiments.
    void apply(const std::vector<api::TrialView>& trials);
    [[nodiscard]] TrialModel& trials() { return m_trials; }
    [[nodiscard]] const api::ExperimentView& experiment() const { return m_trials.experiment(); }
    [[nodiscard]] const TrialModel::Row& at(int row) const;
    /// Null until the config has arrived.
    [[nodiscard]] const ExperimentConfig* config() const { return m_config ? &*m_config : nullptr; }
    void setConfig(ExperimentConfig config);

    /// Gives the reason if part of the text cannot be used.
    QString setFilterText(const QString& text);
    /// By column.
    [[nodiscard]] const std::map<int, Brush>& brushes() const { return m_brushes; }
    void setBrushes(std::map<int, Brush> brushes);
    [[nodiscard]] bool isInBrushes(const TrialModel::Row& row) const;
    [[nodiscard]] bool shows(TrialId trial) const;
    /// Best first. Valid until the trials change.
    [[nodiscard]] std::vector<const TrialModel::Row*> shown(bool appliesBrushes = true) const;

    [[nodiscard]] const std::set<TrialId>& selected() const { return m_selected; }
    void select(std::set<TrialId> trials);
    /// Selects as a click does: the trial alone, or with Ctrl in addition. No trial clears the selection.
    void pick(std::optional<TrialId> trial, Qt::KeyboardModifiers modifiers);

    void setGrouping(std::optional<Grouping> grouping);
    /// Best mean first; none without a grouping.
    [[nodiscard]] std::vector<TrialGroup> groups() const;

Q_SIGNALS:
    /// Something that the views show has changed.
    void changed();
    void selectionChanged();

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    [[nodiscard]] bool lessThan(const QModelIndex& one, const QModelIndex& other) const override;

private:
    ViewState m_view;
    TrialModel m_trials;
    std::optional<ExperimentConfig> m_config;
    TrialFilter m_filter;
    std::map<int, Brush> m_brushes;
    std::set<TrialId> m_selected;
    std::optional<Grouping> m_grouping;
};

} // namespace thresher::gui
