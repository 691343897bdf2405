#pragma once

#include "gui/client/client.h"
#include "gui/look/plain_table.h"

#include <QColor>
#include <QCoreApplication>

namespace thresher::gui {

/// A trial with the name and the colour that it has beside others.
struct ComparedTrial {
    api::TrialView trial;
    api::ExperimentView experiment;
    QString name;
    QColor colour;
};

/// With its number, since names repeat.
QString labelText(const api::ExperimentView& experiment);

/// Values by name, with a cell for each trial. The comparison's page shows it, and so does its report.
struct SideBySide {
    struct Cell {
        QString text;
        /// Of a result, how far it lies from the first trial's, such as "+0.02".
        QString change;
        /// It is a setting, and not the first trial's.
        bool differs = false;
        bool isBest = false;
        /// With every digit, if it is one.
        std::optional<Json> number;
    };
    struct Row {
        QString name;
        /// A heading has none.
        std::vector<Cell> cells;
        bool differs = false;
        /// Nothing if it is not known, or the row is no result.
        std::optional<bool> smallerIsBetter;

        /// The name, with an arrow towards the better values.
        [[nodiscard]] QString label() const;
    };

    std::vector<Row> rows;

    /// `statistic` is one of the kinds of a metric's column.
    static SideBySide ofValues(const std::vector<ComparedTrial>& trials, ColumnKind statistic,
                               const QLocale& locale = {});
    /// By dotted key, without the keys that none of them sets.
    static SideBySide ofConfigs(const std::vector<Json>& configs, const QLocale& locale = {});
    /// The rows whose name has that text, under their headings.
    [[nodiscard]] SideBySide filtered(const QString& search, bool onlyDiffering) const;

    Q_DECLARE_TR_FUNCTIONS(SideBySide)
};

/// With as many digits as it takes to tell them apart, and no fewer than four. Null is empty.
QStringList distinctTexts(const std::vector<Json>& values, const QLocale& locale = {});

/// Whether the trials differ in that column.
bool differIn(const std::vector<ComparedTrial>& trials, const api::TrialColumn& column);
/// With an objective only if all have the same.
ColumnTitles titlesOf(const std::vector<ComparedTrial>& trials);
/// As the experiments say of their objective, and otherwise as the name plainly says. Nothing where they disagree.
std::optional<bool> smallerIsBetterFor(const std::vector<ComparedTrial>& trials, const SeriesName& series);

/// Each trial's config, with its own values in place of the search space. It blocks.
std::vector<Json> configsOf(Client& client, const std::vector<ComparedTrial>& trials);

} // namespace thresher::gui
