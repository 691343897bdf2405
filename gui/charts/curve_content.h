#pragma once

#include "gui/api/api.h"
#include "gui/charts/curve_settings.h"

namespace thresher::gui {

/// What a trial's metrics count, and which of them tell how its steps and epochs belong together.
struct Counters {
    StepAxes axes;
    /// A series that counts steps, one that counts epochs, and one that has epochs for values. Each may be empty.
    SeriesName bySteps;
    SeriesName byEpochs;
    SeriesName ofEpochs;
    /// Where its validations name both.
    std::optional<double> stepsPerEpoch;
    /// Once it has completed: its last rung, and its last validation's step.
    std::optional<std::pair<std::int64_t, std::int64_t>> end;

    static Counters of(const api::TrialView& trial);
    [[nodiscard]] StepAxis countedBy(const SeriesName& series) const { return axisOf(axes, series.group, series.name); }
    /// How to lay `series` out along x; nothing if it counts that itself. A chart's `other` series goes first.
    [[nodiscard]] std::optional<api::Ruler> rulerFor(const SeriesName& series, const Abscissa& x,
                                                     const std::optional<SeriesName>& other = {}) const;
    /// Whether any of its series counts in these steps or epochs.
    [[nodiscard]] bool knows(Abscissa::Kind kind) const;
};

/// The abscissa along which a series lies by itself.
Abscissa abscissaOf(StepAxis axis, const SeriesName& series);

/// Where an experiment judges its trials.
struct Rungs {
    /// By length: the objective's step there, in the first trial that came so far.
    std::map<std::int64_t, std::int64_t> steps;
    std::string unit;
    StepAxis axis = StepAxis::Step;

    static Rungs of(const api::ExperimentView& experiment) {
        return {experiment.rungSteps, experiment.unit, experiment.axis};
    }
    bool operator==(const Rungs&) const = default;
};

/// By the key of an abscissa.
using RungLines = std::map<std::string, std::vector<Tick>>;

/// What a grid of charts draws.
struct CurveContent {
    struct Source {
        std::vector<TrialId> trials;
        bool isGroup = false;
        QString name;
        QString plainName;
        QColor colour;
        /// For a group, those of one member.
        Counters counters;
        /// Its hyperparameters, for the tooltip.
        QString details;
    };

    /// The best first.
    std::vector<Source> sources;
    std::set<TrialId> highlighted;
    std::optional<TrialId> best;
    /// The name of a validation metric.
    std::string objective;
    Rungs rungs;
    CurveSettings settings;
    RungLines rungLines;
    /// Says what the sources are, if they are not simply all trials.
    QString caption;
};

CurveContent::Source sourceOf(const api::TrialView& trial, const QString& name = {});

} // namespace thresher::gui
