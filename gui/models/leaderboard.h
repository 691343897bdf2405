#pragma once

#include "gui/look/plain_table.h"
#include "gui/models/brushes.h"
#include "gui/models/colour_scale.h"
#include "gui/models/equal_lengths.h"
#include "gui/models/trial_filter.h"
#include "gui/models/view_state.h"

#include <QSortFilterProxyModel>

namespace thresher::gui {

struct Grouping {
    api::TrialColumn column;
    /// Groups trials that differ only in that hyperparameter, as seeds do. If false, groups those that share the cell.
    bool groupsByOthers = false;
    /// At which the groups are compared; nothing for the usual one.
    std::optional<std::int64_t> step;
    bool operator==(const Grouping&) const = default;
    NLOHMANN_DEFINE_TYPE_INTRUSIVE_WITH_DEFAULT(Grouping, column, groupsByOthers, step)
};

/// The trials as all views of an experiment share them: filtered, brushed, sorted, selected, coloured and grouped. All
/// of that but the selection is kept in the experiment's view.
class Leaderboard : public QSortFilterProxyModel {
    Q_OBJECT

public:
    using Brush = gui::Brush;
    using Rows = std::vector<const TrialModel::Row*>;

    Leaderboard(Session& session, QObject* parent);

    /// Of the experiment's page.
    [[nodiscard]] ViewState& view() { return m_view; }

    void reset(const api::ExperimentView& experiment);
    /// Ignores the trials of other experiments.
    void apply(const std::vector<api::TrialView>& trials);
    [[nodiscard]] TrialModel& trials() { return m_trials; }
    [[nodiscard]] const TrialModel& trials() const { return m_trials; }
    [[nodiscard]] const api::ExperimentView& experiment() const { return m_trials.experiment(); }
    [[nodiscard]] const TrialModel::Row& at(int row) const;
    /// Null until the config has arrived.
    [[nodiscard]] const ExperimentConfig* config() const { return m_config ? &*m_config : nullptr; }
    void setConfig(ExperimentConfig config);
    [[nodiscard]] Dimension dimensionOf(const api::TrialColumn& column) const;

    /// "Trial 7", or its name with its id.
    [[nodiscard]] QString nameOf(TrialId trial) const;
    /// Its searched hyperparameters, one to a line.
    [[nodiscard]] QString detailsOf(TrialId trial) const;

    /// None means the usual ones.
    void chooseColumns(const std::vector<api::TrialColumn>& columns);
    /// The rows and columns as they are shown.
    [[nodiscard]] PlainTable plainTable() const;
    /// Rising results are the best first. Empty cells come last either way.
    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] const api::TrialColumn& sortedBy() const { return m_sortedBy; }
    [[nodiscard]] bool isDescending() const { return m_isDescending; }

    /// Gives the reason if part of the text cannot be used.
    QString setFilterText(const QString& text);
    [[nodiscard]] const QString& filterText() const { return m_filterText; }
    [[nodiscard]] const QString& filterProblem() const { return m_filter.problem(); }
    [[nodiscard]] const Brushes& brushes() const { return m_brushes; }
    void setBrushes(Brushes brushes);
    [[nodiscard]] bool isInBrushes(const TrialModel::Row& row) const;
    /// Best first. Valid until the trials change.
    [[nodiscard]] Rows shown(bool appliesBrushes = true) const;
    /// Those of them that no user has hidden.
    [[nodiscard]] Rows charted(bool appliesBrushes = true) const;

    [[nodiscard]] const std::set<TrialId>& selected() const { return m_selected; }
    void select(std::set<TrialId> trials);
    /// Selects as a click does: the trial alone, or with Ctrl in addition. No trial clears the selection.
    void pick(std::optional<TrialId> trial, Qt::KeyboardModifiers modifiers);

    /// While there are groups, a trial has the colour of its group.
    [[nodiscard]] QColor colourOf(TrialId trial) const { return colours().of(trial); }
    [[nodiscard]] const ColourScale& colours() const;
    [[nodiscard]] const api::TrialColumn& colouredBy() const { return m_colouredBy; }
    void colourBy(const api::TrialColumn& column);

    [[nodiscard]] const std::optional<Grouping>& grouping() const { return m_grouping; }
    void setGrouping(std::optional<Grouping> grouping);
    /// Of the charted trials, best median first; none without a grouping. Valid until something changes.
    [[nodiscard]] const std::vector<TrialGroup>& groups() const;
    [[nodiscard]] const EqualLengths& lengths() const { return m_lengths; }
    /// At which the groups are compared.
    [[nodiscard]] std::int64_t groupStep() const;

Q_SIGNALS:
    /// Something that the views show has changed.
    void changed();
    void selectionChanged();
    void filterTextChanged();
    /// The filter, the brushes, the order, the colouring or the grouping.
    void setUpChanged();

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    [[nodiscard]] bool lessThan(const QModelIndex& one, const QModelIndex& other) const override;

private:
    void takeSetUp();
    /// Gives whether the terms have changed.
    bool parseFilter();
    [[nodiscard]] bool passesFilter(const TrialModel::Row& row) const;
    void announceChange();

    ViewState m_view;
    TrialModel m_trials;
    mutable EqualLengths m_lengths;
    std::optional<ExperimentConfig> m_config;
    QString m_filterText;
    TrialFilter m_filter;
    Brushes m_brushes;
    api::TrialColumn m_sortedBy{ColumnKind::Result};
    bool m_isDescending = false;
    std::set<TrialId> m_selected;
    api::TrialColumn m_colouredBy{ColumnKind::Result};
    std::optional<Grouping> m_grouping;
    /// Worked out when they are first needed after a change.
    mutable std::optional<ColourScale> m_colours;
    mutable std::optional<std::vector<TrialGroup>> m_groups;
};

} // namespace thresher::gui
