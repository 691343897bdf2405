#pragma once

#include "gui/models/trial_groups.h"
#include "gui/models/trial_model.h"

#include <QCoreApplication>

#include <unordered_map>

namespace thresher::gui {

/// Gives each of an experiment's trials its colour, and says what the colours mean.
class ColourScale {
    Q_DECLARE_TR_FUNCTIONS(ColourScale)

public:
    struct Legend {
        QString title;
        /// The words at the two ends of `colourOnRamp`; empty if it is not used.
        QString rampStart;
        QString rampEnd;
        std::vector<std::pair<QColor, QString>> entries;
    };

    /// Results and other numbers go by their rank, so that one diverged trial cannot squash the scale.
    ColourScale(const TrialModel& trials, const api::TrialColumn& column);
    explicit ColourScale(const std::vector<TrialGroup>& groups);

    [[nodiscard]] QColor of(TrialId trial) const;
    [[nodiscard]] const Legend& legend() const { return m_legend; }

private:
    void colourByResult(const TrialModel& trials);
    void colourByCells(const TrialModel& trials, const api::TrialColumn& column);

    std::unordered_map<TrialId, QColor> m_colours;
    Legend m_legend;
    bool m_isByTrial = false;
};

} // namespace thresher::gui
