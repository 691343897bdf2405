#pragma once

#include "common/series/point.h"

namespace thresher {

/// Turns the steps of one series into positions on another axis, along straight lines between the places that a trial
/// has reported.
class StepMap {
public:
    /// From the steps of `own` to those of `other`. A point of the sparser series stands at the last step that the
    /// denser had reported by then. Both are in the order of reporting. Where the sparser counts epochs, `epochs`
    /// may have them for the steps of the denser: that tells the order of lines which were read in one go.
    static StepMap between(const Points& own, const Points& other, bool isOwnSparser, const Points& epochs = {});
    /// To the epochs that a series has for its values. Of the steps of one epoch, the last is its end.
    static StepMap toEpochs(const Points& epochs);
    /// To the values of a series, from its first step to its last.
    static StepMap toValues(Points points);

    /// NaN for a step that has no place.
    [[nodiscard]] double at(double step) const;

private:
    struct Anchor {
        double from = 0;
        double to = 0;
    };

    /// For anchors from steps to something coarser: both counters have started somewhere, and go on at their pace.
    void extend();

    /// By rising `from`.
    std::vector<Anchor> m_anchors;
    bool m_extends = false;
};

} // namespace thresher
