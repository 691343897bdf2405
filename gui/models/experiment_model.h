#pragma once

#include "gui/api/api.h"

#include <QAbstractTableModel>

namespace thresher::gui {

/// All experiments, newest first. Changes are announced by row, so selection and scrolling survive them.
class ExperimentModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        Id,
        Name,
        State,
        Project,
        Trials,
        Problems,
        Best,
        Duration,
        Created,
        Folder,
        Labels,
        ColumnCount
    };
    /// Of the columns, for stored views.
    static constexpr std::array<const char*, ColumnCount> keys{
        "id", "name", "state", "project", "trials", "problems", "best", "duration", "created", "folder", "labels"};
    static constexpr int sortRole = Qt::UserRole;

    /// Trials have failed, or it stands still and needs its user.
    static bool hasProblem(const api::ExperimentView& experiment);
    static QString stateText(const api::ExperimentView& experiment);
    /// The last part of its path.
    static QString folderText(const api::ExperimentView& experiment);

    void apply(const api::Changes& changes);
    /// `everything`, with the experiments that it lacks marked as removed.
    [[nodiscard]] api::Changes withRemovals(api::Changes everything) const;

    [[nodiscard]] const std::vector<api::ExperimentView>& all() const { return m_experiments; }
    /// Null if there is none. Valid until the model changes.
    [[nodiscard]] const api::ExperimentView* find(ExperimentId id) const;
    /// Empty for an experiment that has been deleted.
    [[nodiscard]] QString nameOf(ExperimentId id) const;
    /// The name with the experiment's number, since names repeat.
    [[nodiscard]] QString labelOf(ExperimentId id) const;
    /// Sorted, and without the empty one.
    [[nodiscard]] QStringList projects() const;

    /// An experiment's view counts its failed trials. Their causes come from the trials, for whoever has read those.
    [[nodiscard]] bool lacksCrashesOf(const api::ExperimentView& experiment) const;
    void setCrashes(const api::ExperimentView& experiment, std::vector<Message> causes);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Crashes {
        /// The experiment's creation and its count of failed trials, when the causes were read.
        std::pair<Millis, std::int64_t> stamp;
        std::vector<Message> causes;
    };

    [[nodiscard]] int placeOf(ExperimentId id) const;
    /// What a cell shows, and what it is sorted by.
    [[nodiscard]] std::pair<QString, QVariant> cellOf(const api::ExperimentView& experiment, int column) const;
    /// A line for each.
    [[nodiscard]] QString problemsOf(const api::ExperimentView& experiment) const;

    std::vector<api::ExperimentView> m_experiments;
    std::map<ExperimentId, Crashes> m_crashes;
};

} // namespace thresher::gui
